"""The kernels that grow a suite by one parameter (IPOG), but for those in `across.py`."""

from typing import NamedTuple

import numpy as np

from citengine.jit import ONE, Array, kernel, step, trailing_zeros, wide
from citengine.model import FREE
from citengine.space.feasibility import Feasibility, Mask, mark_feasible
from citengine.space.walk import ENDLESS, PATIENCE, WORK, FlatSpace, Walk, steer

SLICE_WORK = 50_000_000

# What `grow_down` returns.
DONE, PAUSED, NEEDS_ROOM, NEEDS_WITNESS = range(4)

# The entries of `Column.state`.
ROW, ACTIVE, GROUP, BYTE, OPEN = range(5)


class Rows(NamedTuple):
    """The suite so far. Each row has a witness: a whole valid test that agrees with its cells.

    The row at `used[0]` is a spare, with no cells set.
    """

    cells: Array
    witnesses: Array
    used: Array


class Column(NamedTuple):
    """The uncovered tuples of the groups that end at the parameter being added.

    A group's tuples start at `uncovered[start[group]]`. Each tuple of its other members has a
    few bytes there, with a bit for each value. The byte before each group's start is always zero.
    """

    groups: Array
    strides: Array
    start: Array
    uncovered: Array
    active: Array
    values: Array
    state: Array


class Open(NamedTuple):
    """The rows with a free cell among the parameters so far, and bit sets over them.

    `sets[first_set[p]]` holds those in which p is free. `sets[first_set[p] + 1 + code]` holds
    those that have this code, or are free there and not yet known to refuse it.
    """

    parameters: Array
    rows: Array
    first_set: Array
    sets: Array
    fitting: Array
    by_cost: Array


@kernel
def list_uncovered(tables: Feasibility, column: Column, mask: Mask, first: int, last: int) -> None:
    """Sets the bits of the feasible tuples of these groups."""
    size = tables.sizes[column.groups[0, -1]]
    octets = (size + 7) >> 3
    for group in range(first, last):
        table = column.uncovered[column.start[group] : column.start[group + 1] - 1]
        stems = len(table) // octets
        everything = mark_feasible(tables, column.groups[group], stems * size, mask) == stems * size
        for octet in range(octets):
            bits = min(8, size - 8 * octet)
            for stem in range(stems):
                byte = (1 << bits) - 1
                if not everything:
                    flags = mask.flags[stem * size + 8 * octet :]
                    for bit in range(bits):
                        byte ^= (1 - flags[bit]) << bit
                table[stem * octets + octet] = byte


@kernel
def grow_down(space: FlatSpace, walk: Walk, rows: Rows, column: Column, open_: Open) -> int:
    """Puts each uncovered tuple into the row that needs the fewest cells for it, or a new row.

    On NEEDS_WITNESS the spare row's witness must be given the tuple in `column.values`.
    """
    state = column.state
    walk.clock[WORK] = 0
    while state[GROUP] < state[ACTIVE]:
        index = column.active[state[GROUP]]
        group = column.groups[index]
        table = column.uncovered[column.start[index] : column.start[index + 1]]
        for place in range(state[BYTE], len(table)):
            while table[place]:
                state[BYTE] = place
                if walk.clock[WORK] > SLICE_WORK:
                    return PAUSED
                if rows.used[0] + 1 == len(rows.cells):
                    return NEEDS_ROOM
                _decode(column, index, place, trailing_zeros(table[place]))
                if not _fit(space, walk, rows, column, open_, group) and not _append(
                    space, walk, rows, column, open_, group
                ):
                    return NEEDS_WITNESS
                table[place] &= table[place] - 1
        state[GROUP] += 1
        state[BYTE] = 0
    return DONE


@step
def _decode(column: Column, group: int, place: int, bit: int) -> None:
    for member in range(len(column.values) - 1):
        column.values[member], place = divmod(place, column.strides[group, member])
    column.values[-1] = 8 * place + bit


@step
def _fit(
    space: FlatSpace, walk: Walk, rows: Rows, column: Column, open_: Open, group: Array
) -> bool:
    found = _list_fitting(open_, group, column.values, (column.state[OPEN] + 63) >> 6)
    walk.clock[WORK] += 50 + column.state[OPEN] // 64 + 8 * abs(found)
    if found < 0:
        return True
    for cost in range(1, open_.by_cost.shape[1]):
        for index in range(found):
            bits = open_.by_cost[index, cost]
            while bits:
                slot = wide(open_.by_cost[index, 0] + trailing_zeros(bits))
                bits &= bits - ONE
                if _try_row(space, walk, rows, open_, slot, group, column.values):
                    return True
    return False


@step
def _list_fitting(open_: Open, group: Array, values: Array, words: int) -> int:
    """Lists the words of rows that fit the tuple, or returns -1 if a row has covered it since.

    An entry is the word's first slot, then its rows that need one, two and more new cells.
    """
    fitting = open_.fitting[:words]
    for word in range(words):
        fitting[word] = ~np.uint64(0)
    for member in range(len(group)):
        allowing = open_.sets[open_.first_set[group[member]] + 1 + values[member]]
        for word in range(words):
            fitting[word] &= allowing[word]
    found = 0
    for word in range(words):
        if not fitting[word]:
            continue
        one = two = more = np.uint64(0)
        for parameter in group:
            free = open_.sets[open_.first_set[parameter], word] & fitting[word]
            one, two, more = one | free, two | one & free, more | two & free
        if one != fitting[word]:
            return -1
        entry = open_.by_cost[found]
        entry[0], entry[1], entry[2], entry[3] = 64 * word, one ^ two, two ^ more, more
        found += 1
    return found


@step
def _try_row(
    space: FlatSpace, walk: Walk, rows: Rows, open_: Open, slot: int, group: Array, values: Array
) -> bool:
    cells, witness = rows.cells[open_.rows[slot]], rows.witnesses[open_.rows[slot]]
    if steer(space, walk, witness, cells, group, values):
        _write(open_, slot, cells, group, values)
        return True
    # A row mostly refuses because of one value. Remember it, so as not to ask this row again.
    for member in range(len(group)):
        alone = slice(member, member + 1)
        if not steer(space, walk, witness, cells, group[alone], values[alone]):
            index = open_.first_set[group[member]] + 1 + values[member]
            open_.sets[index, slot >> 6] &= ~(ONE << np.uint64(slot & 63))
            break
    return False


@step
def _append(
    space: FlatSpace, walk: Walk, rows: Rows, column: Column, open_: Open, group: Array
) -> bool:
    row = rows.used[0]
    cells, witness = rows.cells[row], rows.witnesses[row]
    patience, walk.clock[PATIENCE] = walk.clock[PATIENCE], ENDLESS
    steered = steer(space, walk, witness, cells, group, column.values)
    walk.clock[PATIENCE] = patience
    if not steered:
        return False
    rows.used[0] += 1
    for parameter in range(len(witness)):
        rows.witnesses[row + 1, parameter] = witness[parameter]
    slot = column.state[OPEN]
    if len(group) < len(open_.parameters):
        column.state[OPEN] += 1
        open_.rows[slot] = row
        _enlist(open_, slot, cells)
        _write(open_, slot, cells, group, column.values)
    else:
        for member in range(len(group)):
            cells[group[member]] = column.values[member]
    return True


@step
def _write(open_: Open, slot: int, cells: Array, group: Array, values: Array) -> None:
    word, bit = slot >> 6, ONE << np.uint64(slot & 63)
    for member in range(len(group)):
        parameter = group[member]
        if cells[parameter] == FREE:
            for index in range(open_.first_set[parameter], open_.first_set[parameter + 1]):
                open_.sets[index, word] &= ~bit
            open_.sets[open_.first_set[parameter] + 1 + values[member], word] |= bit
            cells[parameter] = values[member]


@step
def _enlist(open_: Open, slot: int, cells: Array) -> None:
    word, bit = slot >> 6, ONE << np.uint64(slot & 63)
    for parameter in open_.parameters:
        if cells[parameter] != FREE:
            open_.sets[open_.first_set[parameter] + 1 + cells[parameter], word] |= bit
            continue
        for index in range(open_.first_set[parameter], open_.first_set[parameter + 1]):
            open_.sets[index, word] |= bit


@kernel
def enlist_open_rows(rows: Rows, column: Column, open_: Open) -> None:
    count = 0
    for row in range(rows.used[0]):
        cells, free = rows.cells[row], 0
        for parameter in open_.parameters:
            free |= cells[parameter]
        if free < 0:
            open_.rows[count] = row
            _enlist(open_, count, cells)
            count += 1
    column.state[OPEN] = count
