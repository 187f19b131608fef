"""One run: plan the seeds, build, shrink, order, verify."""

from dataclasses import replace

import numpy as np

from citengine.analysis.bound import outlook
from citengine.analysis.division import zero_divisors
from citengine.analysis.goal import Goal
from citengine.analysis.report import LowerBound, Report
from citengine.analysis.results import result_warnings
from citengine.analysis.verification import verify_codes
from citengine.errors import OptionError, Problem
from citengine.generation.job import Job
from citengine.generation.model_seeds import plan_all_seeds
from citengine.generation.options import Options
from citengine.generation.order import by_coverage
from citengine.generation.progress import Monitor
from citengine.generation.shrink import NOT_SHRUNK, shrunk, too_large_to_shrink
from citengine.generation.starts import smallest_build
from citengine.generation.suite import Suite
from citengine.jit import Array
from citengine.model import FREE
from citengine.model.tests import GivenTests
from citengine.space import valid_space
from citengine.space.feasibility import feasibility
from citengine.space.walk import flatten


def generate_suite(goal: Goal, given: GivenTests, options: Options, monitor: Monitor) -> Suite:
    model = goal.model
    monitor.report("preparing", 0, 0)
    goal.check_limits()
    plan, given = plan_all_seeds(model, given, options.on_conflict, monitor)
    kept = np.array(plan.kept, np.int16).reshape(-1, goal.width)
    bound, feasible, covered_by_seeds = outlook(goal, kept, options.jobs, monitor.tick)
    job = _job(goal, kept, bound, options, monitor)
    rows, report, notes = _finish(job, smallest_build(job, feasible))
    notes += tuple(result_warnings(model, rows))
    return Suite(
        model=model,
        rows=rows,
        report=report,
        lower_bound=bound,
        covered_by_seeds=covered_by_seeds,
        seeds=tuple(plan.seeds),
        extra_columns=given.extra_columns,
        repairs=plan.repairs(rows),
        dropped=tuple(plan.dropped),
        notes=(*model.warnings, *zero_divisors(model), *goal.notes, *given.notes, *notes),
    )


def shrink_suite(suite: Suite, options: Options, monitor: Monitor) -> Suite:
    if not suite.report.complete:
        raise OptionError("Only a complete suite can be shrunk. Use it as seeds to complete it.")
    model = suite.model
    monitor.report("preparing", 0, len(suite))
    codes = np.array(suite.rows, np.int16)
    kept = np.full((len(suite.seeds), len(model.parameters)), FREE, np.int16)
    for index, seed in enumerate(suite.seeds):
        kept[index, list(seed.kept)] = codes[index, list(seed.kept)]
    job = _job(Goal(model, suite.strength), kept, suite.lower_bound, options, monitor)
    rows, report, notes = _finish(job, codes)
    if len(rows) == len(suite):
        rows, report = suite.rows, suite.report
    position = {name: index for index, name in enumerate(model.names)}
    repairs = []
    for repair in suite.repairs:
        parameter = position[repair.parameter]
        value = model.parameters[parameter].values[rows[repair.index][parameter]]
        repairs.append(replace(repair, new=value))
    stale = (*NOT_SHRUNK, *result_warnings(model, suite.rows))
    notes = (*(n for n in suite.notes if n not in stale), *notes, *result_warnings(model, rows))
    return replace(suite, rows=rows, report=report, repairs=tuple(repairs), notes=notes)


def _job(goal: Goal, kept: Array, bound: LowerBound, options: Options, monitor: Monitor) -> Job:
    monitor.lower_bound = bound
    space = valid_space(goal.model)
    tables = feasibility(space, goal.strength, monitor.tick)
    return Job(goal, kept, bound, flatten(space), tables, options, monitor)


def _finish(
    job: Job, codes: Array
) -> tuple[tuple[tuple[int, ...], ...], Report, tuple[Problem, ...]]:
    notes: tuple[Problem, ...] = ()
    if job.options.shrinks and len(codes) > job.bound.size:
        if note := too_large_to_shrink(job, len(codes)):
            notes = (note,)
        else:
            codes = shrunk(job, codes)
    job.monitor.report("verifying", 0, len(codes))
    codes = by_coverage(job, codes)
    report = verify_codes(job.goal, codes, job.options.jobs, lambda: None)
    keeps_seeds = ((codes[: len(job.kept)] == job.kept) | (job.kept == FREE)).all()
    if not (report.valid and report.complete and keeps_seeds):
        raise RuntimeError(f"The generated suite failed verification, which is a bug: {report}")
    return tuple(zip(*codes.T.tolist(), strict=True)), report, notes
