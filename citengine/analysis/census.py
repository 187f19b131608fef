"""Counts the tuples that some tests cover, group by group, from the tests alone."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from citengine.analysis.goal import Goal, Groups
from citengine.jit import Array, kernel
from citengine.space import valid_space
from citengine.space.feasibility import Feasibility, Mask, feasibility, mark_feasible, new_mask
from citengine.threads import in_order

_SLICE_WORK = 50_000_000
_BLOCK = 32


class Counts(NamedTuple):
    """By group: its feasible and missing tuples, and (if any is missing) the tests that state it.

    `gains` is by test: the tuples of these groups that it is the first to cover.
    """

    groups: Groups
    feasible: Array
    missing: Array
    stating: Array
    gains: Array


class Census:
    """`tests` holds codes, a row for each test. Each must be valid, and may be partial."""

    def __init__(self, goal: Goal, tests: Array, tick: Callable[[], None] = lambda: None) -> None:
        goal.check_limits()
        self.goal, self.tick = goal, tick
        self.tables = feasibility(valid_space(goal.model), goal.strength, tick)
        self.columns = np.array(np.reshape(tests, (-1, goal.width)).T, np.int32, order="C")
        work_per_group = 100 + self.columns.shape[1] + goal.tuples // goal.group_count
        self.batch_size = max(1, _SLICE_WORK // work_per_group)

    def counts(self, jobs: int = 1, batches: Iterable[Groups] | None = None) -> Iterator[Counts]:
        """The counts for these batches of groups, or for all of the goal's."""
        batches = self.goal.batches(self.batch_size) if batches is None else batches
        for counts in in_order(lambda groups: self._count(groups)[0], batches, jobs):
            self.tick()
            yield counts

    def missing_in(self, group: Array) -> Array:
        """The codes of one group's missing tuples, a row for each."""
        shape = self.tables.sizes[group]
        flags = self._count(group[None, :])[1].flags[: shape.prod()]
        return np.argwhere(flags.reshape(shape))

    def _count(self, groups: Groups) -> tuple[Counts, Mask]:
        feasible, missing, stating = np.zeros((3, len(groups)), np.int64)
        gains = np.zeros(self.columns.shape[1], np.int64)
        counts = Counts(np.ascontiguousarray(groups), feasible, missing, stating, gains)
        mask = new_mask(self.goal.largest_group, self.goal.strength)
        _count_groups(self.tables, self.columns, counts, mask, np.empty((2, _BLOCK), np.int32))
        return counts, mask


@kernel
def _count_groups(
    tables: Feasibility, columns: Array, counts: Counts, mask: Mask, block: Array
) -> None:
    """Leaves the last group's missing tuples flagged in `mask`."""
    tests, flags = columns.shape[1], mask.flags
    places, free = block[0], block[1]
    for index in range(len(counts.groups)):
        group, tuples = counts.groups[index], 1
        for parameter in group:
            tuples *= tables.sizes[parameter]
        missing = counts.feasible[index] = mark_feasible(tables, group, tuples, mask)
        # A test that leaves a member free lands on this spare flag.
        flags[tuples] = 0
        first = stating = 0
        while missing and first < tests:
            length = min(_BLOCK, tests - first)
            for test in range(length):
                places[test] = free[test] = 0
            for parameter in group:
                size, codes = tables.sizes[parameter], columns[parameter, first:]
                for test in range(length):
                    places[test] = places[test] * size + codes[test]
                    free[test] |= codes[test]
            gains = counts.gains[first:]
            for test in range(length):
                place = np.uint32(tuples if free[test] < 0 else places[test])
                gains[test] += flags[place]
                missing -= flags[place]
                flags[place] = 0
                stating += free[test] >= 0
            first += length
        counts.missing[index], counts.stating[index] = missing, stating
