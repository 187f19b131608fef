"""What every stage of one run works from."""

from dataclasses import dataclass

from citengine.analysis.goal import Goal
from citengine.analysis.report import LowerBound
from citengine.jit import Array
from citengine.options import Options
from citengine.progress import Monitor
from citengine.space.feasibility import Feasibility
from citengine.space.walk import FlatSpace


@dataclass(frozen=True)
class Job:
    """`kept` holds the codes of the seeds, with FREE for the cells that the generator may use."""

    goal: Goal
    kept: Array
    bound: LowerBound
    space: FlatSpace
    tables: Feasibility
    options: Options
    monitor: Monitor
