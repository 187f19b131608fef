"""One line of search, with all the arrays that its kernels need."""

from collections.abc import Callable
from copy import copy, deepcopy

import numpy as np

from citengine.analysis.counting import to_cover
from citengine.analysis.goal import Goal
from citengine.generation.preparation import Job
from citengine.generation.shrink import moves
from citengine.generation.shrink.moves import Board
from citengine.generation.shrink.tuple_table import CHANGING, TupleTable, enter_suite
from citengine.jit import Array, random_state
from citengine.model import FREE
from citengine.space.walk import WORK, new_walk

_OPENING_SLICE = 20_000_000


class Search:
    """Searches down from a complete suite. `best` is complete whenever it is read.

    Its arrays have one more parameter, with one value, which pads the goal's smaller groups.
    """

    def __init__(self, job: Job, codes: Array) -> None:
        self.job = job
        self.space = job.space._replace(
            sizes=np.pad(job.space.sizes, (0, 1), constant_values=1),
            first_root=np.pad(job.space.first_root, (0, 1), "edge"),
        )
        self.walk = new_walk(self.space, random_state(job.options.random_seed, 0))
        self.table = _empty_table(job.goal, self.space.sizes, len(codes))
        self.board = _board(job, self.table, np.pad(codes, ((0, 0), (0, 1))))

    def open(self, should_go_on: Callable[[], bool]) -> bool:
        """Enters the suite in the table, unless told to stop first."""
        goal, live = self.job.goal, self.board.live
        columns = np.ascontiguousarray(self.board.rows.T)
        places = np.zeros(len(live), np.int32)
        stride = 1 + _OPENING_SLICE // len(live)
        for first in range(0, goal.group_count, stride):
            if not should_go_on():
                return False
            last = min(first + stride, goal.group_count)
            enter_suite(self.table, columns, live, places, first, last)
        return True

    @property
    def size(self) -> int:
        return int(self.board.state[moves.BEST_COUNT])

    @property
    def nbytes(self) -> int:
        """What a fork takes."""
        own = (*self.board, *(getattr(self.table, name) for name in CHANGING))
        return sum(each.nbytes for each in own if isinstance(each, np.ndarray))

    @property
    def best(self) -> Array:
        return np.ascontiguousarray(self.board.best[: self.size, :-1])

    def advance(self, work: int) -> int:
        """Returns the work done, which may be a little more than was asked for."""
        moves.search(self.space, self.walk, self.board, self.table, self.job.bound.size, work)
        return int(self.walk.clock[WORK])

    def fork(self, number: int) -> "Search":
        """A search in the same position, that makes other random choices."""
        twin = copy(self)
        twin.walk = new_walk(self.space, random_state(self.job.options.random_seed, number))
        twin.board = deepcopy(self.board)
        own = {name: getattr(self.table, name).copy() for name in CHANGING}
        twin.table = self.table._replace(**own)
        return twin


def _board(job: Job, table: TupleTable, codes: Array) -> Board:
    count, width = codes.shape
    fixed = np.full(codes.shape, FREE, np.int16)
    fixed[: len(job.kept), :-1], fixed[:, -1] = job.kept, 0
    first_set = np.cumsum([0, *table.sizes])
    state = np.zeros(moves.STATE_LENGTH, np.int64)
    state[moves.LIVE] = state[moves.BEST_COUNT] = count
    board = Board(
        rows=codes.copy(),
        fixed=fixed,
        seeds=len(job.kept),
        live=np.arange(count, dtype=np.int32),
        first_set=first_set,
        sets=np.zeros((first_set[-1] + 1, count // 64 + 1), np.uint64),
        changed_at=np.full(codes.shape, -1000, np.int64),
        best=codes.copy(),
        move=np.zeros((2, width), np.int32),
        wanted=np.zeros(job.goal.most_members, np.int16),
        related=np.zeros(len(table.uncovered), np.int32),
        state=state,
    )
    movable = np.flatnonzero((fixed == FREE).any(axis=1))
    bits = np.uint64(1) << (movable % 64).astype(np.uint64)
    for sets in (*(codes[movable] + first_set[:-1]).T, first_set[-1]):
        np.bitwise_or.at(board.sets, (sets, movable // 64), bits)
    return board


def _empty_table(goal: Goal, sizes: Array, rows: int) -> TupleTable:
    groups = goal.sample(goal.group_count)
    tuples = sizes[groups].prod(axis=1)
    entries = np.column_stack([(np.cumsum(tuples) - tuples).astype(np.int32), groups])
    members = groups.ravel().astype(np.int16)
    tally = np.zeros(goal.tuples, np.uint32)
    if len(goal.exempt):
        # As if two more rows covered them, so that no row ever has to.
        tally[~to_cover(goal, groups)] = 2 * rows
    return TupleTable(
        sizes=sizes,
        groups=entries,
        first_link=np.cumsum([0, *np.bincount(members, minlength=len(sizes))]),
        links=entries.take(np.argsort(members, kind="stable") // goal.most_members, axis=0),
        tally=tally,
        weight=np.ones(goal.tuples, np.int32),
        loss=np.zeros((rows, len(sizes)), np.int64),
        uncovered=np.zeros((4 * len(groups) + 1000, 1 + 2 * goal.most_members), np.int32),
        uncovered_count=np.zeros(1, np.int64),
        before_and_after=np.zeros(len(sizes), np.int64),
    )
