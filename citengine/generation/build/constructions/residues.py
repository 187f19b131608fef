"""Cyclotomic arrays (Colbourn), which for two values are Paley's Hadamard matrices."""

from math import log

import numpy as np

from citengine.generation.build.constructions.budget import Budget
from citengine.generation.build.constructions.fields import prime_of
from citengine.jit import Array

# The array is so symmetric that a sample of groups has nearly every kind.
_SAMPLE = 400
# Random rows cover n tuples once there are about n log n. These need at least this share of that.
_LEAST_SHARE = 0.45


def cyclotomic(
    strength: int, values: int, columns: int, below: int, budget: Budget
) -> Array | None:
    """The smallest with fewer rows than `below` that a sample shows to be complete.

    A cell is the discrete logarithm of its column less its row, modulo a prime, and then modulo
    the number of values. The rows may be repeated with each rotation of the values.
    """
    tuples = values**strength
    fewest = tuples * max(1, _LEAST_SHARE * log(tuples))
    shapes = [
        (copies * prime + values, prime, copies)
        for copies in (1, values)
        for prime in range(values + 1, below // copies, values)
        if prime >= columns and copies * prime >= fewest
    ]
    random = np.random.RandomState(0)
    groups = [random.permutation(columns)[:strength] for _ in range(_SAMPLE if shapes else 0)]
    for rows, prime, copies in sorted(shapes):
        if rows >= below or not budget:
            break
        if prime_of(prime) != prime:
            continue
        budget.spend(rows * columns + 100 * prime)
        square = _logarithms(prime)[np.arange(columns) - np.arange(prime)[:, None]]
        constant = np.arange(values).repeat(columns).reshape(values, columns)
        array = np.vstack([*((square + turn) % values for turn in range(copies)), constant])
        codes = (array[:, group] @ values ** np.arange(strength) for group in groups)
        if all(np.bincount(each, minlength=tuples).all() for each in codes):
            return array.astype(np.int16)
    return None


def _logarithms(prime: int) -> Array:
    """To the base of a primitive root. That of 0 is taken as 0."""
    for root in range(2, prime):
        powers = [1]
        while (power := powers[-1] * root % prime) != 1:
            powers.append(power)
        if len(powers) == prime - 1:
            break
    logarithms = np.zeros(prime, np.int64)
    logarithms[powers] = np.arange(prime - 1)
    return logarithms
