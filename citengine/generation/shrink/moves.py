"""The local search: drop a row, then change cells until every tuple is covered again."""

from typing import NamedTuple

import numpy as np

from citengine.generation.shrink.tuple_table import TupleTable, change_cells, drop_row
from citengine.jit import ONE, Array, kernel, random_below, step, trailing_zeros, wide
from citengine.model import FREE
from citengine.space.walk import GUIDED, WORK, FlatSpace, Walk, share_dead_ends, steer, undo

# The entries of `Board.state`.
STATE_LENGTH = 8
LIVE, STEP, BEST_COUNT, _ROW, _LENGTH, _SCORE, _AGE, _SUCCESS_STEP = range(STATE_LENGTH)

_WORST = -(2**62)

# A changed cell stays as it is for so many steps.
_TABU = 3
# One step in so many forces its tuple into a row, whatever that costs.
_FORCING_ODDS = 1000
_ROWS_TO_FORCE = 50
# Large suites do best with no weights, so they set in over so many fruitless steps per row.
_WEIGHTING_DELAY = 200


class Board(NamedTuple):
    """Whole valid rows. `live[: state[LIVE]]` are those still in the suite, the seeds first.

    `fixed` holds the seeds' kept cells. `sets[first_set[p] + code]` is the bit set of the live
    rows that have this cell, and the last set is all of them. `best` holds the live rows as they
    were when last complete. The best move so far is to row `state[_ROW]`, and is the first
    `state[_LENGTH]` of `move`.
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


@kernel
def search(
    space: FlatSpace, walk: Walk, board: Board, table: TupleTable, floor: int, work: int
) -> None:
    """Searches until it has done so much work, or is complete with `floor` rows."""
    state = board.state
    walk.clock[WORK] = 0
    while walk.clock[WORK] < work:
        if table.uncovered_count[0] == 0:
            _keep(board)
            state[_SUCCESS_STEP] = state[STEP]
            if state[LIVE] <= floor:
                return
            _drop_cheapest(board, table)
            walk.clock[WORK] += len(table.groups) * 2 + (board.rows.size >> 2)
            continue
        if table.uncovered_count[0] == len(table.uncovered):
            # The list has overflowed, so the search is hopelessly far from complete.
            walk.clock[WORK] = work
            return
        state[STEP] += 1
        target = _choose_move(space, walk, board, table)
        if state[_ROW] >= 0:
            # A tuple that needs several cells would otherwise be undone as soon as it is covered.
            if state[_SCORE] < 0 and state[_LENGTH] > 1:
                table.weight[target] += 1 + -state[_SCORE] // 2
            walk.clock[WORK] += 2 * _make_move(board, table)
        fruitless = state[STEP] - state[_SUCCESS_STEP]
        if (
            state[_SCORE] <= 0
            and random_below(walk.random, state[LIVE] * _WEIGHTING_DELAY) < fruitless
        ):
            for index in range(table.uncovered_count[0]):
                table.weight[table.uncovered[index, 0]] += 1


@step
def _choose_move(space: FlatSpace, walk: Walk, board: Board, table: TupleTable) -> int:
    """Looks at uncovered tuples for a quarter of what a move costs. Returns the first's number."""
    state, count = board.state, table.uncovered_count[0]
    state[_ROW], state[_SCORE] = -1, _WORST
    first = random_below(walk.random, count)
    enough = walk.clock[WORK] + len(table.links) // len(table.sizes) // 2
    if random_below(walk.random, wide(_FORCING_ODDS)):
        for sample in range(count):
            target = table.uncovered[(first + sample) % count]
            _consider_near_rows(space, walk, board, table, target)
            if walk.clock[WORK] >= enough:
                break
    if state[_ROW] < 0:
        _consider_any_rows(space, walk, board, table, table.uncovered[first])
    walk.clock[WORK] += 20 + count
    return int(table.uncovered[first, 0])


@step
def _keep(board: Board) -> None:
    board.state[BEST_COUNT] = board.state[LIVE]
    for index in range(board.state[LIVE]):
        source, target = board.rows[board.live[index]], board.best[index]
        for parameter in range(len(source)):
            target[parameter] = source[parameter]


@step
def _drop_cheapest(board: Board, table: TupleTable) -> None:
    cheapest, least = board.seeds, -_WORST
    for index in range(board.seeds, board.state[LIVE]):
        loss, total = table.loss[board.live[index]], 0
        for parameter in range(len(loss)):
            total += loss[parameter]
        if total < least:
            cheapest, least = index, total
    row = wide(board.live[cheapest])
    board.state[LIVE] -= 1
    board.live[cheapest] = board.live[board.state[LIVE]]
    drop_row(table, row, board.rows[row])
    for parameter in range(board.rows.shape[1]):
        _toggle(board, row, parameter)
    board.sets[-1, row >> 6] ^= ONE << np.uint64(row & 63)


@step
def _toggle(board: Board, row: int, parameter: int) -> None:
    index = board.first_set[parameter] + board.rows[row, parameter]
    board.sets[index, row >> 6] ^= ONE << np.uint64(row & 63)


@step
def _consider_near_rows(
    space: FlatSpace, walk: Walk, board: Board, table: TupleTable, target: Array
) -> None:
    """The rows that lack just one cell of the target."""
    strength, state = len(target) >> 1, board.state
    parameters, values = target[1 : 1 + strength], target[1 + strength :]
    for lacking in range(strength):
        parameter = parameters[lacking]
        related, most = _find_related(board, table, parameter, values[lacking])
        is_tied = space.first_root[parameter] < space.first_root[parameter + 1]
        walk.clock[WORK] += table.uncovered_count[0] + board.sets.shape[1] * strength
        for word in range(board.sets.shape[1]):
            near = board.sets[-1, word]
            for member in range(strength):
                if member != lacking:
                    near &= board.sets[board.first_set[parameters[member]] + values[member], word]
            while near:
                row = 64 * word + wide(trailing_zeros(near))
                near &= near - ONE
                walk.clock[WORK] += 2
                loss, age = table.loss[row, parameter], board.changed_at[row, parameter]
                if most - loss < state[_SCORE] or age > state[STEP] - _TABU:
                    continue
                if board.fixed[row, parameter] != FREE:
                    continue
                cells = board.rows[row]
                old, cells[parameter] = cells[parameter], values[lacking]
                score = _gain(table, cells, board.related[:related]) - loss
                cells[parameter] = old
                walk.clock[WORK] += related
                if not _beats_best(state, score, age):
                    continue
                if is_tied:
                    _consider_steering(space, walk, board, table, row, target)
                else:
                    state[_ROW], state[_LENGTH], state[_SCORE], state[_AGE] = row, 1, score, age
                    board.move[0, 0], board.move[1, 0] = parameter, values[lacking]


@step
def _find_related(board: Board, table: TupleTable, parameter: int, value: int) -> tuple[int, int]:
    """Lists the uncovered tuples that have this cell. Returns their number and their weight."""
    uncovered, found, weight = table.uncovered, 0, 0
    strength = uncovered.shape[1] >> 1
    for index in range(table.uncovered_count[0]):
        for member in range(1, 1 + strength):
            if (
                uncovered[index, member] == parameter
                and uncovered[index, strength + member] == value
            ):
                board.related[found] = index
                found += 1
                weight += table.weight[uncovered[index, 0]]
    return found, weight


@step
def _covers(cells: Array, entry: Array) -> bool:
    strength, differs = len(entry) >> 1, 0
    for member in range(1, 1 + strength):
        differs |= cells[np.uint32(entry[member])] ^ entry[strength + member]
    return differs == 0


@step
def _gain(table: TupleTable, cells: Array, among: Array) -> int:
    gain = 0
    for index in among:
        if _covers(cells, table.uncovered[index]):
            gain += table.weight[table.uncovered[index, 0]]
    return gain


@step
def _beats_best(state: Array, score: int, age: int) -> bool:
    return bool(score > state[_SCORE] or (score == state[_SCORE] and age < state[_AGE]))


@step
def _consider_any_rows(
    space: FlatSpace, walk: Walk, board: Board, table: TupleTable, target: Array
) -> None:
    """Some rows at random, however many of their cells must change."""
    live, sharing, offers = board.state[LIVE], False, 0
    first = random_below(walk.random, live)
    for offset in range(live):
        row = wide(board.live[(first + offset) % live])
        walk.clock[WORK] += 1
        if not _is_open_to(board.fixed[row], target):
            continue
        if (offers := offers + 1) > _ROWS_TO_FORCE:
            break
        if sharing != (row >= board.seeds):
            sharing = not sharing
            share_dead_ends(walk, sharing)
        _consider_steering(space, walk, board, table, row, target)
    share_dead_ends(walk, False)


@step
def _is_open_to(fixed: Array, target: Array) -> bool:
    strength, clashes = len(target) >> 1, False
    for member in range(1, 1 + strength):
        clashes |= FREE != fixed[target[member]] != target[strength + member]
    return not clashes


@step
def _consider_steering(
    space: FlatSpace, walk: Walk, board: Board, table: TupleTable, row: int, target: Array
) -> None:
    """The move that puts the target in this row, with whatever else keeps the row valid."""
    strength, state, cells = len(target) >> 1, board.state, board.rows[row]
    parameters, wanted = target[1 : 1 + strength], board.wanted
    walk.clock[WORK] += 10
    for member in range(strength):
        wanted[member] = target[1 + strength + member]
    steered = steer(space, walk, cells, board.fixed[row], parameters, wanted)
    if not steered and row >= board.seeds:
        _follow_holder(walk, board, target)
        steered = steer(space, walk, cells, board.fixed[row], parameters, wanted)
        walk.clock[GUIDED] = 0
    if not steered:
        return
    score, age, changed = 0, _WORST, walk.changed[: walk.changes[0]]
    for parameter in changed:
        score -= table.loss[row, parameter]
        age = max(age, board.changed_at[row, parameter])
    if age <= state[STEP] - _TABU:
        for index in range(table.uncovered_count[0]):
            if _covers(cells, table.uncovered[index]):
                score += table.weight[table.uncovered[index, 0]]
        walk.clock[WORK] += table.uncovered_count[0]
        if _beats_best(state, score, age):
            state[_ROW], state[_LENGTH], state[_SCORE], state[_AGE] = row, len(changed), score, age
            for index in range(len(changed)):
                board.move[0, index], board.move[1, index] = changed[index], cells[changed[index]]
    undo(walk, cells)


@step
def _follow_holder(walk: Walk, board: Board, target: Array) -> None:
    """Takes as the guide a row that covered the target when the suite was last complete."""
    count = board.state[BEST_COUNT]
    row = random_below(walk.random, count)
    while not _covers(board.best[row], target):
        row = (row + 1) % count
    for parameter in range(len(walk.guide)):
        walk.guide[parameter] = board.best[row, parameter]
    walk.clock[GUIDED] = 1
    walk.clock[WORK] += count + (len(walk.guide) >> 3)


@step
def _make_move(board: Board, table: TupleTable) -> int:
    row, length = board.state[_ROW], board.state[_LENGTH]
    parameters, values = board.move[0, :length], board.move[1, :length]
    work = change_cells(table, row, board.rows[row], parameters, values)
    for index in range(length):
        parameter = wide(parameters[index])
        _toggle(board, row, parameter)
        board.rows[row, parameter] = values[index]
        _toggle(board, row, parameter)
        board.changed_at[row, parameter] = board.state[STEP]
    return work
