"""A smaller problem with the same complete suites, for constraints that imply much.

Values that imply one another become one. A pair needs no covering if every test that has some
other pair has it too (Fekete and others, 2026).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from citengine.analysis.counting import tables_for
from citengine.analysis.goal import Goal
from citengine.jit import Array
from citengine.model import FREE
from citengine.space.feasibility import feasible_pairs
from citengine.space.implications import (
    Logic,
    logic_of,
    longer_clauses,
    narrow_each,
    packed,
    unpacked,
)

# Smaller goals are quickly searched as they are.
LEAST_TUPLES = 10_000
# On average. Where parameters have more, values rarely imply one another.
MOST_VALUES_EACH = 3
# Where most parameters are in no constraint, the reduction gains little, and must cost little.
_MOST_VALUES, _MOST_VALUES_IF_LOOSE = 8_000, 2_000


@dataclass(frozen=True)
class Reduction:
    """Its values stand for the model's `originals`, and its tests are sets of them.

    `merged` has its value for each of the model's, or -1 where no valid test has that. The model's
    are numbered from `first[parameter]`. `needed` has for each value the set that it must meet. A
    value that must be in a test, and need meet no other, is paired with itself.
    """

    first: Array
    originals: Array
    merged: Array
    logic: Logic
    needed: Array

    @property
    def pair_count(self) -> int:
        """It counts a value that is paired with itself as half a pair."""
        return int(np.bitwise_count(self.needed).sum()) // 2

    @cached_property
    def pairs(self) -> Array:
        flags = np.triu(unpacked(self.needed, len(self.needed)))
        return np.ascontiguousarray(np.argwhere(flags), np.int32)

    def inward(self, tests: Array) -> Array:
        """Whole valid tests, as sets."""
        owners = np.searchsorted(self.first, self.originals, side="right") - 1
        return packed(tests[:, owners] == self.originals - self.first[owners])

    def outward(self, sets: Array) -> Array:
        holds = unpacked(sets, len(self.originals))[:, self.merged] & (self.merged >= 0)
        codes = np.arange(len(self.merged)) - np.repeat(self.first[:-1], np.diff(self.first))
        codes = np.broadcast_to(codes.astype(np.int16), holds.shape)[holds]
        return codes.reshape(len(sets), len(self.first) - 1)

    def beside(self, tuples: Array) -> Array:
        """For each tuple of its values, padded with -1, a set with all that can be in its test."""
        allowed = np.repeat(packed(np.ones((1, len(self.originals)), np.bool_)), len(tuples), 0)
        pending = np.zeros(allowed.shape[1], np.uint64)
        narrow_each(self.logic, np.ascontiguousarray(tuples, np.int32), allowed, pending)
        return allowed

    def beside_seeds(self, seeds: Array) -> Array:
        return self.beside(np.where(seeds == FREE, -1, self.merged[seeds + self.first[:-1]]))


def reduced(goal: Goal, tick: Callable[[], None], shrinks: bool = True) -> Reduction | None:
    """None unless the goal is of pairs, and like a product line's. It has no negative values."""
    if goal.strength != 2 or goal.relations or not _is_worth_reducing(goal, shrinks):
        return None
    tables = tables_for(goal, tick)
    allows, first = feasible_pairs(tables), tables.first
    tick()
    implies, is_asked = _implications(allows, first), _asked_for(goal)
    # A value that is in no pair need be in no test.
    is_asked &= (allows & is_asked).sum(axis=1) > 1
    tick()
    originals, merged = _merge(implies, is_asked)
    tick()
    among = np.ix_(originals, originals)
    needed = _needed(allows[among], implies[among], is_asked[originals])
    tick()
    if (clauses := longer_clauses(goal.space, allows)) is None:
        return None
    numbers = merged.tolist()
    own = {tuple(sorted({numbers[value] for value in clause} - {-1})) for clause in clauses}
    # Whatever rules out one value of a clause of two implies the other.
    logic = logic_of(allows[among], implies[among], sorted(c for c in own if len(c) > 2))
    return Reduction(first, originals, merged, logic, packed(needed))


def _is_worth_reducing(goal: Goal, shrinks: bool) -> bool:
    values = sum(goal.model.sizes)
    tied = sum(len(component.order) for component in goal.space.components)
    if not tied or goal.tuples < LEAST_TUPLES or values > MOST_VALUES_EACH * goal.width:
        return False
    if 2 * tied < goal.width:
        return shrinks and values <= _MOST_VALUES_IF_LOOSE
    return values <= _MOST_VALUES


def _asked_for(goal: Goal) -> Array:
    """Flags the values whose pairs are to be covered."""
    each = enumerate(goal.model.parameters)
    return np.array(
        [
            at not in goal.model.abstract and code != parameter.absent
            for at, parameter in each
            for code in range(len(parameter.values))
        ]
    )


def _implications(allows: Array, first: Array) -> Array:
    """By value and value: whether the first allows the second, and no other of its parameter."""
    choices = np.add.reduceat(allows, first[:-1], axis=1, dtype=np.int16)
    implies: Array = allows & np.repeat(choices == 1, np.diff(first), axis=1)
    return implies


def _merge(implies: Array, is_asked: Array) -> tuple[Array, Array]:
    """One of each set of equivalent values, asked for if any is. Then each value's place there."""
    order = np.argsort(~is_asked, kind="stable")
    leaders, is_alive = order[(implies & implies.T)[:, order].argmax(axis=1)], implies.diagonal()
    originals = np.unique(leaders[is_alive])
    return originals, np.where(is_alive, np.searchsorted(originals, leaders), -1)


def _needed(allows: Array, implies: Array, is_asked: Array) -> Array:
    """A pair is left out if a stronger value can take the place of one of its own."""
    wanted = allows & is_asked & is_asked[:, None]
    stronger = implies.T & is_asked & ~np.eye(len(allows), dtype=np.bool_)
    sets = packed(wanted)
    follows = np.array([np.bitwise_or.reduce(sets[each], axis=0) for each in stronger])
    needed = wanted & ~unpacked(follows, len(allows))
    needed &= needed.T
    np.fill_diagonal(needed, needed.diagonal() & (needed.sum(axis=1) == 1))
    return needed
