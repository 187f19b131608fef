"""Finite fields, and vectors over them."""

from functools import cache
from itertools import product
from math import isqrt
from typing import NamedTuple

import numpy as np

from citengine.jit import Array

LARGEST_FIELD = 256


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


def prime_of(order: int) -> int | None:
    """The prime of which `order` is a power, if there is one."""
    prime = next((factor for factor in range(2, isqrt(order) + 1) if order % factor == 0), order)
    return prime if pow(prime, order, order) == 0 else None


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


def all_vectors(values: int, length: int) -> Array:
    """In counting order: the last coordinate changes fastest."""
    return np.indices((values,) * length, np.int16).reshape(length, -1).T


FIELDS = [order for order in range(2, LARGEST_FIELD + 1) if prime_of(order)]


def field_for(values: int) -> int | None:
    """The smallest order with room for so many values."""
    return next((order for order in FIELDS if order >= values), None)
