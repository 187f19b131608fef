"""The search's bookkeeping: who covers each tuple, and what each cell would cost to change."""

from typing import NamedTuple

import numpy as np

from citengine.jit import Array, kernel, step, wide


class TupleTable(NamedTuple):
    """The tuples of the tracked groups.

    A row of `groups` is the number of the group's first tuple, then its members. The groups that
    hold parameter p are repeated at `links[first_link[p] : first_link[p + 1]]`.

    A tuple's tally adds `len(loss) + row` for each row that covers it. So it is 0 for none, and
    names the row for exactly one. `loss[row, p]` is the weight that only this cell's row covers.

    A row of `uncovered` is a tuple's number, its parameters, then their values.
    """

    sizes: Array
    groups: Array
    first_link: Array
    links: Array
    tally: Array
    weight: Array
    loss: Array
    uncovered: Array
    uncovered_count: Array
    before_and_after: Array


# What a search writes to. Its copies share the others.
CHANGING = ("tally", "weight", "loss", "uncovered", "uncovered_count", "before_and_after")


_LOW = 0xFFFFFFFF
_DONE = -1


@kernel
def enter_suite(
    table: TupleTable, columns: Array, rows: Array, places: Array, first: int, last: int
) -> None:
    """Enters these groups of a complete suite. `columns[p, i]` is the cell of row `rows[i]`."""
    span = len(table.loss)
    for index in range(first, last):
        group, tuples = table.groups[index], 1
        for row in range(len(rows)):
            places[row] = 0
        for parameter in group[1:]:
            size, codes = table.sizes[parameter], columns[parameter]
            tuples *= size
            for row in range(len(rows)):
                places[row] = places[row] * size + codes[row]
        tally = table.tally[group[0] : group[0] + tuples]
        for row in range(len(rows)):
            tally[np.uint32(places[row])] += span + rows[row]
        for place in range(tuples):
            if np.uint32(tally[place] - span) < span:
                _charge(table, group, tally[place] - span, wide(table.weight[group[0] + place]))


@step
def drop_row(table: TupleTable, row: int, cells: Array) -> None:
    for index in range(len(table.groups)):
        group, place = table.groups[index], 0
        for parameter in group[1:]:
            place = place * table.sizes[parameter] + cells[parameter]
        _leave(table, group, group[0] + place, row)


@step
def change_cells(
    table: TupleTable, row: int, cells: Array, parameters: Array, values: Array
) -> int:
    """Books a move from one valid row to another, and returns the work done.

    Each group goes straight from its old tuple to its new one. The rows in between may be
    invalid, and their tuples must never be listed as uncovered.
    """
    both, work = table.before_and_after, len(cells) >> 2
    # With the new value in the high half, one sum gives the places of both tuples.
    for parameter in range(len(cells)):
        both[parameter] = cells[parameter] + (wide(cells[parameter]) << 32)
    for index in range(len(parameters)):
        both[parameters[index]] = cells[parameters[index]] + (wide(values[index]) << 32)
    for parameter in parameters:
        links = table.links[table.first_link[parameter] : table.first_link[parameter + 1]]
        _relink(table, links, row)
        both[parameter] = _DONE
        work += len(links)
    _forget_covered(table)
    return work


@step
def _relink(table: TupleTable, links: Array, row: int) -> None:
    both, sizes, tally, span = table.before_and_after, table.sizes, table.tally, len(table.loss)
    entry = np.uint32(span + row)
    for index in range(len(links)):
        places = seen = both[np.uint32(links[index, 1])]
        for member in range(2, links.shape[1]):
            parameter = np.uint32(links[index, member])
            places = places * sizes[parameter] + both[parameter]
            seen |= both[parameter]
        if seen < 0:
            continue
        old = np.uint32(links[index, 0] + (places & _LOW))
        new = np.uint32(links[index, 0] + (places >> 32))
        left, found = np.uint32(tally[old] - entry), tally[new]
        tally[old], tally[new] = left, found + entry
        if left < 2 * span:
            _note_leaving(table, links[index], wide(old), row)
        if found < 2 * span:
            weight = wide(table.weight[new])
            if found == 0:
                _charge(table, links[index], row, weight)
            elif found >= span:
                _charge(table, links[index], found - span, -weight)


@step
def _leave(table: TupleTable, group: Array, number: int, row: int) -> None:
    table.tally[number] -= len(table.loss) + row
    if table.tally[number] < 2 * len(table.loss):
        _note_leaving(table, group, number, row)


@step
def _note_leaving(table: TupleTable, group: Array, number: int, row: int) -> None:
    left, weight = table.tally[number], wide(table.weight[number])
    if left == 0:
        _charge(table, group, row, -weight)
        _list_uncovered(table, group, number)
    elif left >= len(table.loss):
        _charge(table, group, left - len(table.loss), weight)


@step
def _charge(table: TupleTable, group: Array, row: int, weight: int) -> None:
    for member in range(1, len(group)):
        table.loss[np.uint32(row), np.uint32(group[member])] += weight


@step
def _list_uncovered(table: TupleTable, group: Array, number: int) -> None:
    if table.uncovered_count[0] < len(table.uncovered):
        entry, strength = table.uncovered[table.uncovered_count[0]], len(group) - 1
        table.uncovered_count[0] += 1
        entry[0], place = number, np.uint32(number - group[0])
        for member in range(strength, 0, -1):
            size = np.uint32(table.sizes[group[member]])
            entry[member], entry[strength + member] = group[member], place % size
            place = np.uint32(place // size)


@step
def _forget_covered(table: TupleTable) -> None:
    uncovered, count, index = table.uncovered, table.uncovered_count[0], 0
    # A list that has overflowed stays full, or its lost tuples would pass for covered.
    while index < count < len(uncovered):
        if table.tally[np.uint32(uncovered[index, 0])] == 0:
            index += 1
        else:
            count -= 1
            for column in range(uncovered.shape[1]):
                uncovered[index, column] = uncovered[count, column]
    table.uncovered_count[0] = count
