"""Arrays that are all the images of a few starter rows under a symmetry.

Which symmetry suits a case cannot be foreseen, so they compete. Work goes to those that have had
little, or have come close.
"""

from collections.abc import Iterable
from functools import cache, cached_property
from math import comb

import numpy as np

from citengine.generation.build.constructions import starter_search
from citengine.generation.build.constructions.budget import Budget
from citengine.generation.build.constructions.starter_search import LEAST, MISSING, Orbits, Starters
from citengine.generation.build.constructions.subsets import Subsets, subsets
from citengine.generation.build.constructions.symmetries import Symmetry
from citengine.jit import Array, random_state

# Each symmetry has a table of 4 bytes for each tuple.
_MOST_TUPLES = 700_000
_TURN = 100_000
_FEWEST_SWEEPS = 4
# No symmetry saves more than this, against a good search without one.
_LEAST_SHARE = 0.68


class _Attempt:
    """The search under one symmetry, for as many starters as make fewer rows than the best."""

    def __init__(self, symmetry: Symmetry, groups: Subsets, random: np.random.RandomState) -> None:
        self.symmetry, self.groups, self.random = symmetry, groups, random
        self.starters: Starters | None = None
        self.count = self.spent = 0

    def aim_below(self, rows: int) -> bool:
        """Says whether there is any hope of the size that it now aims at."""
        count = (rows - 1 - len(self.symmetry.given)) // self.symmetry.order
        if count != self.count:
            self.count, self.spent = count, 0
        aim = len(self.symmetry.given) + count * self.symmetry.order
        per_group = self.symmetry.values ** self.groups.members.shape[1]
        return bool(count > 0 and aim >= max(_LEAST_SHARE * rows, per_group))

    @property
    def turn(self) -> tuple[int, int]:
        """The lowest goes next. At first that is the largest symmetry, which is the cheapest."""
        least = int(self.starters.state[LEAST]) if self.starters else 0
        return self.spent * (least + 1) ** 2, -self.symmetry.order

    def advance(self, budget: Budget) -> Array | None:
        """The array, if it is found now."""
        if self.starters is None:
            budget.spend(len(self._orbits.of) + self.groups.members.size * self.symmetry.period)
        if self.starters is None or len(self.starters.rows) != self.count:
            self.starters = self._opening()
        rows, values = self.starters.rows, self.starters.values
        sweep = rows.size * (self.groups.holding.shape[1] * (values + 1) + 8 * values) // 5
        work = sweep * starter_search.search(
            self._orbits, self.starters, max(_FEWEST_SWEEPS, _TURN // sweep)
        )
        self.spent += work
        budget.spend(work + _TURN // 10)
        return None if self.starters.state[MISSING] else self.symmetry.develop(rows)

    @cached_property
    def _orbits(self) -> Orbits:
        return self.symmetry.orbits(self.groups)

    def _opening(self) -> Starters:
        """Goes on from the starters so far, if there are any."""
        values, given = self.symmetry.values, self.symmetry.given
        if self.starters:
            rows = self.starters.rows[: self.count]
        else:
            rows = self.random.randint(values, size=(self.count, given.shape[1]), dtype=np.int16)
        members = self.groups.members
        tuples = np.tile(np.arange(len(members), dtype=np.uint32), (len(rows) + len(given), 1))
        for member in members.T:
            tuples = tuples * values + np.concatenate([rows, given]).astype(np.uint32)[:, member]
        orbits = self._orbits.of
        counts = np.bincount(orbits[tuples].ravel(), minlength=orbits.max() + 1).astype(np.int32)
        missing = (counts == 0).sum()
        return Starters(
            rows=rows,
            values=values,
            tuples=np.ascontiguousarray(tuples[: len(rows)]),
            counts=counts,
            weights=np.ones(len(counts), np.int32),
            stamps=np.zeros(len(counts), np.int64),
            random=random_state(self.random.randint(2**30)),
            state=np.array([missing, missing, 0, 0]),
        )


def developed(
    strength: int, symmetries: Iterable[Symmetry], below: int, budget: Budget, random_seed: int
) -> Array | None:
    """The smallest complete array that is found with fewer rows than `below`."""
    random = np.random.RandomState(random_state(random_seed).view("<u4"))
    groups, attempts, best = cache(subsets), [], None
    for symmetry in symmetries:
        if comb(symmetry.columns, strength) * symmetry.values**strength <= _MOST_TUPLES:
            attempts.append(_Attempt(symmetry, groups(symmetry.columns, strength), random))
    while budget:
        hopeful = [each for each in attempts if each.aim_below(below)]
        if not hopeful:
            break
        found = None
        while found is None and budget:
            found = min(hopeful, key=lambda each: each.turn).advance(budget)
        if found is not None:
            best, below = found, len(found)
    return best
