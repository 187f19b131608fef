"""A tabu search for a large set of tuples of which no two fit together."""

from random import Random

import numpy as np

from citengine.jit import Array

_INSIDE = 2**30
_TENURE = 7
_STEPS_PER_KICK = 100


def largest_clique(fits: Array, start: Array, steps: int, enough: int, chance: Random) -> Array:
    """Positions of which no two are flagged in the symmetric `fits`, as the first `start` are.

    It gives the last of the largest that it met, so that the next search starts somewhere new.
    """
    # For each tuple, the members that it fits with, and so would push out.
    clashes = fits[start].sum(axis=0, dtype=np.int16)
    inside = np.isin(np.arange(len(fits)), start)
    barred_until = inside * np.int32(_INSIDE)
    best, size = inside.copy(), len(start)
    most = size
    for step in range(steps):
        if most >= enough or size == len(fits):
            break
        costs = np.where(barred_until > step, np.int16(len(fits)), clashes)
        is_kick = step % _STEPS_PER_KICK == _STEPS_PER_KICK - 1
        options = (costs <= min(costs.min() + 2 * is_kick, len(fits) - 1)).nonzero()[0]
        if not len(options):
            continue
        new = options[int(chance.random() * len(options))]
        for old in (fits[new] & inside).nonzero()[0].tolist():
            inside[old], barred_until[old] = False, step + 2 + int(chance.random() * _TENURE)
            clashes -= fits[old]
            size -= 1
        inside[new], barred_until[new] = True, _INSIDE
        clashes += fits[new]
        size += 1
        if size >= most:
            best, most = inside.copy(), size
    return np.flatnonzero(best)


def greedy_clique(fits: Array) -> Array:
    """Takes the tuple that fits with the fewest of those that are left, until none is."""
    left, chosen = np.ones(len(fits), np.bool_), []
    degrees = fits.sum(axis=0, dtype=np.int16)
    while left.any():
        chosen.append(new := int(np.where(left, degrees, np.int16(len(fits) + 1)).argmin()))
        gone = fits[new] & left
        degrees -= fits[gone].sum(axis=0, dtype=np.int16)
        left &= ~gone
    return np.array(chosen, np.intp)
