"""Set cover: the fewest columns of a matrix of flags that have one in every row.

A greedy cover is improved by local search with weighted rows (Gao and others' RWLS). Branch and
bound then finds a smaller one, or proves that there is none. Both stop after a fixed amount of
work, so the answer is the same on every machine.
"""

from typing import NamedTuple

import numpy as np

from citengine.jit import Array

# Work is in cells of the matrix that are looked at. A step costs some whatever its size.
_STEP = 30_000
_GLANCE, _SEARCH, _PROOF = 20_000_000, 1_500_000_000, 1_000_000_000
_DEEPEST = 200


class Cover(NamedTuple):
    """No cover has fewer columns than `bound`."""

    columns: list[int]
    bound: int


def smallest_cover(flags: Array) -> Cover:
    """Each row has a flag."""
    flags = flags[np.argsort(flags.sum(axis=1), kind="stable")]
    best, bound = _greedy(flags), _bound(flags)
    for search, proof in ((0, _GLANCE), (_SEARCH, _PROOF)):
        best = _improved(flags, best, bound, search)
        if len(best) > bound:
            branching = _Branching(best, proof)
            is_fewest = branching.explore(flags, [])
            best, bound = branching.best, len(branching.best) if is_fewest else bound
    return Cover(sorted(best), bound)


def _greedy(flags: Array) -> list[int]:
    chosen, gains, is_open = [], flags.sum(axis=0), np.ones(len(flags), np.bool_)
    while is_open.any():
        chosen.append(column := int(gains.argmax()))
        gains -= flags[is_open & flags[:, column]].sum(axis=0)
        is_open &= ~flags[:, column]
    counts = flags[:, chosen].sum(axis=1)
    for column in chosen[::-1]:
        if (counts[flags[:, column]] > 1).all():
            chosen.remove(column)
            counts -= flags[:, column]
    return chosen


def _bound(flags: Array) -> int:
    """Rows that share no column need one each. The first rows should have the fewest flags."""
    apart, rest = 0, flags
    while len(rest):
        apart, rest = apart + 1, rest[~rest[:, rest[0]].any(axis=1)]
    if not apart:
        return 0
    widest = np.sort(flags.sum(axis=0))[::-1].cumsum()
    return max(apart, int(np.searchsorted(widest, len(flags))) + 1)


def _improved(flags: Array, best: list[int], bound: int, work: int) -> list[int]:
    """Keeps one column fewer than the best cover, and swaps one at a time.

    A row weighs more for each step that leaves it open, which leads out of a local optimum.
    """
    if len(best) <= bound or not work:
        return best
    rows, width = flags.shape
    held = [np.flatnonzero(column) for column in flags.T]
    chosen, moved = np.zeros(width, np.bool_), np.zeros(width, np.int64)
    # By row: how many chosen columns have it, and their sum, which names a lone one.
    counts, sums, weights = np.zeros(rows, np.int64), np.zeros(rows, np.int64), np.ones(rows)
    luck, step, added = np.random.RandomState(0), 0, -1

    def flip(column: int) -> None:
        sign = -1 if chosen[column] else 1
        chosen[column], moved[column] = sign > 0, step
        counts[held[column]] += sign
        sums[held[column]] += sign * column

    def oldest_of_best(columns: Array, scores: Array) -> int:
        tied = columns[scores == scores.max()]
        return int(tied[moved[tied].argmin()])

    for column in best:
        flip(column)
    while work > 0:
        step += 1
        if counts.all():
            best = np.flatnonzero(chosen).tolist()
            if len(best) <= bound:
                break
        lone, movable = counts == 1, np.flatnonzero(chosen)
        movable = movable[movable != added] if len(movable) > 1 else movable
        losses = np.bincount(sums[lone], weights[lone], width)
        flip(removed := oldest_of_best(movable, -losses[movable]))
        open_rows = np.flatnonzero(counts == 0)
        if len(open_rows) and chosen.sum() < len(best) - 1:
            options = np.flatnonzero(flags[open_rows[luck.randint(len(open_rows))]])
            options = options[options != removed] if len(options) > 1 else options
            gains = weights[open_rows] @ flags[open_rows][:, options]
            flip(added := oldest_of_best(options, gains))
            weights[counts == 0] += 1
        work -= _STEP + 4 * rows + len(open_rows) * width
    return best


class _Branching:
    """Some column has the row with the fewest flags. Each is tried, without those before it."""

    def __init__(self, best: list[int], work: int) -> None:
        self.best, self._work = best, work

    def explore(self, flags: Array, chosen: list[int]) -> bool:
        """`flags` has the open rows. It says whether it saw all the covers that may be smaller."""
        if not len(flags):
            self.best = min(self.best, chosen, key=len)
            return True
        self._work -= _STEP + 4 * flags.size
        if self._work < 0 or len(chosen) > _DEEPEST:
            return False
        counts = flags.sum(axis=1)
        if not counts.all():
            return True
        flags = flags[np.argsort(counts, kind="stable")]
        needed = _bound(flags)
        self._work -= needed * _STEP // 4
        options = np.flatnonzero(flags[0])
        for column in options[np.argsort(-flags[:, options].sum(axis=0), kind="stable")].tolist():
            if len(chosen) + needed >= len(self.best):
                break
            if not self.explore(flags[~flags[:, column]], [*chosen, column]):
                return False
            flags[:, column] = False
        return True
