"""The kernels that give the rows so far a value for the parameter being added.

Each row's choice depends on those before it. But a covered tuple stays covered, so a whole block
of rows can first be sifted, group by group and with vector instructions, for the few places where
a row may still gain. The rows then choose in turn, and look only there.
"""

from typing import NamedTuple

import numpy as np

from citengine.generation.build.growth import ACTIVE, ROW, SLICE_WORK, Column, Rows
from citengine.jit import Array, kernel, step, wide
from citengine.model import FREE
from citengine.space.walk import WORK, FlatSpace, Walk, steer

_FEWEST_ROWS, _MOST_ROWS = 16, 128
_MOST_HITS = 2_000_000

# Each bit of a byte, spread to a byte of its own: one addition then counts for eight values.
SPREAD = np.array([sum((n >> bit & 1) << 8 * bit for bit in range(8)) for n in range(256)], "u8")


class Block(NamedTuple):
    """Some rows, with their `codes` by parameter. Only `parameters` are filled in.

    `offsets[m]` is what a group's members from m on add to each row's place in its table, or -1
    if the row leaves one free. `hits[row, : counts[row]]` are its places in `Column.uncovered`
    where something was uncovered as the block began. A group has nothing before its `cursors`.
    `allowing[value]`, unless it is empty, has a bit for each of the suite's rows that allows it.
    """

    parameters: Array
    codes: Array
    offsets: Array
    hits: Array
    counts: Array
    cursors: Array
    gains: Array
    uses: Array
    allowing: Array


def new_block(column: Column, parameters: Array, sizes: Array) -> Block:
    groups, members = column.groups.shape
    size = int(sizes[parameters[-1]])
    rows = min(max(_MOST_HITS // groups, _FEWEST_ROWS), _MOST_ROWS)
    return Block(
        parameters=parameters[:-1],
        codes=np.empty((len(sizes), rows), np.int32),
        offsets=np.zeros((members, rows), np.int32),
        hits=np.empty((rows, groups), np.uint64),
        counts=np.empty(rows, np.uint32),
        cursors=column.start[:-1].copy(),
        gains=np.zeros((size + 7) // 8 * 8, np.int64),
        uses=np.zeros(size, np.int64),
        allowing=np.zeros((0, 0), np.uint64),
    )


@kernel
def grow_across(
    space: FlatSpace, walk: Walk, rows: Rows, column: Column, block: Block, order: Array
) -> bool:
    """Gives each row in `order` the value that covers most, or none. Says whether it has ended."""
    state, parameter = column.state, column.groups[0, -1]
    walk.clock[WORK] = 0
    _retire_groups(column, block.cursors)
    while state[ROW] < len(order) and state[ACTIVE]:
        if walk.clock[WORK] > SLICE_WORK:
            return False
        some = order[state[ROW] : state[ROW] + len(block.counts)]
        state[ROW] += len(some)
        _sift(column, block, rows.cells, some)
        for index in range(len(some)):
            cells, hits = rows.cells[some[index]], block.hits[index, : block.counts[index]]
            walk.clock[WORK] += state[ACTIVE] + 2 * len(hits)
            if cells[parameter] == FREE and len(hits):
                _count_gains(column.uncovered, hits, block.gains)
                _drop_refused(block, wide(some[index]))
                _take_best(space, walk, column, block, cells, rows.witnesses[some[index]])
            if cells[parameter] != FREE:
                block.uses[cells[parameter]] += 1
                _cover(column.uncovered, hits, wide(cells[parameter]))
        _retire_groups(column, block.cursors)
    return True


@step
def _sift(column: Column, block: Block, cells: Array, some: Array) -> None:
    """Lists the hits of these rows."""
    for index in range(len(some)):
        block.counts[index] = 0
        for parameter in block.parameters:
            block.codes[parameter, index] = cells[some[index], parameter]
    groups, uncovered, counts, hits = column.groups, column.uncovered, block.counts, block.hits
    # Only the first byte is looked at. Where there are more, every place is a hit.
    is_wide = len(block.gains) > 8
    offsets, previous = block.offsets[0], -1
    for group in column.active[: column.state[ACTIVE]]:
        # Neighbouring groups mostly differ only in their first member.
        member = groups.shape[1] - 2
        while previous >= 0 and member > 0 and groups[group, member] == groups[previous, member]:
            member -= 1
        while member >= 0:
            codes, stride = block.codes[groups[group, member]], column.strides[group, member]
            _add_member(block.offsets[member + 1], codes, stride, block.offsets[member])
            member -= 1
        start, previous = column.start[group], group
        for index in range(len(some)):
            place = np.uint64(start + offsets[index])
            count = counts[index]
            hits[index, count] = place
            counts[index] = count + ((uncovered[place] != 0) | (is_wide & (offsets[index] >= 0)))


@step
def _add_member(later: Array, codes: Array, stride: int, offsets: Array) -> None:
    for index in range(len(offsets)):
        is_free = np.int32(later[index] | codes[index]) >> 31
        offsets[index] = later[index] + codes[index] * stride | is_free


@step
def _count_gains(uncovered: Array, hits: Array, gains: Array) -> None:
    for value in range(len(gains)):
        gains[value] = 0
    for octet in range(len(gains) >> 3):
        own = uncovered[octet:]
        for first in range(0, len(hits), 255):
            total = np.uint64(0)
            for place in hits[first : first + 255]:
                total += SPREAD[own[place]]
            for bit in range(8):
                gains[8 * octet + bit] += wide(total >> np.uint64(8 * bit) & np.uint64(255))


@step
def _drop_refused(block: Block, row: int) -> None:
    for value in range(len(block.allowing)):
        block.gains[value] *= wide(block.allowing[value, row >> 6]) >> (row & 63) & 1


@step
def _take_best(
    space: FlatSpace, walk: Walk, column: Column, block: Block, cells: Array, witness: Array
) -> None:
    """Among the values that gain most and that the row allows, takes the least used."""
    gains, uses, parameter = block.gains, block.uses, column.groups[0, -1:]
    while True:
        best = 0
        for value in range(1, len(uses)):
            if gains[value] > gains[best] or (
                gains[value] == gains[best] and uses[value] < uses[best]
            ):
                best = value
        if not gains[best]:
            return
        column.values[0] = best
        if steer(space, walk, witness, cells, parameter, column.values):
            cells[parameter[0]] = best
            return
        gains[best] = 0


@step
def _cover(uncovered: Array, hits: Array, value: int) -> None:
    own, others = uncovered[value >> 3 :], ~(1 << (value & 7))
    for place in hits:
        own[place] &= others


@step
def _retire_groups(column: Column, cursors: Array) -> None:
    """Keeps active only the groups that have an uncovered tuple."""
    kept = 0
    for index in range(column.state[ACTIVE]):
        group = column.active[index]
        cursor, end = np.uint64(cursors[group]), np.uint64(column.start[group + 1] - 1)
        while cursor < end and not column.uncovered[cursor]:
            cursor += np.uint64(1)
        cursors[group], column.active[kept] = cursor, group
        kept += int(cursor < end)
    column.state[ACTIVE] = kept
