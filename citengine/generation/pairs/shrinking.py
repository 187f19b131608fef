"""The local search: drop a test, then force uncovered pairs into tests where they cost least."""

from copy import copy, deepcopy
from typing import NamedTuple

import numpy as np

from citengine.analysis.reduction import Reduction
from citengine.generation.pairs.drafts import ENDLESS, Draft, copy_set, force, new_draft, price_of
from citengine.generation.pairs.ledger import (
    COUNT,
    UNCOVERED,
    Ledger,
    enter_pairs,
    move_last_to,
    replace_test,
    strike_covered,
)
from citengine.generation.preparation import Job
from citengine.jit import ONE, Array, kernel, random_below, random_state, step, trailing_zeros, wide
from citengine.space.implications import Logic, has, packed, unpacked

# For each value in each test: its loss, and when it entered.
BYTES_PER_CELL = 12

_STEP, _BEST_COUNT, _RELATED = range(3)
_MOST_WEIGHT = 60_000
# For up to so many steps, a value stays in the test that it has entered.
_TENURE = 5
# A step prices so many tests roughly, of which so many have neither value, and drafts the best.
_OFFERS, _FAR_OFFERS, _DRAFTS = 100, 8, 8


class _Board(NamedTuple):
    """`best[: state[_BEST_COUNT]]` is the suite as it was when last complete.

    `limits` has the values that each seed allows, and then a set of all values for other tests.
    `entered[test, value]` is the step that put the value there. The rest is scratch space.
    """

    best: Array
    limits: Array
    entered: Array
    state: Array
    rows: Array
    hopes: Array
    related: Array
    staying: Array
    coming: Array
    chosen: Array


class PairSearch:
    """Searches down from a complete suite. `best` is complete whenever it is read."""

    def __init__(self, job: Job, reduction: Reduction, codes: Array) -> None:
        self.job, self.reduction, self._best = job, reduction, codes
        tests, values, pairs = reduction.inward(codes), len(reduction.originals), reduction.pairs
        once, twice, staying, coming, chosen = np.zeros((5, tests.shape[1]), np.uint64)
        self.draft = new_draft(reduction.logic, random_state(job.options.random_seed, 0))
        self.ledger = Ledger(
            needed=reduction.needed,
            tests=tests,
            holders=packed(unpacked(tests, values).T),
            weight=np.ones((values, values), np.uint16),
            loss=np.zeros((len(tests), values), np.int32),
            burden=np.zeros(len(tests), np.int64),
            uncovered=np.zeros_like(pairs, order="C"),
            sizes=np.array([len(tests), 0], np.int64),
            once=once,
            twice=twice,
        )
        self.board = _Board(
            best=tests.copy(),
            limits=np.concatenate([reduction.beside_seeds(job.kept), ~once[None]]),
            entered=np.zeros((len(tests), values), np.int64),
            state=np.array([_TENURE, len(tests), 0], np.int64),
            rows=np.zeros(len(tests), np.int64),
            hopes=np.zeros(len(tests), np.int64),
            related=np.zeros((len(pairs), 2), np.int32),
            staying=staying,
            coming=coming,
            chosen=chosen,
        )
        enter_pairs(self.ledger, pairs)

    @property
    def size(self) -> int:
        return int(self.board.state[_BEST_COUNT])

    @property
    def nbytes(self) -> int:
        """What a fork takes."""
        return sum(each.nbytes for each in (*self.board, *self.ledger))

    @property
    def best(self) -> Array:
        if len(self._best) > self.size:
            self._best = self.reduction.outward(self.board.best[: self.size])
        return self._best

    def advance(self, work: int) -> int:
        """Returns the work done, which may be a little more than was asked for."""
        floor = self.job.bound.size
        _search(self.reduction.logic, self.draft, self.board, self.ledger, floor, work)
        return int(self.draft.work[0])

    def fork(self, number: int) -> "PairSearch":
        """A search in the same position, that makes other random choices."""
        twin, random = copy(self), random_state(self.job.options.random_seed, number)
        twin.draft = new_draft(self.reduction.logic, random)
        twin.board, twin.ledger = deepcopy(self.board), deepcopy(self.ledger)
        return twin


@kernel
def _search(
    logic: Logic, draft: Draft, board: _Board, ledger: Ledger, floor: int, work: int
) -> None:
    """Searches until it has done so much work, or is complete with `floor` tests."""
    draft.work[0] = 0
    while draft.work[0] < work:
        if ledger.sizes[UNCOVERED]:
            _take_step(logic, draft, board, ledger)
            continue
        count = ledger.sizes[COUNT]
        board.state[_BEST_COUNT] = count
        for row in range(count):
            copy_set(ledger.tests[row], board.best[row])
        if count <= floor:
            return
        _drop_cheapest(draft, board, ledger)


@step
def _drop_cheapest(draft: Draft, board: _Board, ledger: Ledger) -> None:
    cheapest, count = len(board.limits) - 1, ledger.sizes[COUNT]
    for row in range(cheapest, count):
        if ledger.burden[row] < ledger.burden[cheapest]:
            cheapest = row
    for word in range(len(board.chosen)):
        board.chosen[word] = 0
    draft.work[0] += replace_test(ledger, cheapest, board.chosen) + (count * len(board.chosen) >> 4)
    move_last_to(ledger, cheapest)


@step
def _take_step(logic: Logic, draft: Draft, board: _Board, ledger: Ledger) -> None:
    board.state[_STEP] += 1
    draft.work[0] += 80
    target = ledger.uncovered[random_below(draft.random, ledger.sizes[UNCOVERED])]
    one, other = wide(target[0]), wide(target[1])
    _find_related(logic, board, ledger, one, other)
    row, score = _best_move(logic, draft, board, ledger, one, other)
    if row < 0:
        return
    # A pair gains weight whenever it is brought in, and more if that was dear, so that it stays.
    # It is still uncovered, so its weight is in no test's loss.
    weight = ledger.weight[one, other] + 1 + max(-score, 0) // 4
    ledger.weight[one, other] = min(weight, _MOST_WEIGHT)
    _note_entries(board, row, ledger.tests[row])
    draft.work[0] += replace_test(ledger, row, board.chosen) + (ledger.sizes[UNCOVERED] >> 1)
    strike_covered(ledger, board.chosen)


@step
def _note_entries(board: _Board, row: int, test: Array) -> None:
    for word in range(len(test)):
        new = board.chosen[word] & ~test[word]
        while new:
            board.entered[row, 64 * word + wide(trailing_zeros(new))] = board.state[_STEP]
            new &= new - ONE


@step
def _find_related(logic: Logic, board: _Board, ledger: Ledger, one: int, other: int) -> None:
    """Lists the uncovered pairs that may come with this one, and their weights."""
    staying, coming, found = board.staying, board.coming, 0
    for word in range(len(staying)):
        staying[word] = logic.allows[one, word] & logic.allows[other, word]
        coming[word] = logic.implies[one, word] | logic.implies[other, word]
    for index in range(ledger.sizes[UNCOVERED]):
        low, high = wide(ledger.uncovered[index, 0]), wide(ledger.uncovered[index, 1])
        if (has(coming, low) and has(staying, high)) or (has(coming, high) and has(staying, low)):
            board.related[found, 0] = high if has(coming, low) else low
            board.related[found, 1] = ledger.weight[low, high]
            found += 1
    board.state[_RELATED] = found


@step
def _gain(draft: Draft, board: _Board, test: Array) -> int:
    gain = 0
    for index in range(board.state[_RELATED]):
        value = wide(board.related[index, 0])
        gain += board.related[index, 1] * (has(test, value) | has(board.coming, value))
    draft.work[0] += board.state[_RELATED] >> 3
    return gain


@step
def _best_move(
    logic: Logic, draft: Draft, board: _Board, ledger: Ledger, one: int, other: int
) -> tuple[int, int]:
    """The row and the score of the test that it leaves in `chosen`. The row is -1 if none is."""
    offers, seeds = _offer_rows(draft, board, ledger, one, other), len(board.limits) - 1
    best, best_score = -1, -ENDLESS
    since = board.state[_STEP] - 1 - random_below(draft.random, _TENURE)
    for _ in range(min(offers, _DRAFTS)):
        top = 0
        for index in range(offers):
            if board.hopes[index] > board.hopes[top]:
                top = index
        draft.work[0] += offers >> 3
        if board.hopes[top] <= best_score:
            break
        row, board.hopes[top] = board.rows[top], -ENDLESS
        test, loss = ledger.tests[row], ledger.loss[row]
        allowed = board.limits[min(row, seeds)]
        while True:
            is_drafted = force(logic, draft, test, allowed, one, other, loss)
            if is_drafted or row < seeds:
                break
            # With only the values of a test that has the pair, it cannot fail.
            allowed = board.best[_holder(draft, board, one, other)]
        if not is_drafted or _is_tabu(board.entered[row], since, test, draft.test):
            continue
        score = _gain(draft, board, draft.test)
        score -= price_of(test, draft.test, loss, ENDLESS, draft.work)
        if score > best_score:
            best, best_score = row, score
            copy_set(draft.test, board.chosen)
    return best, best_score


@step
def _offer_rows(draft: Draft, board: _Board, ledger: Ledger, one: int, other: int) -> int:
    """Lists some rows, each with its score if only what the pair rules out had to go."""
    count, seeds, offers = ledger.sizes[COUNT], len(board.limits) - 1, 0
    first = random_below(draft.random, count)
    far = _FAR_OFFERS
    for place in range(first, first + count):
        row = place - count * (place >= count)
        if not (has(ledger.holders[one], row) | has(ledger.holders[other], row)):
            if far <= 0:
                continue
            far -= 1
        if row < seeds and not (has(board.limits[row], one) and has(board.limits[row], other)):
            continue
        test = ledger.tests[row]
        price = price_of(test, board.staying, ledger.loss[row], ENDLESS, draft.work)
        board.rows[offers], board.hopes[offers] = row, _gain(draft, board, test) - price
        offers += 1
        if offers >= _OFFERS:
            break
    draft.work[0] += (place - first) >> 3
    return offers


@step
def _is_tabu(entered: Array, since: int, test: Array, staying: Array) -> bool:
    """Whether a value would leave that has entered since that step."""
    for word in range(len(test)):
        gone = test[word] & ~staying[word]
        while gone:
            value = 64 * word + wide(trailing_zeros(gone))
            gone &= gone - ONE
            if entered[value] >= since:
                return True
    return False


@step
def _holder(draft: Draft, board: _Board, one: int, other: int) -> int:
    """A test that had the pair when the suite was last complete."""
    count = board.state[_BEST_COUNT]
    row = random_below(draft.random, count)
    while not (has(board.best[row], one) and has(board.best[row], other)):
        row = row + 1 if row + 1 < count else 0
    draft.work[0] += count >> 3
    return row
