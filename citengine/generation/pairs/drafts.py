"""Puts a pair into a valid test, and changes what else must change, as cheaply as it can."""

from typing import NamedTuple

import numpy as np

from citengine.jit import ONE, Array, random_below, step, trailing_zeros, wide
from citengine.space.implications import Logic, has, take_first

ENDLESS = 2**60


class Draft(NamedTuple):
    """Scratch space for one thread. `test` is the outcome, and `work[0]` counts the effort.

    `allowed` has the values that fit all that was put in, and `pending` those that have left the
    test and whose clauses are not yet checked.
    """

    test: Array
    allowed: Array
    pending: Array
    random: Array
    work: Array


def new_draft(logic: Logic, random: Array) -> Draft:
    test, allowed, pending = np.zeros((3, logic.allows.shape[1]), np.uint64)
    return Draft(test, allowed, pending, random, np.zeros(1, np.int64))


@step
def copy_set(source: Array, target: Array) -> None:
    for word in range(len(source)):
        target[word] = source[word]


@step
def force(
    logic: Logic, draft: Draft, test: Array, allowed: Array, one: int, other: int, prices: Array
) -> bool:
    """Drafts the test with both values. It takes only `allowed` ones, and never goes back on one.

    So it may fail, unless `allowed` is itself a valid test. `prices` are for leaving the test.
    """
    for word in range(len(test)):
        draft.test[word], draft.allowed[word], draft.pending[word] = test[word], allowed[word], 0
    _put(logic, draft, one)
    _put(logic, draft, other)
    looks = 0
    while True:
        gone = take_first(draft.pending)
        if gone < 0:
            break
        looks += 2
        for index in range(logic.first_clause[gone], logic.first_clause[gone + 1]):
            clause = logic.clauses[index]
            place, end = logic.start[clause], logic.start[clause + 1]
            while place < end and not has(draft.test, wide(logic.literals[place])):
                place += 1
            looks += 3 + place - logic.start[clause]
            if place == end:
                value = _cheapest(logic, draft, logic.literals[logic.start[clause] : end], prices)
                if value < 0:
                    draft.work[0] += looks >> 3
                    return False
                _put(logic, draft, value)
    draft.work[0] += looks >> 3
    return True


@step
def price_of(test: Array, staying: Array, prices: Array, limit: int, work: Array) -> int:
    """For the test's values that are not `staying`. It stops counting past the limit."""
    total = looks = 0
    for word in range(len(test)):
        gone = test[word] & ~staying[word]
        while gone:
            total += prices[np.uint64(64 * word) + trailing_zeros(gone)]
            gone &= gone - ONE
            looks += 2
        looks += 1
        if total > limit:
            break
    work[0] += 1 + (looks >> 3)
    return total


@step
def _put(logic: Logic, draft: Draft, value: int) -> None:
    allows, implies = logic.allows[value], logic.implies[value]
    test, pending, allowed = draft.test, draft.pending, draft.allowed
    for word in range(len(allows)):
        pending[word] |= test[word] & ~allows[word]
        test[word] = test[word] & allows[word] | implies[word]
        allowed[word] &= allows[word]
    draft.work[0] += 2 + (len(allows) >> 3)


@step
def _cheapest(logic: Logic, draft: Draft, values: Array, prices: Array) -> int:
    best, least, first = -1, ENDLESS, random_below(draft.random, len(values))
    for place in range(first - len(values), first):
        value = wide(values[place])
        if has(draft.allowed, value):
            price = price_of(draft.test, logic.allows[value], prices, least, draft.work)
            if price < least:
                best, least = value, price
    return best
