"""One run: plan the seeds, build, shrink, order, fit to size, verify."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from citengine.analysis.bound import Baseline, find_baseline
from citengine.analysis.checks import zero_divisors
from citengine.analysis.goal import Goal
from citengine.analysis.report import LowerBound, Report
from citengine.analysis.results import result_warnings
from citengine.analysis.rising import GLANCE_WORK, RisingBound
from citengine.analysis.verification import verify_codes
from citengine.errors import OptionError, Problem
from citengine.generation.build.rivals import best_starts
from citengine.generation.build.starts import smallest_build
from citengine.generation.fit.budget import most_coverage
from citengine.generation.fit.search import MOST_TUPLES
from citengine.generation.leftovers import with_every_value
from citengine.generation.order import by_coverage
from citengine.generation.pairs.building import build_pairs, suits_pairs
from citengine.generation.preparation import Job, Preparation, jobs_for, prepare
from citengine.generation.shrink.schedule import NOT_SHRUNK, shrink_each
from citengine.generation.spare import favour_weights, free_cells
from citengine.jit import Array
from citengine.model import FREE
from citengine.model.tests import GivenTests
from citengine.options import Options
from citengine.progress import Monitor
from citengine.suites.members import with_members
from citengine.suites.planning import Planning
from citengine.suites.suite import Suite

# Building takes milliseconds, so beside it even a glance at the bound is dear.
_MOST_TUPLES_IF_FAST = 1_500
_ONLY_CUT = Problem(
    "There are too many combinations to search, so these are the complete suite's first tests.",
    severity="note",
)


def generate_suite(goal: Goal, given: GivenTests, options: Options, monitor: Monitor) -> Suite:
    monitor.report("preparing", 0, 0)
    goal.check_limits()
    prepared = prepare(goal, given, options, monitor)
    kept, baseline = prepared.kept, prepared.baseline
    jobs, built = jobs_for(baseline, kept, options, monitor), list[Array]()
    for job, share in zip(jobs, baseline.shares, strict=True):
        monitor.other_tests = sum(map(len, built))
        if job.reduction and suits_pairs(job, job.reduction):
            built.append(build_pairs(job, job.reduction))
        else:
            built.append(smallest_build(job, share.feasible))
    built, spent = best_starts(jobs, built, [share.feasible for share in baseline.shares])
    codes, report, notes, bound = _finish(goal, kept, baseline, jobs, built, spent)
    prepared = prepared._replace(baseline=baseline._replace(bound=bound))
    size = max(options.max_tests or len(codes), len(kept))
    if len(codes) <= size:
        return make_suite(prepared, codes, report, notes)
    # The others are about tests that may not stay.
    notes = tuple(note for note in notes if note in NOT_SHRUNK)
    if goal.tuples > MOST_TUPLES:
        fitted, notes = codes[:size], (*notes, _ONLY_CUT)
    else:
        fitted = most_coverage(goal, baseline, jobs, codes, np.array(report.gains), size)
        fitted = with_every_value(goal, by_coverage(goal, fitted, len(kept), options))[0][:size]
    suite = make_suite(prepared, fitted, _verified(goal, fitted, kept, options), notes)
    return replace(suite, planning=Planning(full_size=len(codes)))


def shrink_suite(suite: Suite, options: Options, monitor: Monitor) -> Suite:
    if not suite.report.complete:
        raise OptionError("Only a complete suite can be shrunk. Use it as seeds to complete it.")
    model, goal = suite.model, Goal.of(suite.model, suite.report)
    monitor.report("preparing", 0, len(suite))
    monitor.raise_bound(suite.lower_bound)
    codes = np.array(suite.rows, np.int16)
    kept = np.full((len(suite.seeds), goal.width), FREE, np.int16)
    for index, seed in enumerate(suite.seeds):
        # A test that was carried over may have been executed, so even its filled cells must stay.
        cells = slice(None) if seed.carried else list(seed.kept | seed.released)
        kept[index, cells] = codes[index, cells]
    # A seed stays in the part that it is in.
    for parameter, code in model.negative_cells:
        kept[codes[: len(kept), parameter] == code, parameter] = code
    baseline = find_baseline(goal, kept, options.jobs, monitor.tick)
    built = [share.part.inward(codes[share.part.holding(codes)]) for share in baseline.shares]
    jobs = jobs_for(baseline, kept, options, monitor)
    codes, report, notes, bound = _finish(goal, kept, baseline, jobs, built)
    # More cells may be fixed here than the suite's own bound takes as given.
    as_given = (kept != FREE).sum() == sum(len(seed.kept | seed.released) for seed in suite.seeds)
    if bound.size > suite.lower_bound.size and (as_given or not bound.conditional):
        suite = replace(suite, lower_bound=bound)
    notes = (*(note for note in suite.notes if note not in (*NOT_SHRUNK, *notes)), *notes)
    if len(codes) >= len(suite):
        return replace(suite, notes=notes)
    rows = _rows_of(codes)
    stale = tuple(result_warnings(model, suite.rows))
    notes = (*(note for note in notes if note not in stale), *result_warnings(model, rows))
    free = free_cells(goal, codes, kept, options.jobs) if suite.free else ()
    # An ID stands for a test's values, so only a seed that is as it was keeps its own.
    same = (index < len(kept) and row == suite.rows[index] for index, row in enumerate(rows))
    unmoved = max((index + 1 for index, s in enumerate(suite.seeds) if s.carried), default=0)
    shrunk = replace(
        suite,
        rows=rows,
        report=report,
        changes=tuple(c for c in suite.changes if c.index is None or c.index < unmoved),
        notes=notes,
        free=free,
        extra_cells=suite.extra_cells[: len(kept)],
        ids=tuple(old if stays else None for old, stays in zip(suite.ids, same, strict=False)),
    )
    return with_members(shrunk, suite.members[: len(kept)])


def make_suite(
    prepared: Preparation, codes: Array, report: Report, notes: Iterable[Problem]
) -> Suite:
    """`codes` are whole, verified tests, the seeds first."""
    goal, options, given, plan, kept, baseline = prepared
    model, rows = goal.model, _rows_of(codes)
    before = (*model.warnings, *zero_divisors(model), *goal.notes, *given.notes)
    suite = Suite(
        model=model,
        rows=rows,
        report=report,
        lower_bound=baseline.bound,
        covered_by_seeds=baseline.covered_by_seeds,
        seeds=tuple(plan.seeds),
        extra_columns=given.extra_columns,
        extra_cells=tuple(plan.extras),
        repairs=plan.repairs(rows),
        dropped=tuple(plan.dropped),
        notes=(*before, *notes, *result_warnings(model, rows)),
        free=free_cells(goal, codes, kept, options.jobs) if options.dont_care else (),
    )
    return with_members(suite, plan.members)


def _rows_of(codes: Array) -> tuple[tuple[int, ...], ...]:
    return tuple(zip(*codes.T.tolist(), strict=True))


def _finish(
    goal: Goal,
    kept: Array,
    baseline: Baseline,
    jobs: Sequence[Job],
    built: Sequence[Array],
    spent: int = 0,
) -> tuple[Array, Report, tuple[Problem, ...], LowerBound]:
    options, monitor = jobs[0].options, jobs[0].monitor
    rising = RisingBound(goal, baseline, [job.reduction for job in jobs])
    if options.shrinks or goal.tuples <= _MOST_TUPLES_IF_FAST:
        rising.glance(built, GLANCE_WORK, rounds=1)
    monitor.raise_bound(rising.claim())
    built, notes = shrink_each(jobs, built, rising, spent) if options.shrinks else (built, ())
    monitor.other_tests = 0
    monitor.report("verifying", 0, sum(map(len, built)))
    seeds, added = np.empty_like(kept), []
    for share, job, own in zip(baseline.shares, jobs, built, strict=True):
        tests = share.part.outward(favour_weights(job, own))
        seeds[share.seeds] = tests[: len(share.seeds)]
        added.append(tests[len(share.seeds) :])
    codes = by_coverage(goal, np.concatenate([seeds, *added]), len(seeds), options)
    codes, more_notes = with_every_value(goal, codes)
    report = _verified(goal, codes, kept, options, whole=True)
    return codes, report, (*notes, *more_notes), rising.checked()


def _verified(
    goal: Goal, codes: Array, kept: Array, options: Options, whole: bool = False
) -> Report:
    report = verify_codes(goal, codes, options.jobs, lambda: None)
    keeps_seeds = ((codes[: len(kept)] == kept) | (kept == FREE)).all()
    if not (report.valid and keeps_seeds and (report.complete or not whole)):
        raise RuntimeError(f"The generated suite failed verification, which is a bug: {report}")
    return report
