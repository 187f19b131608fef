"""Builds from several starting points, and keeps the smallest suite.

A construction only suggests rows. The builder keeps the cells that the constraints allow and adds
whatever is missing, so one can be cut down to mixed sizes, or cover only the largest parameters.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import comb, log, prod
from typing import NamedTuple

import numpy as np

from citengine.analysis.bound import rows_for_two_values
from citengine.generation.build.builder import Builder
from citengine.generation.build.constructions import codes, optimal
from citengine.generation.build.constructions.budget import Budget
from citengine.generation.build.constructions.fields import FIELDS
from citengine.generation.build.constructions.hash_families import HashFamilies
from citengine.generation.build.constructions.products import orthogonal_power, power_rows
from citengine.generation.preparation import Job
from citengine.jit import Array
from citengine.model import FREE

# Other starts are tried freely while the builds so far have cost less than this.
_SPARE_WORK = 100_000_000
_SPARE_WORK_FAST = 1_200_000
# A start this far above the lower bound is not tried first.
_FIRST_CHOICE = 1.35
_INTACT_GROUP = 0.85
# With no start, the builder needs at least this many rows for each tuple of a group of equal
# parameters, times the logarithm of the groups that a parameter is in.
_PLAIN_ROWS = 0.52
# Once builds are costly, a start must be whole, this much smaller than the best suite, and left
# nearly intact by the constraints.
_CLEARLY_SMALLER = 0.8
_NEARLY_ALL_FEASIBLE = 0.97

_LEAST_HASHING_WORK = 1_000_000


class Suggestion(NamedTuple):
    """A complete one is known to cover every group of its columns."""

    array: Array
    is_complete: bool = True


class Start(NamedTuple):
    """`make` gives an array for the largest parameters.

    A whole one has a column for every parameter that is large enough to matter.
    """

    rows: int
    is_whole: bool
    make: Callable[[], Suggestion]


def smallest_build(job: Job, feasible: int) -> Array:
    """`feasible` is the number of feasible tuples."""
    starts = list(_constructions(job))
    plain = Start(0, False, lambda: Suggestion(np.zeros((0, 0), np.int16), False))
    first = next((start for start in starts if _beats_plain(job, start)), None)
    if starts and _is_near_bound(job, starts[0]):
        first = starts[0]
    starts = [*([first] if first else []), plain, *(each for each in starts if each is not first)]
    spare = _SPARE_WORK if job.options.shrinks else _SPARE_WORK_FAST
    best = None
    for start in starts:
        if best is not None:
            if len(best) <= job.bound.size:
                break
            rows = start.rows + len(job.kept)
            is_safe_bet = start.is_whole and rows < _CLEARLY_SMALLER * len(best)
            if rows >= len(best) or (spare <= 0 and not (is_safe_bet and _is_loose(job, feasible))):
                continue
        built, work = _build(job, start.make())
        spare -= work
        if best is None or len(built) < len(best):
            best = built
    assert best is not None
    return best


def _is_loose(job: Job, feasible: int) -> bool:
    """Whether the constraints leave a construction nearly intact."""
    return feasible >= _NEARLY_ALL_FEASIBLE * job.goal.combinations


def cut_to_fit(job: Job, array: Array) -> Array:
    parameters = job.goal.order[: min(array.shape[1], len(job.goal.core[0]))]
    array = array[:, : len(parameters)]
    exists = array < np.array(job.goal.sizes)[parameters]
    wishes = np.full((len(array), job.goal.width), FREE, np.int16)
    wishes[:, parameters] = np.where(exists, array, FREE)
    return wishes.compress(exists.sum(axis=1) >= job.goal.core[1], axis=0)


def _build(job: Job, suggestion: Suggestion) -> tuple[Array, int]:
    """Also gives the work that a build takes."""
    wishes = cut_to_fit(job, suggestion.array)
    if suggestion.is_complete and _is_uniform(job):
        fits_exactly = wishes.min() != FREE and wishes.max() + 1 == job.goal.sizes[0]
        if fits_exactly:
            return wishes, job.goal.tuples
    builder = Builder(job)
    return builder.build(wishes), builder.work


def _is_uniform(job: Job) -> bool:
    """Whether the job asks for a covering array, and nothing else."""
    goal = job.goal
    is_bare = not (goal.space.components or goal.relations or goal.has_absent or len(job.kept))
    return is_bare and len(goal.layers) == 1 and len(set(goal.sizes)) == 1


def _is_near_bound(job: Job, start: Start) -> bool:
    """The builder alone does better where the constraints rule out much of the largest group, and
    at higher strengths where the sizes fall steeply.
    """
    parameters, strength = job.goal.core
    sizes = sorted((job.goal.sizes[p] for p in parameters), reverse=True)
    is_steep = strength > 2 and any(1 < size < sizes[0] / 2 for size in sizes[strength + 1 :][:1])
    is_intact = job.bound.size >= _INTACT_GROUP * job.goal.largest_group
    is_near = start.rows + len(job.kept) <= _FIRST_CHOICE * job.bound.size
    return is_near and is_intact and not is_steep


def _beats_plain(job: Job, start: Start) -> bool:
    goal = job.goal
    if not (start.is_whole and _is_uniform(job)):
        return False
    groups = comb(goal.width - 1, goal.strength - 1)
    return start.rows <= _PLAIN_ROWS * goal.largest_group * log(groups)


def _constructions(job: Job) -> Iterator[Start]:
    """For the goal's core, the most promising first."""
    parameters, strength = job.goal.core
    sizes = sorted((job.goal.sizes[p] for p in parameters), reverse=True)
    varying = sum(size > 1 for size in sizes)
    if not 1 < strength < varying:
        return
    if strength == 2 and sizes[0] == 2:
        yield _start(rows_for_two_values(varying), True, optimal.boolean_pairwise, varying)
        return
    is_whole = varying == strength + 1
    zero_sum = _start(prod(sizes[:strength]), is_whole, optimal.zero_sum, sizes[: strength + 1])
    if zero_sum.is_whole:
        yield zero_sum
    typical = sum(map(log, sizes[: strength + 1])) / (strength + 1)
    orders = sorted(FIELDS, key=lambda order: round(abs(log(order) - typical), 9))[:2]
    columns = sum(2 * size > orders[0] for size in sizes)
    for order in orders:
        if order >= strength and abs(log(order) - typical) < log(1.5):
            is_whole = optimal.orthogonal_columns(order, strength) >= columns
            yield _start(order**strength, is_whole, optimal.orthogonal, order, strength)
    if columns > max(strength + 1, optimal.orthogonal_columns(orders[0], strength)):
        yield from _wide_constructions(job, orders[0], columns)
    if not zero_sum.is_whole:
        yield zero_sum


def _wide_constructions(job: Job, order: int, columns: int) -> Iterator[Start]:
    """For more columns than an orthogonal array has."""
    strength = job.goal.core[1]
    if order == 2:
        if strength > 2 and columns <= codes.shortened_columns(strength):
            yield _start(2 ** (strength + 1), True, codes.nordstrom_robinson, strength)
    elif strength == 2:
        yield _start(power_rows(order, columns), True, orthogonal_power, order, columns)
    elif (families := HashFamilies(order, strength, columns, job.options.random_seed)).easy_blocks:
        yield Start(families.rows(families.easy_blocks), True, partial(_hash_family, job, families))


def _start(rows: int, is_whole: bool, construct: Callable[..., Array], *arguments: object) -> Start:
    return Start(rows, is_whole, lambda: Suggestion(construct(*arguments)))


def _hash_family(job: Job, families: HashFamilies) -> Suggestion:
    def may_go_on() -> bool:
        job.monitor.tick()
        return True

    blocks = families.quick(Budget(_LEAST_HASHING_WORK + job.goal.tuples // 2, may_go_on))
    return Suggestion(blocks.array(), blocks.is_complete)
