"""How small a complete suite could be, and why."""

from collections.abc import Callable, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from citengine.analysis.counting import TupleCounter
from citengine.analysis.goal import Goal
from citengine.analysis.parts import Part, negative_holders, split
from citengine.analysis.report import LowerBound
from citengine.jit import Array
from citengine.model import FREE
from citengine.wording import counted, tuple_noun


class Share(NamedTuple):
    """One part's share of the work. `seeds` are positions, and `feasible` counts its tuples.

    `firm` has the part's codes of the seeds that can be in no other, and `firm_bound` counts only
    on those.
    """

    part: Part
    seeds: Array
    bound: LowerBound
    feasible: int
    firm: Array
    firm_bound: LowerBound


class Baseline(NamedTuple):
    bound: LowerBound
    feasible: int
    covered_by_seeds: int
    shares: Sequence[Share] = ()


def find_baseline(goal: Goal, seeds: Array, jobs: int, tick: Callable[[], None]) -> Baseline:
    """What is known before generating. `seeds` holds the codes of their kept cells."""
    whole, shares = _survey(goal, seeds, jobs, tick), []
    # A seed with an empty cell that could take a negative value might do better in another part,
    # so the whole's bound cannot count on it being in this one.
    movable = _movable(goal, seeds)
    for part, rows in split(goal, seeds):
        kept = part.inward(seeds[rows])
        own = whole if part.goal is goal else _survey(part.goal, kept, jobs, tick)
        firm = kept[~movable[rows]]
        sure = own if len(firm) == len(kept) else _survey(part.goal, firm, jobs, tick)
        shares.append(Share(part, rows, own.bound, own.feasible, firm, sure.bound))
    bound = total_bound(goal, shares, [share.firm_bound for share in shares])
    return whole._replace(bound=bound, shares=shares)


def _movable(goal: Goal, seeds: Array) -> Array:
    """Flags the seeds that have no negative value, and could be given one."""
    flags = np.zeros(len(seeds), np.bool_)
    if not goal.model.negative_cells:
        return flags
    for row in np.flatnonzero((negative_holders(goal, seeds) < 0) & (seeds == FREE).any(axis=1)):
        test = seeds[row].tolist()
        flags[row] = any(
            test[p] == FREE and goal.space.allows([*test[:p], code, *test[p + 1 :]])
            for p, code in goal.model.negative_cells
        )
    return flags


def total_bound(goal: Goal, shares: Sequence[Share], bounds: Sequence[LowerBound]) -> LowerBound:
    """`bounds` has one for each part."""
    if not goal.model.negative_cells:
        return bounds[0]
    size, seeds = sum(bound.size for bound in bounds), sum(len(share.seeds) for share in shares)
    conditional = any(bound.conditional for bound in bounds)
    if size < seeds + conditional:
        return _seed_bound(seeds)
    first, negatives = bounds[0], sum(bool(share.part.negative) for share in shares)
    if not negatives or (size == first.size and not shares[0].part.negative):
        return first
    subject = "the invalid input needs" if negatives == 1 else f"{negatives:,} invalid inputs need"
    if shares[0].part.negative:
        reason = f"a test holds at most one invalid input, and {subject} that many"
    else:
        more = counted(size - first.size, "more test")
        reason = f"without invalid inputs {first.reason}; {subject} {more}"
    exclusive = tuple(cells for bound in bounds for cells in bound.exclusive)
    return LowerBound(size, reason, conditional, exclusive)


def _seed_bound(seeds: int) -> LowerBound:
    phrase = "there is 1 test" if seeds == 1 else f"there are {seeds:,} tests"
    return LowerBound(seeds, f"{phrase} to keep")


def _survey(goal: Goal, seeds: Array, jobs: int, tick: Callable[[], None]) -> Baseline:
    """Its bound holds where there are no negative values."""
    feasible = covered = 0
    plain = widest = LowerBound(0, "")
    for counts in TupleCounter(goal, seeds, tick).counts(jobs):
        feasible += int(counts.feasible.sum())
        covered += int(counts.gains.sum())
        if (most := int(counts.feasible.max())) > plain.size:
            plain = _group_bound(goal, counts.groups[int(counts.feasible.argmax())], most, most)
        # A test covers one tuple of a group, and a seed that states the group has used its turn.
        needed = counts.stating + counts.missing
        needed[counts.missing == 0] = 0
        best = int(needed.argmax())
        if needed[best] > widest.size:
            tuples = int(counts.feasible[best])
            widest = _group_bound(goal, counts.groups[best], tuples, int(needed[best]))
    # On a tie, one that holds whatever the seeds are says more.
    bounds = [plain, _two_value_bound(goal), widest, _seed_bound(len(seeds))]
    if not feasible:
        bounds = [LowerBound(0, "there is nothing to cover", conditional=False), bounds[-1]]
    return Baseline(max(bounds, key=lambda bound: bound.size), feasible, covered)


def _group_bound(goal: Goal, group: Array, feasible: int, needed: int) -> LowerBound:
    names = " × ".join(goal.model.names[index] for index in group)
    reason = f"{names} has {counted(feasible, 'feasible ' + tuple_noun(len(group)))}"
    if (repeats := needed - feasible) and any(goal.sizes[p] < goal.model.sizes[p] for p in group):
        reason += f", and {repeats:,} of the tests to keep can add none"
    elif repeats == 1:
        reason += ", and 1 of the tests to keep repeats one"
    elif repeats:
        reason += f", and {repeats:,} of the tests to keep repeat one"
    return LowerBound(needed, reason, conditional=bool(repeats))


def rows_for_two_values(parameters: int) -> int:
    """The size of the smallest pairwise suite for so many Booleans (Katona; Kleitman, Spencer)."""
    rows = 4
    while comb(rows - 1, (rows + 1) // 2) < parameters:
        rows += 1
    return rows


def _two_value_bound(goal: Goal) -> LowerBound:
    """Holds for any concrete parameters that no constraint mentions, with two or more values.

    At a higher strength, each value of one more parameter needs a whole suite for the others.
    """
    tied = np.zeros(goal.width, np.bool_)
    tied[list(goal.model.abstract)] = True
    for component in goal.space.components:
        tied[list(component.parameters)] = True
    sizes = sorted(n for n, t in zip(goal.model.sizes, tied, strict=True) if n > 1 and not t)
    others = len(sizes) - (goal.strength - 2)
    if goal.strength < 2 or others < 2:
        return LowerBound(1, "a suite needs a test", conditional=False)
    size = rows_for_two_values(others) * int(np.prod(sizes[others:]))
    return LowerBound(
        size,
        f"{len(sizes):,} unconstrained parameters with two or more values need {size:,} tests "
        f"at strength {goal.strength}",
        conditional=False,
    )
