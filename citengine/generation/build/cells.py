"""The kernels that set cells one at a time, wherever the constraints allow."""

from collections.abc import Sequence

import numpy as np

from citengine.generation.build.growth import SLICE_WORK, Rows
from citengine.jit import Array, kernel, random_below, wide
from citengine.model import FREE
from citengine.space.walk import WORK, FlatSpace, Walk, steer

# A row that refuses so many values keeps its witness's.
_OFFERS = 3


@kernel
def adopt(space: FlatSpace, walk: Walk, rows: Rows, wishes: Array, order: Array, first: int) -> int:
    """Gives the last rows the cells of `wishes` that they allow. Returns the next row to do."""
    walk.clock[WORK] = 0
    for index in range(first, len(wishes)):
        if walk.clock[WORK] > SLICE_WORK:
            return index
        row = rows.used[0] - len(wishes) + index
        for position in range(len(order)):
            parameter = order[position]
            wish = wishes[index, parameter : parameter + 1]
            member = order[position : position + 1]
            if wish[0] != FREE and steer(
                space, walk, rows.witnesses[row], rows.cells[row], member, wish
            ):
                rows.cells[row, parameter] = wish[0]
    return len(wishes)


def fill_column(
    space: FlatSpace, walk: Walk, rows: Rows, parameter: int, weights: Sequence[int] = ()
) -> None:
    """Fills one parameter's free cells, so that its values occur evenly, or by their weights."""
    codes, size = rows.cells[: rows.used[0], parameter], space.sizes[parameter]
    if FREE in codes:
        uses = np.bincount(codes[codes != FREE], minlength=size) + 1
        shares = np.array(weights, np.int64) if weights else np.ones(size, np.int64)
        member, choice = np.array([parameter], np.int32), np.zeros(1, np.int16)
        _spread(space, walk, rows, member, uses, shares, choice)


@kernel
def _spread(
    space: FlatSpace,
    walk: Walk,
    rows: Rows,
    member: Array,
    uses: Array,
    weights: Array,
    choice: Array,
) -> None:
    """Offers each free cell the value least often offered so far, for its weight."""
    parameter, size = member[0], len(uses)
    for row in range(rows.used[0]):
        cells, witness = rows.cells[row], rows.witnesses[row]
        if cells[parameter] != FREE:
            continue
        for _ in range(_OFFERS):
            best = value = random_below(walk.random, wide(size))
            for _ in range(size - 1):
                value = 0 if value + 1 == size else value + 1
                if uses[value] * weights[best] < uses[best] * weights[value]:
                    best = value
            choice[0] = best
            uses[best] += 1
            if steer(space, walk, witness, cells, member, choice):
                break
        cells[parameter] = witness[parameter]
