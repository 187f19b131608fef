"""What comes before any generator's work: the seeds' plan, the lower bound, and the jobs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from citengine import limits
from citengine.analysis.bound import Baseline, find_baseline
from citengine.analysis.counting import TupleCounter, tables_for
from citengine.analysis.goal import Goal
from citengine.analysis.reduction import Reduction, reduced
from citengine.analysis.report import LowerBound
from citengine.errors import LimitError, Problem
from citengine.jit import Array
from citengine.model.tests import GivenTests
from citengine.options import Options
from citengine.progress import Monitor
from citengine.seeds.repair import SeedPlan, plan_seeds
from citengine.space.feasibility import Feasibility
from citengine.space.repairs import Repairer
from citengine.space.walk import FlatSpace, flatten


@dataclass(frozen=True)
class Job:
    """What every stage works from, for one part of the goal.

    `kept` holds the codes of the seeds, with FREE for the cells that the generator may use.
    """

    goal: Goal
    kept: Array
    bound: LowerBound
    tables: Feasibility
    options: Options
    monitor: Monitor

    @cached_property
    def space(self) -> FlatSpace:
        return flatten(self.goal.space)

    @cached_property
    def reduction(self) -> Reduction | None:
        return reduced(self.goal, self.monitor.tick, self.options.shrinks)


class Preparation(NamedTuple):
    """`kept` holds the codes of the seeds as repaired, with FREE for the generator's cells."""

    goal: Goal
    options: Options
    given: GivenTests
    plan: SeedPlan
    kept: Array
    baseline: Baseline


def prepare(
    goal: Goal,
    given: GivenTests,
    options: Options,
    monitor: Monitor,
    repairer: Repairer | None = None,
) -> Preparation:
    """Plans the seeds and finds the lower bound, for a goal whose limits have been checked."""
    plan, given = plan_seeds(goal.model, given, options.on_conflict, monitor, repairer)
    kept = np.array(plan.fixed, np.int16).reshape(-1, goal.width)
    baseline = find_baseline(goal, kept, options.jobs, monitor.tick)
    if any(plan.releases):
        # What a repair covers is not the seeds' own doing.
        own = TupleCounter(goal, np.array(plan.kept, np.int16), monitor.tick)
        baseline = baseline._replace(covered_by_seeds=int(own.gains(options.jobs)[0].sum()))
    _check_room(goal, baseline.bound)
    monitor.lower_bound = baseline.bound
    return Preparation(goal, options, given, plan, kept, baseline)


def jobs_for(baseline: Baseline, kept: Array, options: Options, monitor: Monitor) -> list[Job]:
    jobs = []
    for part, seeds, bound, *_ in baseline.shares:
        goal = part.goal
        tables = tables_for(goal, monitor.tick)
        own = part.inward(kept[seeds])
        jobs.append(Job(goal, own, bound, tables, options, monitor))
    return jobs


def _check_room(goal: Goal, bound: LowerBound) -> None:
    if bound.size * goal.width > limits.SUITE_CELLS:
        message = (
            f"The suite needs at least {bound.size:,} tests, as {bound.reason}. With "
            f"{goal.width:,} parameters, that is past the limit of {limits.SUITE_CELLS:,} cells. "
            "Lower the strength, or use fewer values."
        )
        raise LimitError(Problem(message, goal.model.source))
