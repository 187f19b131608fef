"""The Nordstrom-Robinson code, as an array for a few two-valued columns at a high strength."""

import numpy as np

from citengine.generation.build.constructions.fields import all_vectors
from citengine.jit import Array

_LENGTH, _STRENGTH = 16, 7


def shortened_columns(strength: int) -> int:
    return _LENGTH - (_STRENGTH - strength) if strength <= _STRENGTH else 0


def nordstrom_robinson(strength: int) -> Array:
    """Twice as many rows as a group has tuples.

    The code is the extended Hamming code modulo 4, in Gray's code. It has strength 7. The words
    that start with 0 have strength 6 in the other columns, and so on.
    """
    # x³ + 2x² + x + 3 divides x⁷ - 1 modulo 4.
    shifts = np.array([np.roll([3, 1, 2, 1, 0, 0, 0], by) for by in range(4)])
    digits = all_vectors(4, 4) @ np.column_stack([shifts, -shifts.sum(axis=1)]) % 4
    words = np.hstack([digits // 2, (digits + 1) // 2 % 2]).astype(np.int16)
    cut = _STRENGTH - strength
    return words[~words[:, :cut].any(axis=1), cut:]
