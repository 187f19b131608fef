"""Arrays for many columns, from arrays for fewer."""

from itertools import count

import numpy as np

from citengine.generation.build.constructions.optimal import orthogonal
from citengine.jit import Array


def pairwise_product(order: int, factor: Array) -> Array:
    """Strength 2 for `order` copies of the factor's columns, in order² - order more rows.

    The factor covers the pairs of different columns, and equal values in two copies of one. An
    orthogonal array without its constant rows does the rest. There is one more copy, at the end,
    which is complete if the factor has a constant row for each value (Colbourn and others, 2006).
    """
    square = orthogonal(order, 2)
    varying = square[square[:, -1] != 0].repeat(factor.shape[1], axis=1)
    is_constant = (factor == factor[:, :1]).all(axis=1, keepdims=True)
    copies = np.hstack([np.tile(factor, order), np.where(is_constant, 0, factor)])
    return np.vstack([copies, varying]).astype(np.int16)


def orthogonal_power(order: int, columns: int, with_constant_rows: bool = False) -> Array:
    """Strength 2 for any number of columns, as a product of orthogonal arrays."""
    if columns <= order + (not with_constant_rows):
        return orthogonal(order, 2)[:, :columns]
    factor = orthogonal_power(order, -(-columns // order), with_constant_rows)
    return pairwise_product(order, factor)[:, :columns]


def power_rows(order: int, columns: int) -> int:
    factors = next(n for n in count(1) if (order + 1) * order ** (n - 1) >= columns)
    return factors * (order**2 - order) + order


def doubled(values: int, triples: Array, pairs: Array) -> Array:
    """Strength 3 for twice the columns, from strengths 3 and 2 (Roux; Chateauneuf and Kreher)."""
    turned = [np.hstack([pairs, (pairs + turn) % values]) for turn in range(1, values)]
    return np.vstack([np.tile(triples, 2), *turned])
