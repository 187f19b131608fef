"""Finite fields, as tables."""

from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from citengine.jit import Array

LARGEST_FIELD = 256


class Field(NamedTuple):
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
def field(order: int) -> Field:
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
            return Field(plus.astype(np.uint8), times.astype(np.uint8))
    raise AssertionError("every degree has an irreducible polynomial")
