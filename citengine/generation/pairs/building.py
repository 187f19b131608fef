"""Builds a test at a time. Each takes all the uncovered pairs that it can, the hardest first."""

from typing import NamedTuple

import numpy as np

from citengine.analysis.reduction import Reduction
from citengine.generation.pairs.drafts import Draft, copy_set, force, new_draft
from citengine.generation.preparation import Job
from citengine.jit import Array, kernel, random_state, step, wide
from citengine.model import FREE
from citengine.space.implications import Logic, flip, has, narrow, unpacked
from citengine.space.valid import Completer

# Where more of the pairs are needed, building by parameters does better.
MOST_NEEDED = 0.7
# After so many pairs have not gone into a test, it takes only those that it has.
_MOST_FAILURES = 300


class _Row(NamedTuple):
    """`test` is valid throughout. It is sure to keep the `held` values, which leave `allowed`."""

    test: Array
    allowed: Array
    held: Array
    pending: Array
    prices: Array


def suits_pairs(job: Job, reduction: Reduction) -> bool:
    return reduction.pair_count <= MOST_NEEDED * job.goal.tuples


def build_pairs(job: Job, reduction: Reduction) -> Array:
    """Whole valid tests, the seeds first."""
    logic, completer = reduction.logic, Completer(job.goal.space)
    draft = new_draft(logic, random_state(job.options.random_seed))
    pairs = _hardest_first(reduction, int(draft.random[0]) >> 32)
    prices = np.ones(len(logic.allows), np.int32)
    tests, total = list[Array](), len(pairs)
    while len(pairs) or len(tests) < len(job.kept):
        job.monitor.tick()
        job.monitor.report("building", 1 - len(pairs) / max(total, 1), len(tests))
        is_seed = len(tests) < len(job.kept)
        codes = job.kept[len(tests)] if is_seed else _stating(reduction, pairs[0])
        test, held, pending = np.zeros((3, len(draft.test)), np.uint64)
        row = _Row(test, reduction.beside_seeds(codes[None])[0], held, pending, prices)
        # The first pair nearly always goes into a copy of the last test, which spares the solver.
        test[:] = tests[-1] if tests else 0
        if is_seed or not tests or _fill(logic, draft, row, pairs[:1].copy()):
            test[:] = reduction.inward(np.array([completer.complete(codes.tolist())]))[0]
            row = row._replace(allowed=reduction.beside_seeds(codes[None])[0])
        pairs = pairs[: _fill(logic, draft, row, pairs)]
        tests.append(test)
    return reduction.outward(np.array(tests, np.uint64).reshape(-1, len(draft.test)))


def _stating(reduction: Reduction, pair: Array) -> Array:
    values = reduction.originals[pair]
    parameters = np.searchsorted(reduction.first, values, side="right") - 1
    codes = np.full(len(reduction.first) - 1, FREE, np.int16)
    codes[parameters] = values - reduction.first[parameters]
    return codes


def _hardest_first(reduction: Reduction, seed: int) -> Array:
    """A value is as hard as the pairs that it rules out are many.

    Among equals the order is random, or each test would be spent on the pairs of one value.
    """
    pairs, count = reduction.pairs, len(reduction.originals)
    degrees = np.bincount(pairs.ravel(), minlength=count)
    hardness = ~unpacked(reduction.logic.allows, count) @ degrees
    spread = 1 + len(pairs) // 25
    luck = np.random.RandomState(seed).randint(spread, size=len(pairs), dtype=np.int64)
    return pairs[np.argsort(luck - hardness[pairs].sum(axis=1), kind="stable")]


@kernel
def _fill(logic: Logic, draft: Draft, row: _Row, pairs: Array) -> int:
    """Moves the pairs that are still uncovered to the front. Returns how many they are."""
    failures = 0
    for index in range(len(pairs)):
        one, other = wide(pairs[index, 0]), wide(pairs[index, 1])
        if not (has(row.allowed, one) and has(row.allowed, other)):
            continue
        is_in = has(row.test, one) and has(row.test, other)
        if not is_in and failures < _MOST_FAILURES:
            is_in = _bring_in(logic, draft, row, one, other)
            failures += not is_in
        if is_in:
            for value in (one, other):
                _hold(logic, row, value)
    left = 0
    for index in range(len(pairs)):
        one, other = wide(pairs[index, 0]), wide(pairs[index, 1])
        pairs[left, 0], pairs[left, 1] = one, other
        left += not (has(row.test, one) & has(row.test, other))
    return left


@step
def _bring_in(logic: Logic, draft: Draft, row: _Row, one: int, other: int) -> bool:
    """If the pair does not go in, a value that does not on its own is not tried again."""
    if force(logic, draft, row.test, row.allowed, one, other, row.prices):
        copy_set(draft.test, row.test)
        return True
    for value in (one, other):
        if not force(logic, draft, row.test, row.allowed, value, value, row.prices):
            flip(row.allowed, value)
            break
    return False


@step
def _hold(logic: Logic, row: _Row, value: int) -> None:
    if not has(row.held, value):
        flip(row.held, value)
        narrow(logic, row.allowed, value, row.pending)
