"""Covering arrays that algebra gives outright. Each has a row per test and a column per factor."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, islice, product
from math import comb
from typing import NamedTuple

import numpy as np

from citengine.analysis.bound import rows_for_two_values
from citengine.jit import Array

LARGEST_FIELD = 256
_CANDIDATES = 64


class FiniteField(NamedTuple):
    """Elements are 0 to order - 1: polynomials over a prime, with the digits as coefficients."""

    plus: Array
    times: Array

    def dot(self, left: Array, right: Array) -> Array:
        """The matrix of products of each vector in `left` with each vector in `right`."""
        total = np.zeros((len(left), len(right)), np.uint8)
        for axis in range(left.shape[1]):
            terms = self.times[left[:, axis]][:, right[:, axis]]
            total = self.plus.ravel().take(total.astype(np.uint16) * len(self.plus) + terms)
        return total

    def normals(self, vectors: Array) -> Array:
        """For each n - 1 vectors of length n, one whose dot product gives their determinant."""
        count, rows, length = vectors.shape
        negative = self.plus.argmin(axis=1).astype(np.uint8)
        minors: dict[tuple[int, ...], Array] = {(): np.ones(count, np.uint8)}
        for row in range(rows):
            for axes in combinations(range(length), row + 1):
                total = np.zeros(count, np.uint8)
                for place, axis in enumerate(axes):
                    rest = minors[axes[:place] + axes[place + 1 :]]
                    term = self.times[vectors[:, row, axis], rest]
                    total = self.plus[total, negative[term] if place % 2 else term]
                minors[axes] = total
        others = [minors[(*range(axis), *range(axis + 1, length))] for axis in range(length)]
        return np.stack([negative[m] if axis % 2 else m for axis, m in enumerate(others)], axis=1)


def prime_of(order: int) -> int | None:
    """The prime of which `order` is a power, if there is one."""
    prime = next(factor for factor in range(2, order + 1) if order % factor == 0)
    return prime if prime**order % order == 0 else None


@cache
def finite_field(order: int) -> FiniteField:
    prime = prime_of(order)
    assert prime
    weights = np.array([prime**power for power in range(8) if prime**power < order])
    digits = np.arange(order)[:, None] // weights % prime
    plus = (digits[:, None] + digits[None, :]) % prime @ weights
    # Try each rule for reducing x^degree until no product of non-zero elements is zero.
    for rule in product(range(prime), repeat=len(weights)):
        shifted, total = digits, np.zeros((order, order, len(weights)), np.int64)
        for power in range(len(weights)):
            total += shifted[:, None, :] * digits[None, :, power, None]
            shifted = (np.pad(shifted[:, :-1], ((0, 0), (1, 0))) + shifted[:, -1:] * rule) % prime
        times = total % prime @ weights
        if times[1:, 1:].all():
            return FiniteField(plus.astype(np.uint8), times.astype(np.uint8))
    raise AssertionError("every degree has an irreducible polynomial")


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
    numbers = finite_field(order)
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
    numbers: FiniteField, random: np.random.RandomState, own: Array, normals: list[Array]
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
