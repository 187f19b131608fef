"""How much the seeds cover on their own."""

from dataclasses import dataclass, field

import numpy as np

from citengine.analysis.goal import Goal
from citengine.model import FREE
from citengine.model.tests import GivenTests
from citengine.seeds.repair import codes_of
from citengine.space import valid_space
from citengine.space.repairs import Repairer


@dataclass(frozen=True)
class SeedCoverage:
    """A seed in conflict counts with the cells that its repair keeps.

    `gains` gives, for each seed in order, the tuples that it is the first to cover. `idle_rows`
    has the row numbers of the seeds that state something and gain nothing: without all of them,
    the rest cover as much.
    """

    strength: int
    covered: int
    feasible: int
    gains: tuple[int, ...] = field(repr=False)
    idle_rows: tuple[int, ...] = field(repr=False)


def measure_seeds(goal: Goal, given: GivenTests, jobs: int) -> SeedCoverage:
    from citengine.analysis.census import Census  # It loads numba, which `SeedCoverage` must not.

    goal.check_limits()
    kept = codes_of(goal.model, given.tests)
    for index, freed in Repairer(valid_space(goal.model)).releases(kept, lambda: None).items():
        kept[index, freed] = FREE
    gains, feasible = np.zeros(len(kept), np.int64), 0
    for counts in Census(goal, kept).counts(jobs):
        gains += counts.gains
        feasible += int(counts.feasible.sum())
    idle = np.flatnonzero((gains == 0) & (kept != FREE).any(axis=1))
    idle_rows = tuple(given.tests[index].row for index in idle)
    return SeedCoverage(goal.strength, int(gains.sum()), feasible, tuple(gains.tolist()), idle_rows)
