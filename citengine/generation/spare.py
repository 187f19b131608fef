"""The cells that coverage does not need: they go to heavier values, or are shown as free."""

import numpy as np

from citengine.analysis.counting import TupleCounter
from citengine.analysis.goal import Goal
from citengine.generation.build.cells import fill_column
from citengine.generation.build.growth import Rows
from citengine.generation.preparation import Job
from citengine.jit import Array, random_state
from citengine.model import FREE
from citengine.model.expressions import parameters_in
from citengine.space.walk import new_walk


def favour_weights(job: Job, codes: Array) -> Array:
    """Chooses the spare cells of the weighted parameters again."""
    parameters = job.goal.model.parameters
    weighted = np.array([len(set(parameter.weights)) > 1 for parameter in parameters])
    if not weighted.any():
        return codes
    spare = _spare_cells(job.goal, codes, job.kept, job.options.jobs) & weighted
    rows = Rows(np.where(spare, FREE, codes).astype(np.int16), codes.copy(), np.array([len(codes)]))
    walk = new_walk(job.space, random_state(job.options.random_seed))
    for parameter in np.flatnonzero(weighted).tolist():
        fill_column(job.space, walk, rows, parameter, parameters[parameter].weights)
    return rows.cells


def free_cells(goal: Goal, codes: Array, kept: Array, jobs: int) -> tuple[frozenset[int], ...]:
    """For each test, the parameters that may all take any values but negative ones.

    The suite stays valid and complete, and its expected results stay as they are.
    """
    spare = _spare_cells(goal, codes, kept, jobs)
    if goal.has_absent:
        # A value may be in no combination, and still have its test.
        spare &= _spare_cells(Goal(goal.model, 1), codes, kept, jobs)
    for parameter, code in goal.model.negative_cells:
        spare[codes[:, parameter] == code, parameter] = False
    for result in goal.model.results:
        for condition in filter(None, (rule.condition for rule in result.rules)):
            spare[:, parameters_in(condition.expression)] = False
    return tuple(
        goal.space.indifferent(test, np.flatnonzero(candidates).tolist())
        for test, candidates in zip(codes.tolist(), spare, strict=True)
    )


def _spare_cells(goal: Goal, codes: Array, kept: Array, jobs: int) -> Array:
    spare = ~TupleCounter(goal, codes).needed_cells(jobs)
    spare[: len(kept)] &= kept == FREE
    return spare
