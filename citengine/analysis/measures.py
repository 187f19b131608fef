"""The measures that compare models (Bombarda, Crippa and Gargantini, 2021)."""

from dataclasses import dataclass
from math import prod

import numpy as np

from citengine.analysis.goal import Goal
from citengine.analysis.report import LowerBound
from citengine.analysis.rising import quick_baseline
from citengine.errors import LimitError, Problem
from citengine.model import Model, Operation
from citengine.model.expressions import LOGICAL, nodes
from citengine.options import NegativeTests
from citengine.space import valid_space


@dataclass(frozen=True)
class Measures:
    """Counts are exact. One that is past a limit is None, and `unknown` says why, by its name."""

    strength: int
    parameters: int
    constraints: int
    operators: int
    size: int
    valid_tests: int | None
    tuples: int
    feasible_tuples: int | None
    lower_bound: LowerBound | None
    unknown: dict[str, str]
    notes: tuple[Problem, ...] = ()

    @property
    def test_validity_ratio(self) -> float | None:
        return None if self.valid_tests is None else self.valid_tests / self.size

    @property
    def tuple_validity_ratio(self) -> float | None:
        return None if self.feasible_tuples is None else self.feasible_tuples / self.tuples


def measure(model: Model, strength: int, jobs: int, negative_tests: NegativeTests) -> Measures:
    goal = Goal(model, strength, negative_tests)
    valid_tests = feasible = bound = None
    reason = "Too many parameters are tied together by constraints to count their valid tests."
    unknown = {}
    try:
        valid_tests = valid_space(model).count()
        baseline = quick_baseline(goal, np.zeros((0, goal.width), np.int16), jobs)
        bound, feasible = baseline.bound, baseline.feasible
    except LimitError as error:
        unknown["feasible_tuples"] = error.problems[0].message
    if valid_tests is None:
        unknown["valid_tests"] = reason
    if not model.all_constraints:
        feasible, unknown = goal.combinations, {}
    return Measures(
        strength=goal.strength,
        parameters=len(model.parameters),
        constraints=len(model.constraints),
        operators=logical_operators(model),
        size=prod(goal.sizes),
        valid_tests=valid_tests,
        tuples=goal.combinations,
        feasible_tuples=feasible,
        lower_bound=bound,
        unknown=unknown,
        notes=goal.notes,
    )


def logical_operators(model: Model) -> int:
    """Each not, and, or, => and <=>, as written."""
    return sum(
        max(1, len(node.operands) - 1)
        for constraint in model.constraints
        for node in nodes(constraint.written or constraint.expression)
        if isinstance(node, Operation) and node.operator in LOGICAL
    )
