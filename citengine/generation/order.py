"""Sorts the generated tests so that the earliest add the most coverage."""

from typing import NamedTuple

import numpy as np

from citengine.analysis.counting import to_cover
from citengine.analysis.goal import Goal
from citengine.analysis.parts import NONE, negative_holders
from citengine.jit import Array, kernel, step
from citengine.options import Options

# Past so many tests times groups, an even sample of the groups decides the order.
_MOST_ENTRIES = 25_000_000
_MOST_ENTRIES_FAST = 500_000


class Index(NamedTuple):
    """`tuples[row]` are a row's tuples. Tuple n is in `rows[first[n] : first[n + 1]]`."""

    tuples: Array
    first: Array
    rows: Array
    covered: Array
    gains: Array


def by_coverage(goal: Goal, codes: Array, seeds: int, options: Options) -> Array:
    """The seeds, then always the test that adds most. Tests known to add nothing are left out."""
    if not len(codes):
        return codes
    entries = _MOST_ENTRIES if options.shrinks else _MOST_ENTRIES_FAST
    groups = goal.sample(max(1, entries // len(codes)))
    sizes = np.array([*goal.model.sizes, 1], np.int32)[groups]
    counts = sizes.prod(axis=1)
    fitting = max(1, int(np.searchsorted(np.cumsum(counts), 4 * _MOST_ENTRIES)))
    groups, sizes, counts = groups[:fitting], sizes[:fitting], counts[:fitting]
    tuples = np.zeros((len(codes), len(groups)), np.int32)
    padded = np.pad(codes, ((0, 0), (0, 1)))
    for member in range(goal.most_members):
        tuples *= sizes[:, member]
        tuples += padded.take(groups[:, member], axis=1)
    tuples += (np.cumsum(counts) - counts).astype(np.int32)
    gains, spare = np.full(len(codes), len(groups), np.int32), counts.sum()
    holders = negative_holders(goal, codes)
    for holder in set(holders.tolist()) - {NONE}:
        masked = ~(groups == holder).any(axis=1)
        tuples[np.ix_(holders == holder, masked)] = spare
        gains[holders == holder] -= masked.sum()
    covered = np.zeros(spare + 1, np.bool_)
    covered[spare] = True
    if len(goal.exempt):
        covered[:spare] = ~to_cover(goal, groups)
        gains = (~covered[tuples]).sum(axis=1, dtype=np.int32)
    index = Index(
        tuples,
        first=np.zeros(spare + 3, np.int32),
        rows=np.empty(tuples.size, np.int32),
        covered=covered,
        gains=gains,
    )
    order = np.zeros(len(codes), np.int32)
    useful = _rank(index, seeds, order)
    if len(groups) == goal.group_count:
        return codes[order[:useful]]
    return codes.take(np.concatenate([order[:useful], np.flatnonzero(index.gains == 0)]), axis=0)


@kernel
def _rank(index: Index, seeds: int, order: Array) -> int:
    """Writes the seeds and then the rows that add something to `order`. Returns how many."""
    _invert(index)
    for row in range(seeds):
        order[row] = row
        _take(index, row)
    taken, most = seeds, index.tuples.shape[1]
    # Gains only fall, so one sweep takes every row that has the top gain when it is reached.
    while most > 0:
        runner_up = 0
        for row in range(seeds, len(order)):
            if index.gains[row] == most:
                order[taken] = row
                taken += 1
                _take(index, row)
            runner_up = max(runner_up, index.gains[row])
        most = runner_up
    return taken


@step
def _invert(index: Index) -> None:
    first = index.first
    for row in range(len(index.tuples)):
        for number in index.tuples[row]:
            first[number + 2] += 1
    for number in range(2, len(first)):
        first[number] += first[number - 1]
    for row in range(len(index.tuples)):
        for number in index.tuples[row]:
            index.rows[first[number + 1]] = row
            first[number + 1] += 1


@step
def _take(index: Index, row: int) -> None:
    for number in index.tuples[row]:
        if not index.covered[number]:
            index.covered[number] = True
            for other in index.rows[index.first[number] : index.first[number + 1]]:
                index.gains[np.uint32(other)] -= 1
    index.gains[row] = -1
