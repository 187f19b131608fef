"""The local search for starters: a few rows that between them meet every orbit of tuples."""

from typing import NamedTuple

import numpy as np

from citengine.jit import Array, kernel, random_below, step, wide

# The entries of `Starters.state`.
MISSING, LEAST, _STAMP, _SWEEP = range(4)

_SWEEPS_TO_FADE = 30
_TIE_BREAKS = 64


class Orbits(NamedTuple):
    """`of[tuple]` is its orbit. `groups[column]` are those that have this column, and
    `strides[column]` says how far apart its values put the tuples of each.
    """

    of: Array
    groups: Array
    strides: Array


class Starters(NamedTuple):
    """`tuples[row, group]` is what a row holds, and `counts[orbit]` how often the rows meet it.

    `stamps` keeps an orbit from being counted twice for one move.
    """

    rows: Array
    values: int
    tuples: Array
    counts: Array
    weights: Array
    stamps: Array
    random: Array
    state: Array


@kernel
def search(orbits: Orbits, starters: Starters, sweeps: int) -> int:
    """Gives each cell in turn its best value, until no orbit is missing. Returns the sweeps done.

    Orbits that are missing after a sweep gain weight.
    """
    state, weights = starters.state, starters.weights
    for sweep in range(sweeps):
        for row in range(len(starters.rows)):
            for column in range(starters.rows.shape[1]):
                if not state[MISSING]:
                    return sweep + 1
                _choose_again(orbits, starters, row, column)
                state[LEAST] = min(state[LEAST], state[MISSING])
        state[_SWEEP] += 1
        fades = state[_SWEEP] % _SWEEPS_TO_FADE == 0
        for orbit in range(len(weights)):
            weights[orbit] += (starters.counts[orbit] == 0) - fades * (weights[orbit] >> 2)
    return sweeps


@step
def _choose_again(orbits: Orbits, starters: Starters, row: int, column: int) -> None:
    groups, strides, tuples = orbits.groups[column], orbits.strides[column], starters.tuples[row]
    counts, state = starters.counts, starters.state
    old = new = wide(starters.rows[row, column])
    lost = most = 0
    for group in groups:
        orbit = orbits.of[tuples[group]]
        counts[orbit] -= 1
        lost += counts[orbit] == 0
        most += (counts[orbit] == 0) * starters.weights[orbit]
    most = most * _TIE_BREAKS + random_below(starters.random, wide(_TIE_BREAKS))
    for value in range(starters.values):
        if value != old:
            gain = _gain(orbits, starters, row, column, value - old) * _TIE_BREAKS
            gain += random_below(starters.random, wide(_TIE_BREAKS))
            if gain > most:
                most, new = gain, value
    for index in range(len(groups)):
        tuples[groups[index]] += (new - old) * strides[index]
        orbit = orbits.of[tuples[groups[index]]]
        lost -= counts[orbit] == 0
        counts[orbit] += 1
    starters.rows[row, column] = new
    state[MISSING] += lost


@step
def _gain(orbits: Orbits, starters: Starters, row: int, column: int, change: int) -> int:
    groups, strides, tuples = orbits.groups[column], orbits.strides[column], starters.tuples[row]
    counts, stamps, weights, gain = starters.counts, starters.stamps, starters.weights, 0
    stamp = starters.state[_STAMP] = starters.state[_STAMP] + 1
    for index in range(len(groups)):
        orbit = orbits.of[np.uint32(tuples[groups[index]] + change * strides[index])]
        gain += ((counts[orbit] == 0) & (stamps[orbit] != stamp)) * weights[orbit]
        stamps[orbit] = stamp
    return gain
