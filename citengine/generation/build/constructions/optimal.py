"""Arrays that are as small as any can be."""

from itertools import combinations, islice

import numpy as np

from citengine.analysis.bound import rows_for_two_values
from citengine.generation.build.constructions.fields import all_vectors, finite_field
from citengine.jit import Array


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
    numbers = finite_field(order)
    powers = np.ones((order, strength), np.uint8)
    for power in range(1, strength):
        powers[:, power] = numbers.times[powers[:, power - 1], np.arange(order)]
    coefficients = np.eye(strength, dtype=np.uint8)[::-1]
    vectors = np.concatenate([powers, coefficients])[: orthogonal_columns(order, strength)]
    return numbers.dot(all_vectors(order, strength), vectors).astype(np.int16)
