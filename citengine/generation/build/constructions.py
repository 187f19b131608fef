"""Covering arrays that algebra gives outright. Each has a row per test and a column per factor."""

from collections.abc import Callable
from itertools import combinations, islice
from math import comb

import numpy as np

from citengine.analysis.bound import rows_for_two_values
from citengine.generation.build.fields import Field, field
from citengine.jit import Array

_CANDIDATES = 64


def boolean_pairwise(columns: int) -> Array:
    """The smallest there is: a row of zeros, under which each column is half ones."""
    rows = rows_for_two_values(columns)
    array = np.zeros((rows, columns), np.int16)
    halves = combinations(range(1, rows), (rows + 1) // 2)
    for column, ones in enumerate(islice(halves, columns)):
        array[ones, column] = 1
    return array


def zero_sum(sizes: list[int]) -> Array:
    """Every combination of all but the last column, which is the smallest and holds their sum."""
    free = np.indices(sizes[:-1], np.int16).reshape(len(sizes) - 1, -1).T
    return np.column_stack([free, (free.sum(axis=1) % sizes[-1]).astype(np.int16)])


def orthogonal_columns(order: int, strength: int) -> int:
    return order + 1 + (strength == 3 and order % 2 == 0)


def orthogonal(order: int, strength: int) -> Array:
    """Bush's orthogonal array: each row is a polynomial over a field, evaluated everywhere."""
    numbers = field(order)
    powers = np.ones((order, strength), np.uint8)
    for power in range(1, strength):
        powers[:, power] = numbers.times[powers[:, power - 1], np.arange(order)]
    coefficients = np.eye(strength, dtype=np.uint8)[::-1]
    vectors = np.concatenate([powers, coefficients])[: orthogonal_columns(order, strength)]
    return numbers.dot(_all_vectors(order, strength), vectors).astype(np.int16)


def stacked_rows(order: int, strength: int, blocks: int) -> int:
    return int(blocks * (order**strength - order) + order)


def stacked(
    order: int, strength: int, columns: int, blocks: int, work: int, tick: Callable[[], None]
) -> Array | None:
    """Linear blocks, such that every group of columns is independent in at least one of them.

    This is a covering perfect hash family. It is found by redrawing one column at a time, and
    None is returned if so much work finds none.
    """
    numbers = field(order)
    cost = comb(columns - 1, strength - 1) * blocks * strength * _CANDIDATES // 8 + 50_000
    if cost * columns > work:
        return None
    stems = np.array(list(combinations(range(columns - 1), strength - 1)))
    # The legacy generator's stream is frozen across numpy's releases, so suites repeat.
    random = np.random.RandomState(0)
    vectors = _random_vectors(random, order, (blocks, columns, strength))
    settled = column = 0
    while settled < columns:
        if (work := work - cost) < 0:
            return None
        tick()
        others = np.delete(vectors, column, axis=1)
        normals = [numbers.normals(block[stems]) for block in others]
        settled = settled + 1 if _redraw(numbers, random, vectors[:, column], normals) else 0
        column = (column + 1) % columns
    # Every vector starts with 1, so the rows that are constant are the same in every block.
    inputs = _all_vectors(order, strength)
    varying = inputs[inputs[:, 1:].any(axis=1)]
    parts = [numbers.dot(varying if i else inputs, block) for i, block in enumerate(vectors)]
    return np.concatenate(parts).astype(np.int16)


def expected_gaps(order: int, strength: int, columns: int, blocks: int) -> float:
    """How many groups of columns random blocks would leave dependent in all of them."""
    independent = np.prod([1 - order**-power for power in range(1, strength)])
    return float(comb(columns, strength) * (1 - independent) ** blocks)


def _redraw(
    numbers: Field, random: np.random.RandomState, own: Array, normals: list[Array]
) -> bool:
    """Improves one column's vector in each block. Says whether it now leaves no gap."""
    dependent = np.array([numbers.dot(own[[b]], n)[0] == 0 for b, n in enumerate(normals)])
    for block in range(len(own)):
        if not dependent.all(axis=0).any():
            break
        relying = np.delete(dependent, block, axis=0).all(axis=0)
        shape = (_CANDIDATES * len(own) * 4, own.shape[1])
        drawn = np.concatenate([_random_vectors(random, len(numbers.plus), shape), own[[block]]])
        gaps = (numbers.dot(drawn, normals[block][relying]) == 0).sum(axis=1)
        own[block] = drawn[gaps.argmin()]
        dependent[block] = numbers.dot(own[[block]], normals[block])[0] == 0
    return not dependent.all(axis=0).any()


def _random_vectors(random: np.random.RandomState, order: int, shape: tuple[int, ...]) -> Array:
    vectors = random.randint(order, size=shape, dtype=np.uint8)
    vectors[..., 0] = 1
    return vectors


def _all_vectors(values: int, length: int) -> Array:
    return np.indices((values,) * length, np.int16).reshape(length, -1).T
