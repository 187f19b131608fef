"""Builds from several starting points, and keeps the smallest suite.

A construction only suggests rows. The builder keeps the cells that the constraints allow and adds
whatever is missing, so one can be cut down to mixed sizes, or cover only the largest parameters.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import log, prod
from typing import NamedTuple

import numpy as np

from citengine.analysis.bound import rows_for_two_values
from citengine.generation.build import constructions
from citengine.generation.build.builder import Builder
from citengine.generation.build.constructions import LARGEST_FIELD, prime_of
from citengine.generation.preparation import Job
from citengine.jit import Array
from citengine.model import FREE

_FIELDS = [order for order in range(2, LARGEST_FIELD + 1) if prime_of(order)]

# Other starts are tried freely while the builds so far have cost less than this.
_SPARE_WORK = 40_000_000
_SPARE_WORK_FAST = 1_200_000
# A start this far above the lower bound is not tried first.
_FIRST_CHOICE = 1.35
# Once builds are costly, a start must be whole, this much smaller than the best suite, and left
# nearly intact by the constraints.
_CLEARLY_SMALLER = 0.8
_NEARLY_ALL_FEASIBLE = 0.97

_STACKING_WORK = 20_000_000
_MOST_GAPS_PER_COLUMN = 3.2
_MOST_BLOCKS = 8


class Start(NamedTuple):
    """`make` gives an array for the largest parameters, or None if its search fails.

    A whole one has a column for every parameter that is large enough to matter.
    """

    rows: int
    is_whole: bool
    make: Callable[[], Array | None]


def smallest_build(job: Job, feasible: int) -> Array:
    """`feasible` is the number of feasible tuples."""
    starts = list(_constructions(job))
    plain = Start(0, False, lambda: np.zeros((0, 0), np.int16))
    promising = bool(starts) and starts[0].rows + len(job.kept) <= _FIRST_CHOICE * job.bound.size
    starts.insert(1 if promising else 0, plain)
    spare = _SPARE_WORK if job.options.shrinks else _SPARE_WORK_FAST
    is_loose = feasible >= _NEARLY_ALL_FEASIBLE * job.goal.combinations
    best = None
    for start in starts:
        if best is not None:
            if len(best) <= job.bound.size:
                break
            rows = start.rows + len(job.kept)
            is_safe_bet = start.is_whole and is_loose and rows < _CLEARLY_SMALLER * len(best)
            if rows >= len(best) or (spare <= 0 and not is_safe_bet):
                continue
        if (array := start.make()) is not None:
            builder = Builder(job)
            built = builder.build(_cut_to_fit(job, array))
            spare -= builder.work
            if best is None or len(built) < len(best):
                best = built
    assert best is not None
    return best


def _constructions(job: Job) -> Iterator[Start]:
    """For the goal's core, the most promising first."""
    parameters, strength = job.goal.core
    sizes = sorted((job.goal.sizes[p] for p in parameters), reverse=True)
    varying = sum(size > 1 for size in sizes)
    if not 1 < strength < varying:
        return
    if strength == 2 and sizes[0] == 2:
        rows = rows_for_two_values(varying)
        yield Start(rows, True, partial(constructions.boolean_pairwise, varying))
        return
    make_zero_sum = partial(constructions.zero_sum, sizes[: strength + 1])
    zero_sum = Start(prod(sizes[:strength]), varying == strength + 1, make_zero_sum)
    if zero_sum.is_whole:
        yield zero_sum
    typical = sum(map(log, sizes[: strength + 1])) / (strength + 1)
    orders = sorted(_FIELDS, key=lambda order: round(abs(log(order) - typical), 9))[:2]
    columns = sum(2 * size > orders[0] for size in sizes)
    for order in orders:
        if order >= strength and abs(log(order) - typical) < log(1.5):
            is_whole = constructions.orthogonal_columns(order, strength) >= columns
            yield Start(
                order**strength, is_whole, partial(constructions.orthogonal, order, strength)
            )
    in_one_block = max(strength + 1, constructions.orthogonal_columns(orders[0], strength))
    if orders[0] > 2 and columns > in_one_block:
        yield from _stackings(job, orders[0], columns)
    if not zero_sum.is_whole:
        yield zero_sum


def _stackings(job: Job, order: int, columns: int) -> Iterator[Start]:
    strength = job.goal.core[1]
    for blocks in range(2, _MOST_BLOCKS + 1):
        if (
            constructions.expected_gaps(order, strength, columns, blocks)
            <= _MOST_GAPS_PER_COLUMN * columns
        ):
            arguments = (order, strength, columns, blocks, _STACKING_WORK, job.monitor.tick)
            yield Start(
                constructions.stacked_rows(order, strength, blocks),
                True,
                partial(constructions.stacked, *arguments),
            )


def _cut_to_fit(job: Job, array: Array) -> Array:
    parameters = job.goal.order[: min(array.shape[1], len(job.goal.core[0]))]
    array = array[:, : len(parameters)]
    exists = array < np.array(job.goal.sizes)[parameters]
    wishes = np.full((len(array), job.goal.width), FREE, np.int16)
    wishes[:, parameters] = np.where(exists, array, FREE)
    return wishes.compress(exists.sum(axis=1) >= job.goal.core[1], axis=0)
