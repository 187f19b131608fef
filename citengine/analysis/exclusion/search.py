"""Looks for many exclusive tuples, in rounds.

A round takes a pool: the tuples in hand, and those that look most likely to join them. It works
out which of these fit together, and searches that graph.
"""

from random import Random

import numpy as np

from citengine.analysis.exclusion.clique import greedy_clique, largest_clique
from citengine.analysis.exclusion.values import Values, holders
from citengine.analysis.goal import Goal
from citengine.jit import Array

MOST_EXCLUSIVE = 2_500

_MOST_PAIRS = 4_000_000
_MOST_TUPLES = 500_000
_MOST_CANDIDATES = 50_000
_POOL = 600
_STEPS = 300
_ROUNDS_BEFORE_RESTART = 4


def round_work(goal: Goal, size: int) -> int:
    """What a round costs if about `size` tuples can be found, in the shrinking search's units."""
    pool = min(_pool_size(size), goal.tuples)
    candidates = min(goal.tuples, _MOST_CANDIDATES) * goal.most_members
    graph = pool * (pool + sum(goal.model.sizes)) // 4
    return 30_000 + graph + 1_500 * _steps(size, pool) + candidates * (3 + size // 128)


class ExclusionSearch:
    """`found` has tuples, as rows of values, that fit neither one another nor any of `seeds`."""

    # The set that is being improved, the values that fit each, and the rounds since it grew.
    _in_hand: Array
    _beside: Array
    _stalled: int

    def __init__(self, values: Values, seeds: Array) -> None:
        self.values, goal = values, values.goal
        most = _MOST_PAIRS if goal.most_members <= 2 else _MOST_TUPLES
        self._tuples = values.candidates(most)
        if len(seeds):
            fitting = holders(values.beside(values.of_tests(seeds)), self._tuples)
            self._tuples = self._tuples[fitting == 0]
        # These two give the same numbers in every version.
        self._chance, self._noise = Random(0), np.random.RandomState(0)
        self.found = self._tuples[:0]
        self._restart()
        self._guide: int | None = None

    def advance(self, tests: Array, size: int, weights: Array | None = None) -> None:
        """One round, for about `size` tuples. `tests` is a complete suite, or empty.

        `weights` are those that shrinking has given to the pairs of a reduced goal.
        """
        if self._guide is None or len(tests) < 0.97 * self._guide:
            self._follow(tests, weights)
        if not len(self._candidates):
            return
        if self._stalled == _ROUNDS_BEFORE_RESTART:
            self._restart()
            if weights is not None:
                self._follow(tests, weights)
        held = len(self._in_hand)
        costs = holders(self._beside, self._candidates) + 2 * self._ease
        chosen = self._cheapest(costs, max(_POOL, _pool_size(size) - held))
        pool = np.concatenate([self._in_hand, self._candidates[chosen]])
        beside = self.values.beside(pool)
        fits = beside[pool[:, 0]]
        for member in pool.T[1:]:
            fits &= beside[member]
        fits &= fits.T
        start = max(greedy_clique(fits), np.arange(held), key=len)
        enough = len(tests) or MOST_EXCLUSIVE
        clique = largest_clique(fits, start, _steps(size, len(chosen)), enough, self._chance)
        clique = clique[:MOST_EXCLUSIVE]
        self._stalled = 0 if len(clique) > held else self._stalled + 1
        self._in_hand, self._beside = pool[clique], beside[:, clique]
        self.found = max(self.found, self._in_hand, key=len)

    def _restart(self) -> None:
        self._in_hand, self._stalled = self.found[:0], 0
        self._beside = np.zeros((self.values.blank + 1, 0), np.bool_)

    def _follow(self, tests: Array, weights: Array | None) -> None:
        """No two of the tuples share a test, so most are in just one test of a small suite.

        They are also those that shrinking fails to cover with a test fewer, and so weighs most.
        """
        holds, goal = self.values.held_by(tests), self.values.goal
        if self._guide is None and len(tests) and goal.strength > 1 and not goal.relations:
            self._tuples = _without_twins(holds, self._tuples)
        ease = holders(holds, self._tuples)
        if weights is not None and (reduction := self.values.reduction):
            one, other = reduction.merged[self._tuples.T]
            _, doublings = np.frexp(weights[one, other])
            ease -= doublings
        likely = self._cheapest(ease, _MOST_TUPLES)
        self._tuples, ease = self._tuples[likely], ease[likely]
        likely = self._cheapest(ease, _MOST_CANDIDATES)
        self._candidates, self._ease = self._tuples[likely], ease[likely]
        self._guide = len(tests)

    def _cheapest(self, costs: Array, count: int) -> Array:
        """Their positions, with some luck."""
        if len(costs) <= count:
            return np.arange(len(costs))
        lucky = self._noise.random_sample(len(costs))
        lucky *= 1.5
        lucky += costs
        return np.flatnonzero(lucky < np.partition(lucky, count)[count])


def _pool_size(size: int) -> int:
    return _POOL + 2 * min(size, MOST_EXCLUSIVE)


def _steps(size: int, pool: int) -> int:
    return min(_STEPS + min(size, MOST_EXCLUSIVE), pool)


def _without_twins(holds: Array, tuples: Array) -> Array:
    """Values that are in the same tests of a complete suite imply one another, so one will do."""
    is_used = np.zeros(len(holds), np.bool_)
    is_used[tuples] = True
    firsts = {holds[value].tobytes(): value for value in np.flatnonzero(is_used)[::-1]}
    is_first = np.isin(np.arange(len(holds)), list(firsts.values()))
    kept: Array = tuples[is_first[tuples].all(axis=1)]
    return kept if len(kept) else tuples
