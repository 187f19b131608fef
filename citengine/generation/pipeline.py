"""One run: plan the seeds, build, shrink, order, verify."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from citengine.analysis.bound import outlook
from citengine.analysis.division import zero_divisors
from citengine.analysis.goal import Goal
from citengine.analysis.report import Report
from citengine.analysis.verification import verify_codes
from citengine.generation.build import Builder
from citengine.generation.options import Options
from citengine.generation.progress import Monitor
from citengine.generation.seeds import plan_seeds
from citengine.generation.suite import Suite
from citengine.jit import Array
from citengine.model.tests import GivenTests
from citengine.space import valid_space
from citengine.space.feasibility import feasibility
from citengine.space.walk import flatten


def generate_suite(goal: Goal, given: GivenTests, options: Options, monitor: Monitor) -> Suite:
    model = goal.model
    monitor.report("preparing", 0, 0)
    goal.check_limits()
    space = valid_space(model)
    plan = plan_seeds(model, given, options.on_conflict, monitor)
    kept = np.array(plan.kept, np.int16).reshape(-1, goal.width)
    bound, _, covered_by_seeds = outlook(goal, kept, options.jobs, monitor.tick)
    monitor.lower_bound = bound

    def tick(done, tests):
        monitor.tick()
        monitor.report("building", done, tests)

    tables = feasibility(space, goal.strength, monitor.tick)
    codes = Builder(goal, flatten(space), tables, options.random_seed, tick).build(kept, kept[:0])
    report = _verified(goal, codes, options, monitor)
    rows = tuple(map(tuple, codes.tolist()))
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
        notes=(*model.warnings, *zero_divisors(model), *goal.notes, *given.notes),
    )


def _verified(goal: Goal, codes: Array, options: Options, monitor: Monitor) -> Report:
    monitor.report("verifying", 0, len(codes))
    report = verify_codes(goal, codes, options.jobs, lambda: None)
    if not (report.valid and report.complete):
        raise RuntimeError(f"The generated suite failed verification, which is a bug: {report}")
    return report
