"""Decides how long the search goes on, and on how many cores."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from citengine.analysis.rising import PartBound, RisingBound
from citengine.errors import Problem
from citengine.generation.pairs.shrinking import BYTES_PER_CELL, PairSearch
from citengine.generation.preparation import Job
from citengine.generation.shrink.search import Search
from citengine.jit import Array
from citengine.threads import in_order

# Work is counted by the kernels, in units of roughly ten nanoseconds.
_SLICE = 2_000_000
_NORMAL_WORK = 150_000_000
# At normal effort the search also ends after this much work without success, per test and group.
_PATIENCE = 5_000

# The table takes 8 bytes for each tuple in each search, and about 50 for each member of a group.
_MOST_TUPLES = 250_000_000
_MOST_MEMBERS = 40_000_000
# For the searches on all cores together.
_MOST_BYTES = 2_000_000_000

AnySearch = Search | PairSearch

NOT_SHRUNK = (
    Problem("There are too many combinations to shrink this suite.", severity="note"),
    Problem("This suite is too large to shrink without a time limit.", severity="note"),
)


def shrink_each(
    jobs: Sequence[Job], suites: Sequence[Array], bound: RisingBound, spent: int = 0
) -> tuple[list[Array], tuple[Problem, ...]]:
    """The smallest complete suites found, with the seeds first and their kept cells unchanged.

    The jobs share the work, or the time left, by their tuples. Notes say why any is left as built.
    The `bound` takes turns with the search, which ends where the two meet. Work that was
    `spent` on rival starts counts as part of the search's, up to a third of it.
    """
    suites, notes, due = list(suites), set[Problem](), []
    for index, job in enumerate(jobs):
        if len(suites[index]) > bound.parts[index].size:
            if note := _too_large(job, len(suites[index])):
                notes.add(note)
                _raise_bound_alone(job, bound.parts[index], bound, suites[index])
            else:
                due.append(index)
    total, limit = sum(jobs[index].goal.tuples for index in due), jobs[0].options.time_limit
    end = min(_elapsed(jobs[0]) / limit, 1) if limit else min(spent / _NORMAL_WORK, 1 / 3)
    left = 1 - end
    # The largest goes last, to use any time that the others leave.
    for index in sorted(due, key=lambda index: jobs[index].goal.tuples):
        job = jobs[index]
        start, end = end, end + left * job.goal.tuples / total
        turn = _Turn(start, end, bound.parts[index], bound)
        job.monitor.other_tests = sum(map(len, suites)) - len(suites[index])
        suites[index] = _shrunk(job, suites[index], turn)
    return suites, tuple(note for note in NOT_SHRUNK if note in notes)


class _Turn(NamedTuple):
    """A job's share of the run, as fractions of it, and the bounds of its part and of the whole."""

    start: float
    end: float
    floor: PartBound
    whole: RisingBound


def _too_large(job: Job, tests: int) -> Problem | None:
    goal = job.goal
    if job.reduction:
        cells = tests * len(job.reduction.originals)
        return NOT_SHRUNK[0] if BYTES_PER_CELL * cells > _MOST_BYTES else None
    if goal.tuples > _MOST_TUPLES or goal.group_count * goal.most_members > _MOST_MEMBERS:
        return NOT_SHRUNK[0]
    if job.options.time_limit is None and tests * goal.group_count > 4 * _NORMAL_WORK:
        return NOT_SHRUNK[1]
    return None


def _shrunk(job: Job, codes: Array, turn: _Turn) -> Array:
    job.monitor.report("shrinking", turn.start, len(codes))
    if not _may_go_on(job, turn):
        return codes
    search: AnySearch
    if job.reduction:
        search = PairSearch(job, job.reduction, codes)
    elif not (search := Search(job, codes)).open(lambda: _may_go_on(job, turn)):
        return codes
    if job.options.time_limit is None:
        return _by_work(job, search, turn)
    return _by_clock(job, search, turn, job.options.time_limit)


def _may_go_on(job: Job, turn: _Turn) -> bool:
    limit = job.options.time_limit
    return not job.monitor.stopped and (limit is None or _elapsed(job) < limit * turn.end)


def _raise_bound(job: Job, turn: _Turn, search: AnySearch, work: int) -> None:
    """`work` is all that the search has done."""
    before = turn.floor.claim
    weights = search.ledger.weight if isinstance(search, PairSearch) else None
    turn.floor.keep_up(search.best, work, lambda: _may_go_on(job, turn), weights)
    if turn.floor.claim is not before:
        job.monitor.raise_bound(turn.whole.claim())


def _raise_bound_alone(job: Job, floor: PartBound, whole: RisingBound, codes: Array) -> None:
    """For a suite that is left as built."""
    turn = _Turn(0, 1, floor, whole)
    share = job.goal.tuples / sum(part.goal.tuples for part in whole.parts)
    floor.keep_up(codes, int(share * _NORMAL_WORK), lambda: _may_go_on(job, turn))
    job.monitor.raise_bound(whole.claim())


def _exactly(job: Job, turn: _Turn, search: AnySearch, work: int) -> Array:
    """The search's suite, unless an exact search finds a smaller one."""
    best = turn.floor.close_gap(search.best, work, lambda: _may_go_on(job, turn))
    job.monitor.raise_bound(turn.whole.claim())
    return best


def _elapsed(job: Job) -> float:
    return time.monotonic() - job.monitor.started


def _patience(job: Job, search: AnySearch) -> int:
    groups = 1 + len(job.reduction.pairs) // 4 if job.reduction else job.goal.group_count
    return _PATIENCE * search.size * groups


def _by_work(job: Job, search: AnySearch, turn: _Turn) -> Array:
    """One search, whatever the number of jobs, so that the result is the same everywhere."""
    patience = _patience(job, search)
    done = last_success = 0
    while (
        search.size > turn.floor.size
        and done < min(_NORMAL_WORK * (turn.end - turn.start), 2 * last_success + patience)
        and _may_go_on(job, turn)
    ):
        size = search.size
        done += search.advance(min(_SLICE, patience))
        if search.size < size:
            last_success = done
        _raise_bound(job, turn, search, done)
        job.monitor.report("shrinking", turn.start + done / _NORMAL_WORK, search.size)
    return _exactly(job, turn, search, done)


def _by_clock(job: Job, leader: AnySearch, turn: _Turn, limit: float) -> Array:
    """A search on each core. Those that fall behind start again from the leader."""
    count = max(1, min(job.options.jobs, _MOST_BYTES // leader.nbytes))
    searches = [leader, *(leader.fork(number) for number in range(1, count))]
    forks, since_fork, done = count, 0, 0
    best, exact_at = leader.best, min(_NORMAL_WORK, _patience(job, leader))
    while min(len(best), leader.size) > turn.floor.size and _may_go_on(job, turn):
        work = max(in_order(lambda search: search.advance(_SLICE), searches, count))
        since_fork, done = since_fork + work, done + work
        leader = min(searches, key=lambda search: search.size)
        # Copying a search costs about one unit of work for each tuple.
        if since_fork > 10 * job.goal.tuples:
            for position, search in enumerate(searches):
                if search.size > leader.size:
                    searches[position], forks, since_fork = leader.fork(forks), forks + 1, 0
        _raise_bound(job, turn, leader, done)
        if done >= exact_at:
            best, exact_at = min(best, _exactly(job, turn, leader, done), key=len), 4 * done
        job.monitor.report("shrinking", _elapsed(job) / limit, min(len(best), leader.size))
    return min(leader.best, best, key=len)
