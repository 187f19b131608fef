"""Builds a complete suite from the seeds, parameter by parameter, largest first."""

from functools import cached_property

import numpy as np

from citengine import limits
from citengine.analysis.groups import EveryGroup, Groups, Layer
from citengine.errors import LimitError
from citengine.generation.build import growth
from citengine.generation.build.across import grow_across, new_block
from citengine.generation.build.cells import adopt, fill_column
from citengine.generation.build.growth import Column, Open, Rows
from citengine.generation.build.refusals import Refusals
from citengine.generation.preparation import Job
from citengine.jit import Array, random_state
from citengine.model import FREE
from citengine.space.feasibility import new_mask
from citengine.space.valid import Completer
from citengine.space.walk import WORK, new_walk

_WORK_PER_COLUMN = 100_000
# Proving that a row refuses a value can take a whole diagram. It is cheaper to try the next row.
_PATIENCE = 300
_PATIENCE_PER_PARAMETER = 8


class Builder:
    """Builds one suite. `work` counts what that took, as the kernels measure it."""

    def __init__(self, job: Job) -> None:
        self.job, self.goal, self.space, self.tables = job, job.goal, job.space, job.tables
        patience = _PATIENCE + _PATIENCE_PER_PARAMETER * job.goal.width
        self.walk = new_walk(job.space, random_state(job.options.random_seed), patience)
        self.mask = new_mask(job.goal.largest_group, job.goal.most_members)
        self.order = job.goal.order
        self.completer = Completer(job.goal.space)
        self.refusals = Refusals(job.goal.space)
        self.groups_done = self.work = 0
        # What the latest column took, as a guess at the next.
        self.column_work = 0

    def build(self, wishes: Array) -> Array:
        """Whole valid rows: the seeds, then `wishes` as far as they are valid, then new ones."""
        self._start(self.job.kept, wishes)
        for position in range(self.goal.width):
            for layer in self.goal.layers:
                groups = layer.ending_at(position)
                if len(groups) and not self._is_implied(layer, position):
                    self._cover(groups, self.order[: position + 1])
                self.groups_done += len(groups)
        for parameter in self.order:
            fill_column(self.space, self.walk, self.rows, parameter)
            self._tick()
        return self.rows.cells[: self.count]

    @property
    def count(self) -> int:
        return int(self.rows.used[0])

    def _tick(self) -> None:
        """Comes after each call of a kernel."""
        self.work += int(self.walk.clock[WORK])
        self.walk.clock[WORK] = 0
        self.job.monitor.tick()
        self.job.monitor.report("building", self.groups_done / self.goal.group_count, self.count)

    def _start(self, seeds: Array, wishes: Array) -> None:
        count = len(seeds) + len(wishes)
        cells = np.full((count + 1, self.goal.width), FREE, np.int16)
        witnesses = np.tile(np.array(self.completer.complete(cells[0]), np.int16), (count + 1, 1))
        cells[: len(seeds)] = witnesses[: len(seeds)] = seeds
        self.rows = Rows(cells, witnesses, np.array([count]))
        for row in np.flatnonzero((seeds == FREE).any(axis=1)):
            witnesses[row] = self.completer.complete(seeds[row].tolist())
            self._tick()
        adopted = 0
        while adopted < len(wishes):
            adopted = adopt(self.space, self.walk, self.rows, wishes, self.order, adopted)
            self._tick()

    def _is_implied(self, layer: Layer, position: int) -> bool:
        """A parameter with one value adds nothing once all groups of the others are covered."""
        return (
            self.space.sizes[self.order[position]] == 1
            and isinstance(layer, EveryGroup)
            and position >= layer.strength
            and not len(self.goal.exempt)
        )

    def _cover(self, groups: Groups, parameters: Array) -> None:
        """The groups end at the last of `parameters`, which are those built so far."""
        before, column = self.work, self._list_uncovered(groups)
        self._grow_across(column, parameters)
        if column.state[growth.ACTIVE]:
            self._grow_down(column, parameters)
        self.column_work = self.work - before
        self.work += _WORK_PER_COLUMN

    def _list_uncovered(self, groups: Groups) -> Column:
        size = int(self.space.sizes[groups[0, -1]])
        octets = (size + 7) // 8
        spans = np.full(groups.shape, octets, np.int32)
        for member in reversed(range(groups.shape[1] - 1)):
            spans[:, member] = spans[:, member + 1] * self.space.sizes[groups[:, member]]
        start = np.ones(len(groups) + 1, np.int64)
        start[1:] += (spans[:, 0] + 1).cumsum(dtype=np.int64)
        column = Column(
            groups=groups,
            strides=np.ascontiguousarray(spans[:, 1:]),
            start=start,
            uncovered=np.zeros(start[-1], np.uint8),
            active=np.arange(len(groups), dtype=np.int32),
            values=np.zeros(groups.shape[1], np.int16),
            state=np.zeros(5, np.int64),
        )
        column.state[growth.ACTIVE] = len(groups)
        stride = 1 + growth.SLICE_WORK * len(groups) // (int(start[-1]) * 8)
        for first in range(0, len(groups), stride):
            last = min(first + stride, len(groups))
            growth.list_uncovered(self.tables, column, self.mask, first, last)
            self._tick()
        return column

    def _grow_across(self, column: Column, parameters: Array) -> None:
        # Rows that already have a value go first, so that the others do not repeat their tuples.
        cells, parameter = self.rows.cells[: self.count], column.groups[0, -1]
        order = (cells[:, parameter] == FREE).argsort(kind="stable")
        block = new_block(column, parameters, self.space.sizes)
        if self.refusals.pays(len(cells), self.column_work // 2):
            allowing = self.refusals.allowing(cells, len(cells) // 64 + 1)
            block = block._replace(allowing=allowing.get(parameter, block.allowing))
        while not grow_across(self.space, self.walk, self.rows, column, block, order):
            self._tick()
        self._tick()

    def _grow_down(self, column: Column, parameters: Array) -> None:
        open_ = self._open_rows(column, parameters)
        self._strike_refusals(column, open_, self.column_work // 2)
        while status := growth.grow_down(self.space, self.walk, self.rows, column, open_):
            self._tick()
            if status == growth.PAUSED:
                self._strike_refusals(column, open_, growth.SLICE_WORK)
            elif status == growth.NEEDS_ROOM:
                self._make_room()
                open_ = self._open_rows(column, parameters, open_)
            elif status == growth.NEEDS_WITNESS:
                codes = np.full(self.goal.width, FREE)
                codes[column.groups[column.active[column.state[growth.GROUP]]]] = column.values
                self.rows.witnesses[self.count] = self.completer.complete(codes.tolist())

    def _strike_refusals(self, column: Column, open_: Open, work: int) -> None:
        rows = open_.rows[: column.state[growth.OPEN]]
        if self.refusals.pays(len(rows), work):
            allowing = self.refusals.allowing(self.rows.cells[rows], open_.sets.shape[1])
            for parameter, sets in allowing.items():
                open_.sets[self._first_set[parameter] + 1 : self._first_set[parameter + 1]] &= sets

    def _open_rows(self, column: Column, parameters: Array, earlier: Open | None = None) -> Open:
        capacity = len(self.rows.cells)
        words = capacity // 64 + 1
        rows = np.zeros(capacity, np.int32)
        sets = np.zeros((self._first_set[-1], words), np.uint64)
        fitting, by_cost = np.zeros(words, np.uint64), np.zeros((words, 4), np.uint64)
        open_ = Open(parameters, rows, self._first_set, sets, fitting, by_cost)
        if earlier is None:
            growth.enlist_open_rows(self.rows, column, open_)
        else:
            # Rows that have filled up since must stay: the bits do not show what they now cover.
            rows[: len(earlier.rows)] = earlier.rows
            sets[:, : earlier.sets.shape[1]] = earlier.sets
        return open_

    @cached_property
    def _first_set(self) -> Array:
        return np.cumsum([0, *(self.space.sizes + 1)])

    def _make_room(self) -> None:
        cells, witnesses, count = self.rows
        if cells.size > limits.SUITE_CELLS:
            raise LimitError(
                f"The suite has passed the limit of {limits.SUITE_CELLS:,} cells, at "
                f"{self.count:,} tests. Lower the strength, or use fewer values."
            )
        more = np.full((len(cells) // 2 + 256, self.goal.width), FREE, np.int16)
        self.rows = Rows(np.concatenate([cells, more]), np.concatenate([witnesses, more]), count)
