"""Counts the tuples that some tests cover, group by group, from the tests alone."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from citengine.analysis.goal import Goal
from citengine.analysis.groups import Groups
from citengine.analysis.parts import NONE, negative_holders
from citengine.jit import Array, kernel, step
from citengine.space.feasibility import Feasibility, Mask, feasibility, mark_feasible, new_mask
from citengine.threads import in_order

_SLICE_WORK = 50_000_000
_SHORTEST_BLOCK, _LONGEST_BLOCK = 64, 1024
_SIGN = np.int32(-(2**31))


class Counts(NamedTuple):
    """By group: its feasible and missing tuples, and (if any is missing) the tests that state it.

    `gains` is by test: the tuples of these groups that it is the first to cover. `needed`, unless
    it is empty, flags the cells of those tuples, by parameter and test.
    """

    groups: Groups
    feasible: Array
    missing: Array
    stating: Array
    gains: Array
    needed: Array


class Masking(NamedTuple):
    """A negative value masks the tuples that do not include it. Without any, `flags` is empty.

    `flags` says by value whether it is negative, and `holders` which parameter has each test's.
    `positive` is for the tests without one, and is of no use unless `any_positive`.
    """

    flags: Array
    holders: Array
    positive: Feasibility
    any_positive: bool


class TupleCounter:
    """`tests` holds codes, a row for each test. Each must be valid, and may be partial."""

    def __init__(self, goal: Goal, tests: Array, tick: Callable[[], None] = lambda: None) -> None:
        goal.check_limits()
        self.goal, self.tick = goal, tick
        self.tables = tables_for(goal, tick)
        tests = np.reshape(tests, (-1, goal.width))
        self.columns = np.array(tests.T, np.int16, order="C")
        self.masking = _masking(goal, tests, tick)
        work_per_group = 100 + len(tests) + goal.tuples // goal.group_count
        self.batch_size = max(1, _SLICE_WORK // work_per_group)

    def counts(self, jobs: int = 1, batches: Iterable[Groups] | None = None) -> Iterator[Counts]:
        """The counts for these batches of groups, or for all of the goal's."""
        batches = self.goal.batches(self.batch_size) if batches is None else batches
        for counts in in_order(lambda groups: self._count(groups)[0], batches, jobs):
            self.tick()
            yield counts

    def gains(self, jobs: int) -> tuple[Array, int]:
        """For each test, the tuples that it is the first to cover. Then how many are feasible."""
        gains, feasible = np.zeros(self.columns.shape[1], np.int64), 0
        for counts in self.counts(jobs):
            gains += counts.gains
            feasible += int(counts.feasible.sum())
        return gains, feasible

    def missing_in(self, group: Array) -> Array:
        """The codes of one group's missing tuples, a row for each."""
        shape = self.tables.sizes[group]
        flags = self._count(group[None, :])[1].flags[: shape.prod()]
        return np.argwhere(flags.reshape(shape))

    def needed_cells(self, jobs: int) -> Array:
        """By test and parameter: whether the cell is in a tuple that no earlier test covers."""
        needed = np.zeros(self.columns.shape, np.bool_)
        batches = self.goal.batches(self.batch_size)
        for _ in in_order(lambda groups: self._count(groups, needed), batches, jobs):
            self.tick()
        return needed.T

    def _count(self, groups: Groups, needed: Array | None = None) -> tuple[Counts, Mask]:
        feasible, missing, stating = np.zeros((3, len(groups)), np.int64)
        gains = np.zeros(self.columns.shape[1], np.int64)
        needed = np.zeros((0, 0), np.bool_) if needed is None else needed
        counts = Counts(np.ascontiguousarray(groups), feasible, missing, stating, gains, needed)
        mask = new_mask(self.goal.largest_group, groups.shape[1])
        spare = new_mask(self.goal.largest_group if len(self.masking.flags) else 0, groups.shape[1])
        block = np.empty(_LONGEST_BLOCK, np.int32)
        _count_groups(self.tables, self.masking, self.columns, counts, mask, spare, block)
        return counts, mask


def tables_for(goal: Goal, tick: Callable[[], None]) -> Feasibility:
    """With these, `mark_feasible` flags just the tuples that the goal asks for."""
    return feasibility(goal.space, goal.most_members, tick)._replace(exempt=goal.exempt)


def to_cover(goal: Goal, groups: Groups) -> Array:
    """Flags the tuples that the goal asks for, group after group. `groups` may be padded."""
    tuples = np.array([*goal.model.sizes, 1], np.int32)[groups].prod(axis=1)
    flags, starts = np.empty(tuples.sum(), np.bool_), np.concatenate([[0], tuples.cumsum()])
    tables, mask = tables_for(goal, lambda: None), new_mask(goal.largest_group, groups.shape[1])
    _flag_groups(tables, np.ascontiguousarray(groups), starts, mask, flags)
    return flags


@kernel
def _flag_groups(
    tables: Feasibility, groups: Array, starts: Array, mask: Mask, flags: Array
) -> None:
    for index in range(len(groups)):
        members, tuples = groups.shape[1], starts[index + 1] - starts[index]
        while groups[index, members - 1] == len(tables.sizes):
            members -= 1
        mark_feasible(tables, groups[index, :members], tuples, mask)
        for place in range(tuples):
            flags[starts[index] + place] = mask.flags[place]


def _masking(goal: Goal, tests: Array, tick: Callable[[], None]) -> Masking:
    cells, positive = goal.model.negative_cells, goal.space.positive
    tables = feasibility(positive or goal.space, goal.most_members, tick)
    flags = np.zeros(tables.first[-1] if cells else 0, np.bool_)
    flags[[tables.first[parameter] + code for parameter, code in cells]] = True
    return Masking(flags, negative_holders(goal, tests), tables, positive is not None)


@kernel
def _count_groups(
    tables: Feasibility,
    masking: Masking,
    columns: Array,
    counts: Counts,
    mask: Mask,
    spare: Mask,
    block: Array,
) -> None:
    """Leaves the last group's missing tuples flagged in `mask`."""
    tests, flags = columns.shape[1], mask.flags
    for index in range(len(counts.groups)):
        group, tuples = counts.groups[index], 1
        for parameter in group:
            tuples *= tables.sizes[parameter]
        missing = mark_feasible(tables, group, tuples, mask)
        if len(masking.flags):
            missing -= _unmark_masked(masking, group, tuples, mask, spare)
        counts.feasible[index] = missing
        # A test that leaves a member free lands on this spare flag.
        flags[tuples] = 0
        first = stating = 0
        length = min(max(missing, _SHORTEST_BLOCK), _LONGEST_BLOCK)
        while missing and first < tests:
            places = block[: min(length, tests - first)]
            _locate(tables.sizes, columns, group, first, places)
            if len(masking.flags):
                _free_masked(masking.holders[first : first + len(places)], group, places)
            for test in range(len(places)):
                stating += places[test] >= 0
                places[test] = min(np.uint32(places[test]), np.uint32(tuples))
            missing -= _strike(flags, places, counts.gains[first:])
            if len(counts.needed):
                for test in range(len(places)):
                    for parameter in group if places[test] else group[:0]:
                        counts.needed[parameter, first + test] = True
            first += length
        counts.missing[index], counts.stating[index] = missing, stating


@step
def _locate(sizes: Array, columns: Array, group: Array, first: int, places: Array) -> None:
    """The tuple of each test from `first` on, or a negative number if it leaves a member free."""
    for test in range(len(places)):
        places[test] = 0
    for parameter in group:
        size, codes = sizes[parameter], columns[parameter, first:]
        for test in range(len(places)):
            place, code = places[test], np.int32(codes[test])
            places[test] = place * size + code | np.int32(place | code) & _SIGN


@step
def _strike(flags: Array, places: Array, gains: Array) -> int:
    """Clears and counts the flags at these places. Each place becomes 1 if it had one, else 0."""
    for test in range(len(places)):
        place = np.uint32(places[test])
        places[test], flags[place] = flags[place], 0
    # A loop of its own, so that it gets vector instructions.
    found = 0
    for test in range(len(places)):
        gains[test] += places[test]
        found += places[test]
    return found


@step
def _unmark_masked(masking: Masking, group: Array, tuples: int, mask: Mask, spare: Mask) -> int:
    """Clears and counts the tuples that have no negative value, and occur only beside one."""
    mark_feasible(masking.positive, group, tuples, spare)
    cleared = 0
    for place in range(tuples):
        if mask.flags[place] and not (masking.any_positive and spare.flags[place]):
            rest, has_negative = place, False
            for member in range(len(group) - 1, -1, -1):
                size = masking.positive.sizes[group[member]]
                has_negative |= masking.flags[masking.positive.first[group[member]] + rest % size]
                rest //= size
            mask.flags[place] = has_negative
            cleared += not has_negative
    return cleared


@step
def _free_masked(holders: Array, group: Array, places: Array) -> None:
    """A test whose negative value lies outside the group states nothing of it."""
    for test in range(len(holders)):
        counts = holders[test] == NONE
        for parameter in group:
            counts |= holders[test] == parameter
        if not counts:
            places[test] = -1
