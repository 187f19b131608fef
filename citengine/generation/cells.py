"""The kernels that set cells one at a time, wherever the constraints allow."""

import numpy as np

from citengine.generation.growth import SLICE_WORK, Rows
from citengine.jit import Array, kernel, random_below
from citengine.model import FREE
from citengine.space.walk import WORK, FlatSpace, Walk, steer


@kernel
def adopt(space: FlatSpace, walk: Walk, rows: Rows, wishes: Array, order: Array, first: int) -> int:
    """Gives the last rows the cells of `wishes` that they allow. Returns the next row to do."""
    walk.clock[WORK] = 0
    for index in range(first, len(wishes)):
        if walk.clock[WORK] > SLICE_WORK:
            return index
        row = rows.count[0] - len(wishes) + index
        for position in range(len(order)):
            parameter = order[position]
            wish = wishes[index, parameter : parameter + 1]
            member = order[position : position + 1]
            if wish[0] != FREE and steer(
                space, walk, rows.witnesses[row], rows.cells[row], member, wish
            ):
                rows.cells[row, parameter] = wish[0]
    return len(wishes)


@kernel
def spread(
    space: FlatSpace, walk: Walk, rows: Rows, member: Array, uses: Array, scratch: Array
) -> None:
    """Fills one parameter's free cells, each with the least used value that its row allows."""
    parameter, size = member[0], len(uses)
    choice, refused = scratch[:1], scratch[1:]
    for row in range(rows.count[0]):
        cells = rows.cells[row]
        if cells[parameter] != FREE:
            continue
        for value in range(size):
            refused[value] = 0
        while cells[parameter] == FREE:
            best, value = -1, random_below(walk.random, np.int64(size))
            for _ in range(size):
                value = 0 if value + 1 == size else value + 1
                if not refused[value] and (best < 0 or uses[value] < uses[best]):
                    best = value
            choice[0], refused[best] = best, 1
            if steer(space, walk, rows.witnesses[row], cells, member, choice):
                cells[parameter] = best
                uses[best] += 1
