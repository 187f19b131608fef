"""Decides how long the search goes on, and on how many cores."""

import time

from citengine.errors import Problem
from citengine.generation.job import Job
from citengine.generation.lane import Lane
from citengine.jit import Array
from citengine.threads import in_order

# Work is counted by the kernels, in units of roughly ten nanoseconds.
_SLICE = 2_000_000
_NORMAL_WORK = 150_000_000
# At normal effort the search also ends after this much work without success, per test and group.
_PATIENCE = 5_000

# The ledger takes 8 bytes for each tuple in each lane, and about 50 for each member of a group.
_MOST_TUPLES = 250_000_000
_MOST_MEMBERS = 40_000_000

NOT_SHRUNK = (
    Problem("There are too many combinations to shrink this suite.", severity="note"),
    Problem("This suite is too large to shrink without a time limit.", severity="note"),
)


def too_large_to_shrink(job: Job, tests: int) -> Problem | None:
    """Why this suite is left as built, if it is."""
    goal = job.goal
    if goal.tuples > _MOST_TUPLES or goal.group_count * goal.strength > _MOST_MEMBERS:
        return NOT_SHRUNK[0]
    if job.options.time_limit is None and tests * goal.group_count > 4 * _NORMAL_WORK:
        return NOT_SHRUNK[1]
    return None


def shrunk(job: Job, codes: Array) -> Array:
    """The smallest complete suite found, with the seeds first and their kept cells unchanged."""
    job.monitor.report("shrinking", 0, len(codes))
    if not _may_go_on(job):
        return codes
    lane = Lane(job, codes)
    if not lane.open(lambda: _may_go_on(job)):
        return codes
    if job.options.time_limit is None:
        return _by_work(job, lane)
    return _by_clock(job, lane, job.options.time_limit)


def _may_go_on(job: Job) -> bool:
    limit = job.options.time_limit
    return not job.monitor.stopped and (limit is None or _elapsed(job) < limit)


def _elapsed(job: Job) -> float:
    return time.monotonic() - job.monitor.started


def _by_work(job: Job, lane: Lane) -> Array:
    """One lane, whatever the number of jobs, so that the result is the same everywhere."""
    patience = _PATIENCE * lane.size * job.goal.group_count
    done = last_success = 0
    while (
        lane.size > job.bound.size
        and done < min(_NORMAL_WORK, 2 * last_success + patience)
        and _may_go_on(job)
    ):
        size = lane.size
        done += lane.advance(min(_SLICE, patience))
        if lane.size < size:
            last_success = done
        job.monitor.report("shrinking", done / _NORMAL_WORK, lane.size)
    return lane.best


def _by_clock(job: Job, leader: Lane, limit: float) -> Array:
    """A lane on each core. Those that fall behind start again from the leader."""
    count = max(1, min(job.options.jobs, _MOST_TUPLES // job.goal.tuples))
    lanes = [leader, *(leader.fork(number) for number in range(1, count))]
    forks, since_fork = count, 0
    while leader.size > job.bound.size and _may_go_on(job):
        since_fork += max(in_order(lambda lane: lane.advance(_SLICE), lanes, count))
        leader = min(lanes, key=lambda lane: lane.size)
        # Copying a lane costs about one unit of work for each tuple.
        if since_fork > 10 * job.goal.tuples:
            for position, lane in enumerate(lanes):
                if lane.size > leader.size:
                    lanes[position], forks, since_fork = leader.fork(forks), forks + 1, 0
        job.monitor.report("shrinking", _elapsed(job) / limit, leader.size)
    return leader.best
