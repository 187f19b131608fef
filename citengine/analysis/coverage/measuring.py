"""Puts a review together: the curves and the pair matrix, as far as their limits allow."""

from dataclasses import replace
from itertools import accumulate

from citengine import limits
from citengine.analysis.counting import TupleCounter
from citengine.analysis.coverage.curve import Curve
from citengine.analysis.coverage.pairs import pair_matrix
from citengine.analysis.coverage.review import Review, counted_codes
from citengine.analysis.goal import Goal
from citengine.analysis.report import LowerBound, Report
from citengine.analysis.rising import quick_baseline
from citengine.errors import LimitError
from citengine.jit import Array
from citengine.model import FREE, Model
from citengine.model.system import tuple_counts
from citengine.model.tests import GivenTests
from citengine.space import valid_space
from citengine.wording import counted

_STEPS_PER_GROUP = 100
# Among parameters whose constraints are too large for a diagram, a tuple may need the SAT solver.
_STEPS_PER_PROBE = 200


def review_tests(
    model: Model,
    given: GivenTests,
    uncut: int,
    report: Report,
    seeds: Array,
    fixed: Array,
    bound: LowerBound | None,
    jobs: int,
) -> Review:
    """`seeds` has the codes that the user's seeds gave, and `fixed` all that had to be kept.

    `bound` is the lower bound, if a run has found it already.
    """
    codes, goal = counted_codes(model, given, report), Goal.of(model, report)
    next_curve, why_no_next_curve = None, ""
    try:
        higher = _next_goal(goal, len(codes))
        next_curve = _with_seeds(count_curve(higher, codes, jobs), higher, seeds, jobs)
    except LimitError as limit:
        why_no_next_curve = limit.problems[0].message
    matrix, why_no_matrix = None, ""
    try:
        matrix = pair_matrix(model, codes, seeds, report.negative_tests)
    except LimitError as limit:
        why_no_matrix = limit.problems[0].message
    curve = _with_seeds(curve_of(report), goal, seeds, jobs)
    guide = codes if report.complete and (codes != FREE).all() else None
    return Review(
        model=model,
        given=given,
        uncut=uncut,
        report=report,
        curve=curve,
        next_curve=next_curve,
        why_no_next_curve=why_no_next_curve,
        matrix=matrix,
        why_no_matrix=why_no_matrix,
        lower_bound=bound or quick_baseline(goal, fixed, jobs, guide).bound,
    )


def curve_of(report: Report) -> Curve:
    return Curve(report.strength, report.feasible, tuple(accumulate(report.gains, initial=0)))


def count_curve(goal: Goal, codes: Array, jobs: int) -> Curve:
    gains, feasible = TupleCounter(goal, codes).gains(jobs)
    return Curve(goal.strength, feasible, (0, *gains.cumsum().tolist()))


def _with_seeds(curve: Curve, goal: Goal, seeds: Array, jobs: int) -> Curve:
    if not len(seeds):
        return curve
    return replace(curve, by_seeds=count_curve(goal, seeds, jobs).covered)


def _next_goal(own: Goal, tests: int) -> Goal:
    model, strength = own.model, own.strength
    if strength == len(model.concrete):
        raise LimitError(f"Strength {strength} spans all the parameters, so there is no next one.")
    goal = Goal(model, strength + 1, own.negative_tests)
    probed = sum(
        tuple_counts([model.sizes[p] for p in component.parameters], goal.strength)[-1]
        for component in valid_space(model).components
        if not component.whole
    )
    steps = goal.tuples + goal.group_count * (_STEPS_PER_GROUP + tests) + probed * _STEPS_PER_PROBE
    if steps > limits.CURVE_STEPS:
        raise LimitError(
            f"Strength {goal.strength} is left out: counting its {goal.combinations:,} "
            f"combinations in {counted(tests, 'test')} takes {steps:,} steps, "
            f"and the limit is {limits.CURVE_STEPS:,}."
        )
    return goal
