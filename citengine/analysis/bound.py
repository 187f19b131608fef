"""How small a complete suite could be, and why."""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

import numpy as np

from citengine.analysis.census import Census
from citengine.analysis.goal import Goal
from citengine.analysis.report import LowerBound, tuple_noun
from citengine.errors import counted
from citengine.jit import Array
from citengine.space import valid_space


class Outlook(NamedTuple):
    bound: LowerBound
    feasible: int
    covered_by_seeds: int


def outlook(goal: Goal, seeds: Array, jobs: int, tick: Callable[[], None]) -> Outlook:
    """What is known before generating. `seeds` holds the codes of their kept cells."""
    bounds = [_two_value_bound(goal)]
    if len(seeds):
        phrase = "there is 1 seed" if len(seeds) == 1 else f"there are {len(seeds):,} seeds"
        bounds.append(LowerBound(len(seeds), f"{phrase} to keep"))
    feasible = covered = 0
    widest = LowerBound(0, "")
    for counts in Census(goal, seeds, tick).counts(jobs):
        feasible += int(counts.feasible.sum())
        covered += int(counts.gains.sum())
        # A test covers one tuple of a group, and a seed that states the group has used its turn.
        needed = counts.stating + counts.missing
        needed[counts.missing == 0] = 0
        best = int(needed.argmax())
        if needed[best] > widest.size:
            tuples = int(counts.feasible[best])
            widest = _group_bound(goal, counts.groups[best], tuples, int(needed[best]))
    return Outlook(max([widest, *bounds], key=lambda bound: bound.size), feasible, covered)


def _group_bound(goal: Goal, group: Array, feasible: int, needed: int) -> LowerBound:
    names = " × ".join(goal.model.names[index] for index in group)
    reason = f"{names} has {counted(feasible, 'feasible ' + tuple_noun(goal.strength))}"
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
    for component in valid_space(goal.model).components:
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
