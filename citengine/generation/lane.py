"""One line of search, with all the arrays that its kernels need."""

from collections.abc import Callable
from copy import copy, deepcopy

import numpy as np

from citengine.generation import moves
from citengine.generation.job import Job
from citengine.generation.ledger import CHANGING, Ledger, open_ledger
from citengine.generation.moves import Board
from citengine.jit import Array, random_state
from citengine.model import FREE
from citengine.space.feasibility import new_mask
from citengine.space.walk import WORK, new_walk

_OPENING_SLICE = 20_000_000


class Lane:
    """Searches down from a complete suite. `best` is complete whenever it is read."""

    def __init__(self, job: Job, codes: Array) -> None:
        self.job = job
        self.walk = new_walk(job.space, random_state(job.options.random_seed, 0))
        self.ledger = _empty_ledger(job, len(codes))
        self.board = _board(job, codes, len(self.ledger.uncovered))

    def open(self, should_go_on: Callable[[], bool]) -> bool:
        """Enters the suite in the ledger, unless told to stop first."""
        goal, live = self.job.goal, self.board.live
        columns = np.ascontiguousarray(self.board.rows.T)
        mask, places = new_mask(goal.largest_group, goal.strength), np.zeros(len(live), np.int32)
        stride = 1 + _OPENING_SLICE // len(live)
        for first in range(0, goal.group_count, stride):
            if not should_go_on():
                return False
            last = min(first + stride, goal.group_count)
            open_ledger(self.ledger, self.job.tables, mask, columns, live, places, first, last)
        return True

    @property
    def size(self) -> int:
        return int(self.board.state[moves.BEST_COUNT])

    @property
    def best(self) -> Array:
        return self.board.best[: self.size]

    def advance(self, work: int) -> int:
        """Returns the work done, which may be a little more than was asked for."""
        moves.search(self.job.space, self.walk, self.board, self.ledger, self.job.bound.size, work)
        return int(self.walk.clock[WORK])

    def fork(self, number: int) -> "Lane":
        """A lane in the same position, that makes other random choices."""
        twin = copy(self)
        twin.walk = new_walk(self.job.space, random_state(self.job.options.random_seed, number))
        twin.board = deepcopy(self.board)
        own = {name: getattr(self.ledger, name).copy() for name in CHANGING}
        twin.ledger = self.ledger._replace(**own)
        return twin


def _board(job: Job, codes: Array, most_uncovered: int) -> Board:
    count, width = codes.shape
    fixed = np.full(codes.shape, FREE, np.int16)
    fixed[: len(job.kept)] = job.kept
    first_set = np.cumsum([0, *job.space.sizes])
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
        wanted=np.zeros(job.goal.strength, np.int16),
        related=np.zeros(most_uncovered, np.int32),
        state=state,
    )
    movable = np.flatnonzero((fixed == FREE).any(axis=1))
    bits = np.uint64(1) << (movable % 64).astype(np.uint64)
    for sets in (*(codes[movable] + first_set[:-1]).T, first_set[-1]):
        np.bitwise_or.at(board.sets, (sets, movable // 64), bits)
    return board


def _empty_ledger(job: Job, rows: int) -> Ledger:
    goal, sizes = job.goal, job.space.sizes
    groups = goal.sample(goal.group_count)
    tuples = sizes[groups].prod(axis=1)
    entries = np.column_stack([(np.cumsum(tuples) - tuples).astype(np.int32), groups])
    members = groups.ravel().astype(np.int16)
    return Ledger(
        sizes=sizes,
        groups=entries,
        first_link=np.cumsum([0, *np.bincount(members)]),
        links=entries.take(np.argsort(members, kind="stable") // goal.strength, axis=0),
        tally=np.zeros(goal.tuples, np.uint32),
        weight=np.ones(goal.tuples, np.int32),
        loss=np.zeros((rows, goal.width), np.int64),
        uncovered=np.zeros((4 * len(groups) + 1000, 1 + 2 * goal.strength), np.int32),
        uncovered_count=np.zeros(1, np.int64),
        before_and_after=np.zeros(goal.width, np.int64),
    )
