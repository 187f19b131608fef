"""Works out the pair matrix."""

from dataclasses import replace
from itertools import accumulate, pairwise
from math import comb

import numpy as np

from citengine import limits
from citengine.analysis.counting import TupleCounter
from citengine.analysis.coverage.matrix import PairMatrix
from citengine.analysis.goal import Goal
from citengine.analysis.groups import EveryGroup
from citengine.analysis.parts import NONE, negative_holders
from citengine.errors import LimitError
from citengine.jit import Array
from citengine.model import FREE, Model
from citengine.options import NegativeTests

_FIRST_SLICE, _SLICE_CELLS = 128, 200_000


def pair_matrix(
    model: Model, tests: Array, seeds: Array, negative_tests: NegativeTests
) -> PairMatrix:
    """`tests` and `seeds` hold the codes of valid tests, which may be partial."""
    if model.relations:
        model = replace(model, relations=())
    goal = Goal(model, 2, negative_tests)
    width, starts = goal.width, tuple(accumulate(goal.sizes, initial=0))
    if len(model.concrete) < 2:
        raise LimitError(f"A model with one parameter{' to cover' * (width > 1)} has no pairs.")
    if starts[-1] > limits.MATRIX_VALUES:
        raise LimitError(
            f"The model has {starts[-1]:,} values, and the pair matrix has room for "
            f"{limits.MATRIX_VALUES:,}."
        )
    if comb(width, 2) * len(tests) > limits.MATRIX_STEPS:
        raise LimitError(
            f"With {width:,} parameters, the pair matrix has room for "
            f"{limits.MATRIX_STEPS // comb(width, 2):,} tests, and the suite has {len(tests):,}."
        )
    feasible = _feasible_pairs(goal, starts)
    first, first_seed = (_first_covering(goal, c, starts, feasible) for c in (tests, seeds))
    return PairMatrix(starts, feasible, first, first_seed)


def _feasible_pairs(goal: Goal, starts: tuple[int, ...]) -> Array:
    """With no tests, the missing tuples are the feasible ones."""
    model, nothing = goal.model, np.zeros((0, goal.width), np.int16)
    pairs, singles = TupleCounter(goal, nothing), TupleCounter(Goal(model, 1), nothing)
    # A value that occurs only beside a negative one is infeasible alone, but not in a pair.
    possible = np.full(starts[-1], bool(model.negative_cells))
    for parameter in model.concrete:
        possible[starts[parameter] + singles.missing_in(np.array([parameter], np.int32))] = True
    owner = np.repeat(np.arange(goal.width), goal.sizes)
    possible &= np.isin(owner, model.concrete)
    feasible = np.outer(possible, possible) & (owner[:, None] < owner)
    sizes = np.bincount(owner[possible], minlength=goal.width)
    every_pair = EveryGroup(model, 2, goal.order).batches(pairs.batch_size)
    for counts in pairs.counts(batches=every_pair):
        for group in counts.groups[counts.feasible < sizes[counts.groups].prod(axis=1)]:
            block = feasible[tuple(slice(starts[p], starts[p + 1]) for p in group)]
            block[:] = False
            block[tuple(pairs.missing_in(group).T)] = True
    return np.asarray(feasible | feasible.T)


def _first_covering(goal: Goal, tests: Array, starts: tuple[int, ...], feasible: Array) -> Array:
    stated = np.where(tests < goal.sizes, tests, FREE)
    if not goal.model.negative_cells:
        return _first_tests(stated, starts, feasible)
    negative = np.zeros(starts[-1], np.bool_)
    negative[[starts[parameter] + code for parameter, code in goal.model.negative_cells]] = True
    has_negative = negative[:, None] | negative
    unmasked = np.where((negative_holders(goal, tests) == NONE)[:, None], stated, FREE)
    return np.where(
        has_negative,
        _first_tests(stated, starts, feasible & has_negative),
        _first_tests(unmasked, starts, feasible & ~has_negative),
    )


def _first_tests(tests: Array, starts: tuple[int, ...], feasible: Array) -> Array:
    """Reads the tests in slices, and leaves two parameters alone once their pairs are covered."""
    values, never = starts[-1], len(tests) + 1
    kind = np.min_scalar_type(never)
    first, numbers = np.zeros((values, values), kind), np.arange(1, never, dtype=kind)
    offsets = np.array(starts[:-1], np.int32)
    # A free cell lands in a spare row or column.
    columns = np.ascontiguousarray(np.where(tests == FREE, values, tests + offsets).T)
    for parameter, (start, end) in enumerate(pairwise(starts[:-1])):
        earliest = np.full((end - start + 1, values + 1), never, kind)
        found = earliest[:-1, :-1]
        rows = (np.minimum(columns[parameter], end) - start).astype(np.intp) * (values + 1)
        partners, done = np.arange(parameter + 1, len(offsets)), 0
        while len(partners) and done < len(tests):
            part = slice(done, done + max(_FIRST_SLICE, min(done, _SLICE_CELLS // len(partners))))
            places = columns[partners, part] + rows[part]
            np.minimum.at(earliest.ravel(), places.ravel(), np.tile(numbers[part], len(partners)))
            waiting = (feasible[start:end] & (found == never)).any(axis=0)
            partners, done = partners[np.logical_or.reduceat(waiting, offsets)[partners]], part.stop
        first[start:end] = np.where((found == never) | ~feasible[start:end], 0, found)
    return np.array(first + first.T)
