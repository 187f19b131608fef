"""The search's bookkeeping: the pairs that no test covers, and what each value is worth to a test.

It keeps no count for a pair. The tests that cover one are those that hold both its values.
"""

from typing import NamedTuple

import numpy as np

from citengine.jit import ONE, Array, kernel, step, trailing_zeros, wide
from citengine.space.implications import flip, has

COUNT, UNCOVERED = range(2)

_NOBODY, _SEVERAL = -1, -2
# So many of a value's tests rule out most of its pairs, a word at a time.
_SIEVE = 24


class Ledger(NamedTuple):
    """The suite is `tests[: sizes[COUNT]]`, and lacks the pairs `uncovered[: sizes[UNCOVERED]]`.

    `holders` has for each value the set of tests that hold it. `loss[test, value]` is the weight
    of the value's pairs that only this test covers, and `burden[test]` that of all such pairs.
    `weight` is by the lower value and the higher. `once` and `twice` are scratch space.
    """

    needed: Array
    tests: Array
    holders: Array
    weight: Array
    loss: Array
    burden: Array
    uncovered: Array
    sizes: Array
    once: Array
    twice: Array


@kernel
def enter_pairs(ledger: Ledger, pairs: Array) -> None:
    """For a complete suite, whose pairs all weigh 1."""
    for index in range(len(pairs)):
        one, other = wide(pairs[index, 0]), wide(pairs[index, 1])
        owner = _owner(ledger, one, other)
        if owner >= 0:
            _charge(ledger, owner, one, other, wide(1))


@step
def replace_test(ledger: Ledger, row: int, new: Array) -> int:
    """Returns the work done."""
    test, work = ledger.tests[row], 0
    for sign in (-1, 1):
        for word in range(len(test)):
            changing = (test[word] ^ new[word]) & (new[word] if sign > 0 else test[word])
            while changing:
                value = 64 * word + wide(trailing_zeros(changing))
                changing &= changing - ONE
                # While its pairs are booked, the test has the value, and is not among its holders.
                flip(test if sign > 0 else ledger.holders[value], value if sign > 0 else row)
                work += _book(ledger, row, value, sign)
                flip(ledger.holders[value] if sign > 0 else test, row if sign > 0 else value)
    return work


@step
def strike_covered(ledger: Ledger, test: Array) -> None:
    """Takes the test's pairs from the list of the uncovered."""
    left = 0
    for index in range(ledger.sizes[UNCOVERED]):
        one, other = wide(ledger.uncovered[index, 0]), wide(ledger.uncovered[index, 1])
        ledger.uncovered[left, 0], ledger.uncovered[left, 1] = one, other
        left += not (has(test, one) and has(test, other))
    ledger.sizes[UNCOVERED] = left


@step
def move_last_to(ledger: Ledger, row: int) -> None:
    """Shortens the suite by a test that has been emptied."""
    ledger.sizes[COUNT] -= 1
    last = ledger.sizes[COUNT]
    for word in range(ledger.tests.shape[1]):
        values = ledger.tests[last, word]
        ledger.tests[row, word] = values
        while values:
            value = 64 * word + wide(trailing_zeros(values))
            values &= values - ONE
            flip(ledger.holders[value], last)
            flip(ledger.holders[value], row)
            ledger.loss[row, value] = ledger.loss[last, value]
    ledger.burden[row] = ledger.burden[last]


@step
def _book(ledger: Ledger, row: int, value: int, sign: int) -> int:
    """The test gains the value's pairs, or loses them. Returns the work done."""
    test, needed, work = ledger.tests[row], ledger.needed[value], _sieve(ledger, value)
    for word in range(len(test)):
        rare = needed[word] & test[word] & ~ledger.twice[word]
        while rare:
            other = 64 * word + wide(trailing_zeros(rare))
            rare &= rare - ONE
            work += 1 + (ledger.sizes[COUNT] >> 10)
            owner = _owner(ledger, value, other)
            if owner == _SEVERAL:
                continue
            low, high = min(value, other), max(value, other)
            weight = sign * wide(ledger.weight[low, high])
            if owner >= 0:
                _charge(ledger, owner, low, high, -weight)
                continue
            _charge(ledger, row, low, high, weight)
            if sign < 0:
                end = ledger.sizes[UNCOVERED]
                ledger.uncovered[end, 0], ledger.uncovered[end, 1] = low, high
                ledger.sizes[UNCOVERED] += 1
    return work


@step
def _sieve(ledger: Ledger, value: int) -> int:
    """Puts values that two tests hold beside this one into `twice`. Returns the work done."""
    once, twice, seen = ledger.once, ledger.twice, 0
    for word in range(len(once)):
        once[word] = twice[word] = 0
    for block in range((ledger.sizes[COUNT] >> 6) + 1):
        rows = ledger.holders[value, block]
        while rows and seen < _SIEVE:
            test = ledger.tests[64 * block + wide(trailing_zeros(rows))]
            rows &= rows - ONE
            seen += 1
            for word in range(len(once)):
                twice[word] |= once[word] & test[word]
                once[word] |= test[word]
    return 3 + ((4 + seen) * (8 + len(once)) >> 5)


@step
def _owner(ledger: Ledger, one: int, other: int) -> int:
    """The only test that holds both values."""
    owner, first, second = _NOBODY, ledger.holders[one], ledger.holders[other]
    for block in range((ledger.sizes[COUNT] >> 6) + 1):
        both = first[block] & second[block]
        if both:
            if owner >= 0 or both & (both - ONE):
                return _SEVERAL
            owner = 64 * block + wide(trailing_zeros(both))
    return owner


@step
def _charge(ledger: Ledger, row: int, one: int, other: int, weight: int) -> None:
    ledger.loss[np.uint64(row), np.uint64(one)] += weight
    ledger.loss[np.uint64(row), np.uint64(other)] += weight
    ledger.burden[np.uint64(row)] += weight
