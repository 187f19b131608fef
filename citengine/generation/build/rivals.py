"""Searches for a better start than the built suite, where the parameters are nearly equal.

A start that is larger may shrink further, so each has a short trial of shrinking.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from citengine.errors import CancelledError
from citengine.generation.build.builder import Builder
from citengine.generation.build.constructions.budget import SLICE, Budget
from citengine.generation.build.constructions.fields import field_for
from citengine.generation.build.constructions.repertoire import Case, arrays
from citengine.generation.build.starts import cut_to_fit
from citengine.generation.preparation import Job
from citengine.generation.shrink.search import Search
from citengine.jit import Array
from citengine.progress import Monitor

# At normal effort, in units of roughly ten nanoseconds.
_PAIRWISE_WORK, _WORK = 40_000_000, 100_000_000
_WORK_PER_TUPLE = 20_000
# With a time limit, the share of it to plan for, and to stop at on a slow machine.
_PLANNED, _AT_MOST, _WORK_PER_SECOND = 0.5, 0.7, 100_000_000
_GROWTH = 6
_TRIAL_SHARE, _MOST_TRIAL_TUPLES = 0.12, 10_000_000
# A start with more rows than this many times the best's does not catch up.
_WITHIN_REACH = 1.15
# So many of the parameters have so much of the largest's size.
_MOST_OF_THEM, _NEARLY_AS_LARGE = 0.7, 0.75
# Where the constraints cost a start more of its tuples, shrinking alone does as well.
_MOST_LOST = 0.05


def best_starts(
    jobs: Sequence[Job], built: Sequence[Array], feasible: Sequence[int]
) -> tuple[list[Array], int]:
    """Complete suites that are no larger than those built, and the work that they took."""
    suites, spent, total = list(built), 0, sum(job.goal.tuples for job in jobs)
    for index, job in enumerate(jobs):
        case = job.options.shrinks and _case_of(job)
        if (
            case
            and len(suites[index]) > job.bound.size
            and _stays_whole(job, case, feasible[index])
        ):
            job.monitor.other_tests = sum(map(len, suites)) - len(suites[index])
            contest = _Contest(job, suites[index])
            with suppress(CancelledError):
                for work in _rounds(job, job.goal.tuples / total):
                    contest.hold(case, work)
            suites[index], spent = contest.best, spent + contest.spent
    return suites, spent


def _case_of(job: Job) -> Case | None:
    """The uniform case of the largest parameters, if it is most of the goal and needs a search."""
    parameters, strength = job.goal.core
    sizes = [size for p in parameters if (size := job.goal.sizes[p]) > 1]
    values = max(sizes, default=1)
    columns = sum(size >= _NEARLY_AS_LARGE * values for size in sizes)
    order = field_for(values)
    if not order or not 1 < strength < columns - 1 or columns < _MOST_OF_THEM * len(sizes):
        return None
    if (strength, values) == (2, 2) or (strength <= order and columns <= order + 1):
        return None
    return Case(strength, values, columns, job.options.random_seed)


def _stays_whole(job: Job, case: Case, feasible: int) -> bool:
    """A row loses a cell for each forbidden pair in it, and with it every tuple of that cell."""
    infeasible = 1 - feasible / job.goal.combinations
    return infeasible * (case.columns - 1) / (case.strength - 1) <= _MOST_LOST


def _rounds(job: Job, share: float) -> list[float]:
    """The work of each. With a time limit they grow, since the run may be stopped long before."""
    most = _PAIRWISE_WORK if job.goal.core[1] == 2 else _WORK
    normal = min(share * most, _WORK_PER_TUPLE * job.goal.tuples)
    if (limit := job.options.time_limit) is None:
        return [normal]
    planned = share * limit * _PLANNED * _WORK_PER_SECOND
    later, work = list[float](), (planned - normal) * (1 - 1 / _GROWTH)
    while work > normal:
        later, work = [work, *later], work / _GROWTH
    return [normal, *later] if later else [planned]


class _Contest:
    """`best` is a complete suite whenever it is read."""

    def __init__(self, job: Job, built: Array) -> None:
        self.job, self.best, self.work, self.spent = job, built, 0.0, 0

    def hold(self, case: Case, work: float) -> None:
        job, tried, self.work = self.job, {len(self.best)}, work
        if not self._may_go_on():
            return
        self._try_out(self.best)
        # The run has a suite to keep, so a builder must not report that it is building one.
        quiet = replace(job, monitor=Monitor(None, self))
        budget = Budget(self.work, self._may_go_on)
        for array in arrays(case, lambda: len(self.best) - len(job.kept), budget):
            rows = len(array) + len(job.kept)
            # A start of the same size is nearly always of the same kind, and fares no better.
            if rows not in tried and self._can_catch_up(rows):
                tried.add(rows)
                builder = Builder(quiet)
                self._try_out(builder.build(cut_to_fit(job, array)))
                self.spent += builder.work
        self.spent += int(self.work) - budget.left

    def is_set(self) -> bool:
        """To a builder, the contest is the event that stops it."""
        return not self._may_go_on()

    def _can_catch_up(self, rows: int) -> bool:
        return rows < (_WITHIN_REACH if self._affords_trial(rows) else 1) * len(self.best)

    def _affords_trial(self, rows: int) -> bool:
        goal, work = self.job.goal, _TRIAL_SHARE * self.work
        return rows * goal.group_count <= 4 * work and goal.tuples < _MOST_TRIAL_TUPLES

    def _try_out(self, suite: Array) -> None:
        if self._affords_trial(len(suite)) and self._can_catch_up(len(suite)) and self._may_go_on():
            suite = self._shrunk(suite, int(_TRIAL_SHARE * self.work))
        self.best = min(self.best, suite, key=len)

    def _shrunk(self, suite: Array, work: int) -> Array:
        """Many starts are rigid, so it gives up after a quarter of the work without a gain."""
        search, done, last_success = Search(self.job, suite), 0, 0
        if not search.open(self._may_go_on):
            return suite
        while (left := min(work, last_success + work // 4) - done) > 0 and self._may_go_on():
            if (size := search.size) <= self.job.bound.size:
                break
            done += search.advance(min(SLICE, left))
            last_success = done if search.size < size else last_success
        self.spent += done
        return search.best

    def _may_go_on(self) -> bool:
        monitor, limit = self.job.monitor, self.job.options.time_limit
        elapsed = time.monotonic() - monitor.started
        monitor.report("shrinking", elapsed / limit if limit else 0, len(self.best))
        in_time = limit is None or elapsed < _AT_MOST * limit
        return in_time and not monitor.stopped and len(self.best) > self.job.bound.size
