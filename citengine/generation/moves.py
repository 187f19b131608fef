"""The local search: drop a row, then change cells until every tuple is covered again."""

from typing import NamedTuple

import numpy as np

from citengine.generation.ledger import Ledger, change_cells, drop_row
from citengine.jit import ONE, Array, kernel, random_below, step, trailing_zeros
from citengine.model import FREE
from citengine.space.walk import WORK, FlatSpace, Walk, share_dead_ends, steer, undo

# The entries of `Board.state`.
STATE_LENGTH = 8
LIVE, STEP, BEST_COUNT, _ROW, _LENGTH, _SCORE, _AGE, _SUCCESS_STEP = range(STATE_LENGTH)

_WORST = -(2**62)


class Board(NamedTuple):
    """Whole valid rows. `live[: state[LIVE]]` are those still in the suite, the seeds first.

    `fixed` holds the seeds' kept cells. `sets[first_set[p] + code]` is the bit set of the live
    rows that have this cell, and the last set is all of them. `best` holds the live rows as they were when last complete.
    The move being considered is `state[_ROW]` with the first `state[_LENGTH]` of `move`.
    """

    rows: Array
    fixed: Array
    seeds: int
    live: Array
    first_set: Array
    sets: Array
    changed_at: Array
    best: Array
    move: Array
    wanted: Array
    related: Array
    state: Array
    knobs: Array


@kernel
def search(
    space: FlatSpace, walk: Walk, board: Board, ledger: Ledger, floor: int, work: int
) -> None:
    """Searches until it has done so much work, or is complete with `floor` rows."""
    state = board.state
    walk.clock[WORK] = 0
    while walk.clock[WORK] < work:
        if ledger.uncovered_count[0] == 0:
            _keep(board)
            state[_SUCCESS_STEP] = state[STEP]
            if state[LIVE] <= floor:
                return
            _drop_cheapest(board, ledger)
            walk.clock[WORK] += len(ledger.groups) * 2 + (board.rows.size >> 2)
            continue
        if ledger.uncovered_count[0] == len(ledger.uncovered):
            # The list has overflowed, so the search is hopelessly far from complete.
            walk.clock[WORK] = work
            return
        state[STEP] += 1
        state[_ROW], state[_SCORE] = -1, _WORST
        count = ledger.uncovered_count[0]
        first = random_below(walk.random, count)
        enough = walk.clock[WORK] + len(ledger.links) // len(ledger.sizes) * board.knobs[0] // 100
        for sample in range(count):
            _consider_near_rows(
                space, walk, board, ledger, ledger.uncovered[(first + sample) % count]
            )
            if walk.clock[WORK] >= enough:
                break
        number = ledger.uncovered[first, 0]
        if state[_ROW] < 0 or random_below(walk.random, np.int64(10000)) < board.knobs[1]:
            state[_ROW], state[_SCORE] = -1, _WORST
            _consider_any_rows(space, walk, board, ledger, ledger.uncovered[first])
        if (
            board.knobs[6]
            and state[_ROW] >= 0
            and state[_SCORE] < 0
            and (board.knobs[6] == 1 or state[_LENGTH] > 1)
        ):
            ledger.weight[number] += 1 + (-state[_SCORE] * board.knobs[8]) // 100
        if state[_ROW] >= 0:
            walk.clock[WORK] += 2 * _make_move(board, ledger)
        if (
            state[_SCORE] <= board.knobs[2]
            and random_below(walk.random, np.int64(1000)) < board.knobs[3]
        ):
            if (
                board.knobs[7] == 0
                or random_below(walk.random, state[LIVE] * board.knobs[7])
                < state[STEP] - state[_SUCCESS_STEP]
            ):
                for index in range(ledger.uncovered_count[0]):
                    ledger.weight[ledger.uncovered[index, 0]] += 1
        walk.clock[WORK] += 20 + count


@step
def _keep(board: Board) -> None:
    board.state[BEST_COUNT] = board.state[LIVE]
    for index in range(board.state[LIVE]):
        source, target = board.rows[board.live[index]], board.best[index]
        for parameter in range(len(source)):
            target[parameter] = source[parameter]


@step
def _drop_cheapest(board: Board, ledger: Ledger) -> None:
    cheapest, least = board.seeds, -_WORST
    for index in range(board.seeds, board.state[LIVE]):
        loss, total = ledger.loss[board.live[index]], 0
        for parameter in range(len(loss)):
            total += loss[parameter]
        if total < least:
            cheapest, least = index, total
    row = np.int64(board.live[cheapest])
    board.state[LIVE] -= 1
    board.live[cheapest] = board.live[board.state[LIVE]]
    drop_row(ledger, row, board.rows[row])
    for parameter in range(board.rows.shape[1]):
        _toggle(board, row, parameter)
    board.sets[-1, row >> 6] ^= ONE << np.uint64(row & 63)


@step
def _toggle(board: Board, row: int, parameter: int) -> None:
    index = board.first_set[parameter] + board.rows[row, parameter]
    board.sets[index, row >> 6] ^= ONE << np.uint64(row & 63)


@step
def _consider_near_rows(
    space: FlatSpace, walk: Walk, board: Board, ledger: Ledger, target: Array
) -> None:
    """The rows that lack just one cell of the target."""
    strength, state = len(target) >> 1, board.state
    parameters, values = target[1 : 1 + strength], target[1 + strength :]
    for lacking in range(strength):
        parameter = parameters[lacking]
        related, most = _find_related(board, ledger, parameter, values[lacking])
        is_tied = space.first_root[parameter] < space.first_root[parameter + 1]
        walk.clock[WORK] += ledger.uncovered_count[0] + board.sets.shape[1] * strength
        for word in range(board.sets.shape[1]):
            near = board.sets[-1, word]
            for member in range(strength):
                if member != lacking:
                    near &= board.sets[board.first_set[parameters[member]] + values[member], word]
            while near:
                row = 64 * word + np.int64(trailing_zeros(near))
                near &= near - ONE
                walk.clock[WORK] += 2
                loss, age = ledger.loss[row, parameter], board.changed_at[row, parameter]
                if most - loss < state[_SCORE] or age > state[STEP] - board.knobs[4]:
                    continue
                if board.fixed[row, parameter] != FREE:
                    continue
                cells = board.rows[row]
                old, cells[parameter] = cells[parameter], values[lacking]
                score = _gain(ledger, cells, board.related[:related]) - loss
                cells[parameter] = old
                walk.clock[WORK] += related
                if not _beats_best(state, score, age):
                    continue
                if is_tied:
                    _consider_steering(space, walk, board, ledger, row, target)
                else:
                    state[_ROW], state[_LENGTH], state[_SCORE], state[_AGE] = row, 1, score, age
                    board.move[0, 0], board.move[1, 0] = parameter, values[lacking]


@step
def _find_related(board: Board, ledger: Ledger, parameter: int, value: int) -> tuple[int, int]:
    """Lists the uncovered tuples that have this cell. Returns their number and their weight."""
    uncovered, found, weight = ledger.uncovered, 0, 0
    strength = uncovered.shape[1] >> 1
    for index in range(ledger.uncovered_count[0]):
        for member in range(1, 1 + strength):
            if (
                uncovered[index, member] == parameter
                and uncovered[index, strength + member] == value
            ):
                board.related[found] = index
                found += 1
                weight += ledger.weight[uncovered[index, 0]]
    return found, weight


@step
def _covers(cells: Array, entry: Array) -> bool:
    strength, differs = len(entry) >> 1, 0
    for member in range(1, 1 + strength):
        differs |= cells[np.uint32(entry[member])] ^ entry[strength + member]
    return differs == 0


@step
def _gain(ledger: Ledger, cells: Array, among: Array) -> int:
    gain = 0
    for index in among:
        if _covers(cells, ledger.uncovered[index]):
            gain += ledger.weight[ledger.uncovered[index, 0]]
    return gain


@step
def _beats_best(state: Array, score: int, age: int) -> bool:
    return bool(score > state[_SCORE] or (score == state[_SCORE] and age < state[_AGE]))


@step
def _consider_any_rows(
    space: FlatSpace, walk: Walk, board: Board, ledger: Ledger, target: Array
) -> None:
    """Some rows at random, however many of their cells must change."""
    live, sharing = board.state[LIVE], False
    first = random_below(walk.random, live)
    for offset in range(min(live, board.knobs[5])):
        row = np.int64(board.live[(first + offset) % live])
        if sharing != (row >= board.seeds):
            sharing = not sharing
            share_dead_ends(walk, sharing)
        _consider_steering(space, walk, board, ledger, row, target)
    share_dead_ends(walk, np.bool_(False))


@step
def _consider_steering(
    space: FlatSpace, walk: Walk, board: Board, ledger: Ledger, row: int, target: Array
) -> None:
    """The move that puts the target in this row, with whatever else keeps the row valid."""
    strength, state, cells = len(target) >> 1, board.state, board.rows[row]
    parameters, wanted = target[1 : 1 + strength], board.wanted
    walk.clock[WORK] += 10
    for member in range(strength):
        wanted[member] = target[1 + strength + member]
        fixed = board.fixed[row, parameters[member]]
        if fixed != FREE and fixed != wanted[member]:
            return
    if not steer(space, walk, cells, board.fixed[row], parameters, wanted):
        return
    score, age, changed = 0, _WORST, walk.changed[: walk.count[0]]
    for parameter in changed:
        score -= ledger.loss[row, parameter]
        age = max(age, board.changed_at[row, parameter])
    if age <= state[STEP] - board.knobs[4]:
        for index in range(ledger.uncovered_count[0]):
            if _covers(cells, ledger.uncovered[index]):
                score += ledger.weight[ledger.uncovered[index, 0]]
        walk.clock[WORK] += ledger.uncovered_count[0]
        if _beats_best(state, score, age):
            state[_ROW], state[_LENGTH], state[_SCORE], state[_AGE] = row, len(changed), score, age
            for index in range(len(changed)):
                board.move[0, index], board.move[1, index] = changed[index], cells[changed[index]]
    undo(walk, cells)


@step
def _make_move(board: Board, ledger: Ledger) -> int:
    row, length = board.state[_ROW], board.state[_LENGTH]
    parameters, values = board.move[0, :length], board.move[1, :length]
    work = change_cells(ledger, row, board.rows[row], parameters, values)
    for index in range(length):
        parameter = np.int64(parameters[index])
        _toggle(board, row, parameter)
        board.rows[row, parameter] = values[index]
        _toggle(board, row, parameter)
        board.changed_at[row, parameter] = (
            board.state[STEP] + (board.state[STEP] * 2654435761 >> 12) % board.knobs[9]
        )
    return work
