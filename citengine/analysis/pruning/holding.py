"""Which tests hold each thing that a suite covers."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from citengine import limits
from citengine.analysis.goal import Goal
from citengine.analysis.groups import Groups
from citengine.analysis.parts import NONE, negative_holders
from citengine.errors import LimitError, Problem
from citengine.jit import Array
from citengine.model import FREE, Value
from citengine.model.tests import GivenTest

_BATCH_CELLS = 1_000_000
# Two arrays of one length: a thing, numbered from 0, and a test that holds it.
Held = tuple[Array, Array]


def choices_among(goal: Goal, tests: Sequence[GivenTest], staying: Array) -> tuple[Array, Array]:
    """Flags the valid `tests` that must stay: those given, and any that alone holds something.

    Then a matrix for all that these lack, with a row of flags on the tests that hold each thing.
    """
    _check(goal, goal.group_count * len(tests), limits.PRUNING_STEPS, "steps")
    staying = staying.copy()
    for things, holders in _held(goal, tests):
        staying[holders[np.bincount(things)[things] == 1]] = True
    rows: dict[bytes, None] = {}
    for things, holders in _held(goal, tests):
        is_open = np.bincount(things, staying[holders])[things] == 0
        found, places = np.unique(things[is_open], return_inverse=True)
        _check(goal, (len(rows) + len(found)) * len(tests), limits.PRUNING_CELLS, "cells")
        flags = np.zeros((len(found), len(tests)), np.bool_)
        flags[places, holders[is_open]] = True
        rows.update(dict.fromkeys(map(bytes, np.packbits(flags, axis=1))))
    packed = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -(-len(tests) // 8))
    return staying, np.unpackbits(packed, axis=1, count=len(tests)).view(np.bool_)


def _check(goal: Goal, count: int, limit: int, what: str) -> None:
    if count > limit:
        message = (
            f"Choosing among these tests takes more than the limit of {limit:,} {what}. "
            "Lower the strength, or prune a part of the suite at a time."
        )
        raise LimitError(Problem(message, goal.model.source))


def _held(goal: Goal, tests: Sequence[GivenTest]) -> Iterator[Held]:
    codes = np.array([test.codes for test in tests], np.int16).reshape(-1, goal.width)
    negative = negative_holders(goal, codes)
    # Where a value is in no combination, generating gives it a test, and so that test stays.
    goals = [goal, Goal(goal.model, 1)] if goal.has_absent else [goal]
    size = max(1, _BATCH_CELLS // max(1, len(tests)))
    tuples = (_tuples(g, groups, codes, negative) for g in goals for groups in g.batches(size))
    return chain(tuples, [_members(goal, tests, negative)])


def _tuples(goal: Goal, groups: Groups, codes: Array, negative: Array) -> Held:
    sizes = np.array(goal.model.sizes, np.int64)
    places = np.zeros((len(groups), len(codes)), np.int64)
    stated = np.ones(places.shape, np.bool_)
    # A negative value masks the tuples that do not include it.
    unmasked = np.tile(negative == NONE, (len(groups), 1))
    for members in groups.T:
        cells = codes.T[members]
        places = places * sizes[members, None] + cells
        stated &= cells != FREE
        if len(goal.exempt):
            firsts = (sizes.cumsum() - sizes)[members, None]
            stated &= ~goal.exempt[groups.shape[1] - 1][firsts + cells]
        unmasked |= negative == members[:, None]
    group, test = np.nonzero(stated & unmasked)
    keys = group * goal.largest_group + places[group, test]
    return np.unique(keys, return_inverse=True)[1], test


def _members(goal: Goal, tests: Sequence[GivenTest], negative: Array) -> Held:
    """The members that a class lists, and the ends of a range, where a test tries them."""
    numbers: dict[tuple[int, Value], int] = {}
    pairs = [
        (numbers.setdefault((position, member), len(numbers)), index)
        for index, test in enumerate(tests)
        for position, member in test.members.items()
        if negative[index] in (NONE, position)
        and member in goal.model.parameters[position].members_at(test.codes[position])
    ]
    things, holders = np.array(pairs, np.int64).reshape(-1, 2).T
    return things, holders
