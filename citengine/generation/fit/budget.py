"""The most coverage for so many tests.

The parts of a goal share no tuple, so each is searched by itself. Short searches first say what
one more test is worth to each, and the tests go to those where they are worth most.
"""

from typing import NamedTuple

import numpy as np

from citengine.analysis.bound import Baseline
from citengine.analysis.goal import Goal
from citengine.generation.fit.search import Search
from citengine.generation.preparation import Job
from citengine.jit import Array

_WORK = 100_000_000
_WORK_FAST = 10_000_000
_MOST_TRIALS = 24


class _Share(NamedTuple):
    """A part's tests in the complete suite: their positions, their codes and their gains."""

    positions: Array
    rows: Array
    gains: Array
    search: Search

    @property
    def seeds(self) -> int:
        return len(self.search.job.kept)

    def covered(self, rows: Array, work: int) -> tuple[int, Array]:
        found = self.search.improved(rows, work)
        return int(self.gains.sum()) - found.missing, found.rows


def most_coverage(
    goal: Goal, baseline: Baseline, jobs: list[Job], codes: Array, gains: Array, size: int
) -> Array:
    """`size` tests that cover no less than the first of `codes`, a complete suite with these gains.

    The seeds lead both.
    """
    shares, monitor = [], jobs[0].monitor
    for part, job in zip((share.part for share in baseline.shares), jobs, strict=True):
        positions = np.flatnonzero(part.holding(codes))
        rows = part.inward(codes[positions])
        shares.append(_Share(positions, rows, gains[positions], Search(goal, part, job, rows)))
    work = _WORK if jobs[0].options.shrinks else _WORK_FAST
    works = [work * int(share.gains.sum()) // max(1, int(gains.sum())) for share in shares]
    room = size - sum(share.seeds for share in shares)
    counts = _shared_out(shares, works, room) if shares[1:] else [size]
    fitted, taken, covered = codes.copy(), np.zeros(len(codes), np.bool_), 0
    for index, (share, count) in enumerate(zip(shares, counts, strict=True)):
        monitor.report("shrinking", index / len(shares), size)
        own, rows = share.covered(share.rows[:count], works[index])
        fitted[share.positions[:count]] = baseline.shares[index].part.outward(rows)
        taken[share.positions[:count]] = True
        covered += own
    return np.asarray(fitted[taken] if covered >= gains[:size].sum() else codes[:size])


def _shared_out(shares: list[_Share], works: list[int], room: int) -> list[int]:
    """How many tests each part gets. On a tie, one that has none comes first."""
    offers = [
        (-worth, share.seeds + rank, index)
        for index, share in enumerate(shares)
        for rank, worth in enumerate(_worths(share, room, works[index]))
    ]
    winners = [index for *_, index in sorted(offers)[:room]]
    return [share.seeds + winners.count(index) for index, share in enumerate(shares)]


def _worths(share: _Share, room: int, work: int) -> list[float]:
    """About what each test after the seeds would add, the most first."""
    counts = np.arange(share.seeds, min(len(share.rows), share.seeds + room) + 1)
    as_cut = np.cumsum([0, *share.gains])[counts]
    # A trial takes a unit of work for each tuple before it begins.
    trials = min(len(counts), _MOST_TRIALS, 2 + work // (4 * len(share.search.wanted)))
    tried = np.arange(trials) * (len(counts) - 1) // max(1, trials - 1)
    won = [share.covered(share.rows[: counts[at]], work // trials)[0] - as_cut[at] for at in tried]
    curve = as_cut + np.interp(counts, counts[tried], won)
    return sorted(np.diff(curve).round(3).tolist(), reverse=True)
