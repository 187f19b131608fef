"""The tuples that one part's tests are to cover, and the search for the tests that cover most."""

from typing import NamedTuple

import numpy as np

from citengine.analysis.goal import Goal
from citengine.analysis.parts import Part
from citengine.generation.fit.moves import CERTAIN, FEWEST, Ledger, anneal
from citengine.generation.preparation import Job
from citengine.jit import Array, random_state
from citengine.model import FREE
from citengine.space.walk import new_walk

# A search takes about 25 bytes for each tuple.
MOST_TUPLES = 20_000_000

# The odds of accepting the loss of one tuple in each slice of work. The first slices accept none,
# so that a suite which is too large to recover from the heat still gains.
_COOLING = [0, 0, 0, *(round(CERTAIN * 0.3 * 0.83**stage) for stage in range(24))]
# Work is in units of roughly ten nanoseconds. A small search is done after so much for each
# test and group.
_ENOUGH_WORK = 20_000


class Found(NamedTuple):
    rows: Array
    missing: int


class Search:
    """Rows are in the part's codes. The tuples that are `wanted` are at first those of `rows`.

    The arrays have one more parameter, with one value, which pads the goal's smaller groups.
    """

    def __init__(self, whole: Goal, part: Part, job: Job, rows: Array) -> None:
        self.job = job
        self._space = job.space._replace(
            sizes=np.pad(job.space.sizes, (0, 1), constant_values=1),
            first_root=np.pad(job.space.first_root, (0, 1), "edge"),
        )
        self._groups = _groups_of(whole, part)
        self._starts = np.cumsum([0, *self._space.sizes[self._groups].prod(axis=1)])
        members = self._groups.ravel()
        self._first_link = np.cumsum([0, *np.bincount(members, minlength=whole.width + 1)])
        self._links = np.argsort(members, kind="stable") // self._groups.shape[1]
        absent = [FREE if p.absent is None else p.absent for p in job.goal.model.parameters]
        self.wanted = self.holders(np.where(rows == absent, FREE, rows)) > 0

    @property
    def fewest_conceivable(self) -> int:
        """A row holds only one of a group's wanted tuples."""
        return int(np.add.reduceat(self.wanted, self._starts[:-1], dtype=np.int64).max())

    def tuples_in(self, row: Array) -> Array:
        """The numbers of the tuples that a row states."""
        cells, places = np.append(row, 0)[self._groups], np.zeros(len(self._groups), np.int64)
        for member in range(cells.shape[1]):
            places = places * self._space.sizes[self._groups[:, member]] + cells[:, member]
        return np.asarray((self._starts[:-1] + places)[(cells != FREE).all(axis=1)])

    def holders(self, rows: Array) -> Array:
        """For each tuple, how many of the rows state it."""
        counts = np.zeros(self._starts[-1], np.int32)
        for row in rows:
            counts[self.tuples_in(row)] += 1
        return counts

    def improved(self, rows: Array, work: int) -> Found:
        """As many rows, which miss no more. The job's seeds lead them, and keep their cells."""
        holders = self.holders(rows)
        lacking = np.flatnonzero(self.wanted & (holders == 0))
        if not len(lacking) or not len(rows):
            return Found(rows, len(lacking))
        ledger = self._ledger(rows, holders, lacking)
        walk = new_walk(self._space, random_state(self.job.options.random_seed, len(rows), work))
        work = min(work, _ENOUGH_WORK * len(rows) * len(self._groups))
        for odds in _COOLING:
            if not self.job.monitor.stopped:
                anneal(self._space, walk, ledger, odds, work // len(_COOLING))
        return Found(ledger.best[:, :-1].copy(), int(ledger.counts[FEWEST]))

    def _ledger(self, rows: Array, holders: Array, lacking: Array) -> Ledger:
        padded = np.ascontiguousarray(np.pad(rows, ((0, 0), (0, 1))), np.int16)
        fixed = np.full(padded.shape, FREE, np.int16)
        fixed[: len(self.job.kept), :-1], fixed[:, -1] = self.job.kept, 0
        missing, places = np.zeros((2, len(holders)), np.int32)
        missing[: len(lacking)], places[lacking] = lacking, np.arange(len(lacking))
        return Ledger(
            rows=padded,
            fixed=fixed,
            best=padded.copy(),
            groups=self._groups,
            starts=self._starts,
            first_link=self._first_link,
            links=self._links,
            wanted=self.wanted,
            holders=holders,
            missing=missing,
            places=places,
            counts=np.array([len(lacking)] * 2, np.int64),
            target=np.zeros((2, self._groups.shape[1]), np.int32),
        )


def _groups_of(whole: Goal, part: Part) -> Array:
    """The groups in which the part's tests count."""
    if not part.negative:
        return part.goal.sample(part.goal.group_count)
    if whole.negative_tests == "once":
        return np.array([[part.negative[0]]], np.int32)
    groups = whole.sample(whole.group_count)
    return groups.compress((groups == part.negative[0]).any(axis=1), axis=0)
