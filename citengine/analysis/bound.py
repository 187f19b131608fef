"""How small a complete suite could be, and why."""

from collections.abc import Callable, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from citengine.analysis.counting import TupleCounter
from citengine.analysis.goal import Goal
from citengine.analysis.parts import UNSTATED, Part, negative_holders, split
from citengine.analysis.report import LowerBound
from citengine.jit import Array
from citengine.wording import counted, tuple_noun


class Share(NamedTuple):
    """One part's share of the work. `seeds` are positions, and `feasible` counts its tuples."""

    part: Part
    seeds: Array
    bound: LowerBound
    feasible: int


class Baseline(NamedTuple):
    bound: LowerBound
    feasible: int
    covered_by_seeds: int
    shares: Sequence[Share] = ()


def find_baseline(goal: Goal, seeds: Array, jobs: int, tick: Callable[[], None]) -> Baseline:
    """What is known before generating. `seeds` holds the codes of their kept cells."""
    whole, shares = _survey(goal, seeds, jobs, tick), []
    for part, rows in split(goal, seeds):
        own = (
            whole if part.goal is goal else _survey(part.goal, part.inward(seeds[rows]), jobs, tick)
        )
        shares.append(Share(part, rows, own.bound, own.feasible))
    if not goal.model.negative_cells:
        return whole._replace(shares=shares)
    # A seed that needs some negative value might have been better off in another part.
    undecided = int((negative_holders(goal, seeds) == UNSTATED).sum())
    return whole._replace(bound=_sum_of(shares, undecided, len(seeds)), shares=shares)


def _sum_of(shares: Sequence[Share], slack: int, seeds: int) -> LowerBound:
    size = max(1, seeds, sum(share.bound.size for share in shares) - slack)
    if size == seeds:
        return _seed_bound(seeds)
    first, negatives = shares[0], sum(bool(share.part.negative) for share in shares)
    if not negatives:
        return first.bound
    subject = (
        "the negative value needs" if negatives == 1 else f"{negatives:,} negative values need"
    )
    if first.part.negative or slack:
        return LowerBound(size, f"a test holds at most one negative value, and {subject} that many")
    more = counted(size - first.bound.size, "more test")
    return LowerBound(size, f"without negative values {first.bound.reason}; {subject} {more}")


def _seed_bound(seeds: int) -> LowerBound:
    phrase = "there is 1 seed" if seeds == 1 else f"there are {seeds:,} seeds"
    return LowerBound(seeds, f"{phrase} to keep")


def _survey(goal: Goal, seeds: Array, jobs: int, tick: Callable[[], None]) -> Baseline:
    """Its bound holds where there are no negative values."""
    bounds = [_two_value_bound(goal), _seed_bound(len(seeds))]
    feasible = covered = 0
    widest = LowerBound(0, "")
    for counts in TupleCounter(goal, seeds, tick).counts(jobs):
        feasible += int(counts.feasible.sum())
        covered += int(counts.gains.sum())
        # A test covers one tuple of a group, and a seed that states the group has used its turn.
        needed = counts.stating + counts.missing
        needed[counts.missing == 0] = 0
        best = int(needed.argmax())
        if needed[best] > widest.size:
            tuples = int(counts.feasible[best])
            widest = _group_bound(goal, counts.groups[best], tuples, int(needed[best]))
    return Baseline(max([widest, *bounds], key=lambda bound: bound.size), feasible, covered)


def _group_bound(goal: Goal, group: Array, feasible: int, needed: int) -> LowerBound:
    names = " × ".join(goal.model.names[index] for index in group)
    reason = f"{names} has {counted(feasible, 'feasible ' + tuple_noun(len(group)))}"
    if (repeats := needed - feasible) == 1:
        reason += ", and 1 seed repeats one"
    elif repeats:
        reason += f", and {repeats:,} seeds repeat one"
    return LowerBound(needed, reason)


def rows_for_two_values(parameters: int) -> int:
    """The size of the smallest pairwise suite for so many Booleans (Katona; Kleitman, Spencer)."""
    rows = 4
    while comb(rows - 1, (rows + 1) // 2) < parameters:
        rows += 1
    return rows


def _two_value_bound(goal: Goal) -> LowerBound:
    """Holds for any parameters that no constraint mentions and that have two or more values.

    At a higher strength, each value of one more parameter needs a whole suite for the others.
    """
    tied = np.zeros(goal.width, np.bool_)
    for component in goal.space.components:
        tied[list(component.parameters)] = True
    sizes = sorted(n for n, t in zip(goal.model.sizes, tied, strict=True) if n > 1 and not t)
    others = len(sizes) - (goal.strength - 2)
    if goal.strength < 2 or others < 2:
        return LowerBound(1, "a suite needs a test")
    size = rows_for_two_values(others) * int(np.prod(sizes[others:]))
    return LowerBound(
        size,
        f"{len(sizes):,} unconstrained parameters with two or more values need {size:,} tests "
        f"at strength {goal.strength}",
    )
