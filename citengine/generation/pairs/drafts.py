"""Puts a pair into a valid test, and changes what else must change, as cheaply as it can."""

from typing import NamedTuple

import numpy as np

from citengine.jit import ONE, Array, random_below, step, trailing_zeros, wide
from citengine.space.implications import Rules, has, take_first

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


def new_draft(rules: Rules, random: Array) -> Draft:
    test, allowed, pending = np.zeros((3, rules.allows.shape[1]), np.uint64)
    return Draft(test, allowed, pending, random, np.zeros(1, np.int64))


@step
def copy_set(source: Array, target: Array) -> None:
    for word in range(len(source)):
        target[word] = source[word]


@step
def force(
    rules: Rules, draft: Draft, test: Array, allowed: Array, one: int, other: int, prices: Array
) -> bool:
    """Drafts the test with both values. It takes only `allowed` ones, and never goes back on one.

    So it may fail, unless `allowed` is itself a valid test. `prices` are for leaving the test.
    """
    for word in range(len(test)):
        draft.test[word], draft.allowed[word], draft.pending[word] = test[word], allowed[word], 0
    _put(rules, draft, one)
    _put(rules, draft, other)
    looks = 0
    while True:
        gone = take_first(draft.pending)
        if gone < 0:
            break
        looks += 2
        for index in range(rules.first_clause[gone], rules.first_clause[gone + 1]):
            clause = rules.clauses[index]
            place, end = rules.start[clause], rules.start[clause + 1]
            while place < end and not has(draft.test, wide(rules.literals[place])):
                place += 1
            looks += 3 + place - rules.start[clause]
            if place == end:
                value = _cheapest(rules, draft, rules.literals[rules.start[clause] : end], prices)
                if value < 0:
                    draft.work[0] += looks >> 3
                    return False
                _put(rules, draft, value)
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
def _put(rules: Rules, draft: Draft, value: int) -> None:
    allows, implies = rules.allows[value], rules.implies[value]
    test, pending, allowed = draft.test, draft.pending, draft.allowed
    for word in range(len(allows)):
        pending[word] |= test[word] & ~allows[word]
        test[word] = test[word] & allows[word] | implies[word]
        allowed[word] &= allows[word]
    draft.work[0] += 2 + (len(allows) >> 3)


@step
def _cheapest(rules: Rules, draft: Draft, values: Array, prices: Array) -> int:
    best, least, first = -1, ENDLESS, random_below(draft.random, len(values))
    for place in range(first - len(values), first):
        value = wide(values[place])
        if has(draft.allowed, value):
            price = price_of(draft.test, rules.allows[value], prices, least, draft.work)
            if price < least:
                best, least = value, price
    return best
