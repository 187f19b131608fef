"""What comes before any generator's work, and the account that goes with its tests."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from citengine import limits
from citengine.analysis.bound import Outlook, outlook
from citengine.analysis.division import zero_divisors
from citengine.analysis.goal import Goal
from citengine.analysis.report import LowerBound, Report
from citengine.analysis.results import result_warnings
from citengine.errors import LimitError, Problem
from citengine.generation.spare import free_cells
from citengine.jit import Array
from citengine.model.tests import GivenTests
from citengine.options import Options
from citengine.progress import Monitor
from citengine.seeds.in_model import plan_all_seeds
from citengine.seeds.repair import SeedPlan
from citengine.space.repairs import Repairer
from citengine.suites.suite import Suite


class Preparation(NamedTuple):
    """`kept` holds the codes of the seeds' kept cells."""

    goal: Goal
    options: Options
    given: GivenTests
    plan: SeedPlan
    kept: Array
    ahead: Outlook

    def suite(self, codes: Array, report: Report, notes: Iterable[Problem]) -> Suite:
        """`codes` are whole, verified tests, the seeds first."""
        goal, options, given, plan, kept, ahead = self
        model, rows = goal.model, rows_of(codes)
        before = (*model.warnings, *zero_divisors(model), *goal.notes, *given.notes)
        return Suite(
            model=model,
            rows=rows,
            report=report,
            lower_bound=ahead.bound,
            covered_by_seeds=ahead.covered_by_seeds,
            seeds=tuple(plan.seeds),
            extra_columns=given.extra_columns,
            extra_cells=tuple(plan.extras),
            repairs=plan.repairs(rows),
            dropped=tuple(plan.dropped),
            notes=(*before, *notes, *result_warnings(model, rows)),
            free=free_cells(goal, codes, kept, options.jobs) if options.dont_care else (),
        )


def prepare(
    goal: Goal,
    given: GivenTests,
    options: Options,
    monitor: Monitor,
    repairer: Repairer | None = None,
) -> Preparation:
    """Plans the seeds and finds the lower bound, for a goal whose limits have been checked."""
    plan, given = plan_all_seeds(goal.model, given, options.on_conflict, monitor, repairer)
    kept = np.array(plan.kept, np.int16).reshape(-1, goal.width)
    ahead = outlook(goal, kept, options.jobs, monitor.tick)
    _check_room(goal, ahead.bound)
    monitor.lower_bound = ahead.bound
    return Preparation(goal, options, given, plan, kept, ahead)


def rows_of(codes: Array) -> tuple[tuple[int, ...], ...]:
    return tuple(zip(*codes.T.tolist(), strict=True))


def _check_room(goal: Goal, bound: LowerBound) -> None:
    if bound.size * goal.width > limits.SUITE_CELLS:
        message = (
            f"The suite needs at least {bound.size:,} tests, as {bound.reason}. With "
            f"{goal.width:,} parameters, that is past the limit of {limits.SUITE_CELLS:,} cells. "
            "Lower the strength, or use fewer values."
        )
        raise LimitError(Problem(message, goal.model.source))
