"""Whether a suite is valid and complete. It trusts nothing but the tests and the model."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from citengine.analysis.counting import Counts, TupleCounter
from citengine.analysis.evaluate import broken_constraints
from citengine.analysis.goal import Goal
from citengine.analysis.reasons import UnknownValues, breaks
from citengine.analysis.report import InvalidTest, Report, RuleTest
from citengine.jit import Array
from citengine.model import FREE, Constraint, Model, Value
from citengine.model.tests import GivenTest
from citengine.space import valid_space

LISTED_MISSING = 1_000


def verify_given(
    goal: Goal, tests: Sequence[GivenTest], jobs: int, most_listed: int = LISTED_MISSING
) -> Report:
    """The verdict on a user's tests, which may be partial, or name values that do not exist."""
    codes = np.array([test.codes for test in tests], np.int16).reshape(-1, goal.width)
    unknown = UnknownValues(goal.model)
    unreadable = {
        index: " ".join(unknown.explain(*cell).reason for cell in test.unknown.items())
        for index, test in enumerate(tests)
        if test.unknown
    }
    rows = [test.row for test in tests]
    breaking = {index: test.breaks for index, test in enumerate(tests) if test.breaks}
    apart = list(_set_apart(goal.model, codes, rows, unreadable, breaking))
    return _count(goal, codes, apart, jobs, most_listed, lambda: None)


def verify_codes(
    goal: Goal,
    codes: Array,
    jobs: int,
    tick: Callable[[], None],
    breaking: Mapping[int, str] | None = None,
) -> Report:
    """`breaking` names, by index, the constraint that a test is meant to break."""
    apart = list(_set_apart(goal.model, codes, range(1, len(codes) + 1), {}, breaking or {}))
    return _count(goal, codes, apart, jobs, LISTED_MISSING, tick)


def _set_apart(
    model: Model,
    codes: Array,
    rows: Sequence[int],
    unreadable: Mapping[int, str],
    breaking: Mapping[int, str],
) -> Iterator[InvalidTest | RuleTest]:
    """The tests that cover nothing."""
    space = valid_space(model)
    partial = (codes == FREE).any(axis=1)
    whole = np.flatnonzero(~partial)
    broken = {int(whole[i]): found for i, found in broken_constraints(model, codes[whole]).items()}
    for index in sorted({*broken, *breaking, *np.flatnonzero(partial).tolist()}):
        each = tuple(model.all_constraints[position] for position in broken.get(index, ()))
        if index in unreadable:
            yield InvalidTest(index, rows[index], unreadable[index], ())
        elif rule := breaking.get(index):
            if [constraint.name for constraint in each] == [rule]:
                yield RuleTest(index, rule)
            else:
                reason = _not_as_meant(model, rule, each, partial[index])
                yield InvalidTest(index, rows[index], reason, each)
        elif each:
            yield InvalidTest(index, rows[index], breaks(each, together=False), each)
        elif together := space.why_not(codes[index].tolist()):
            yield InvalidTest(index, rows[index], breaks(together, together=True), together)


def _not_as_meant(model: Model, rule: str, broken: Sequence[Constraint], is_partial: bool) -> str:
    if rule not in (constraint.name for constraint in model.constraints):
        return f"It is meant to break '{rule}', but no constraint has that name."
    if is_partial:
        return f"It is meant to break '{rule}' alone, so it needs a value in every cell."
    if not broken:
        return f"It is meant to break '{rule}', but breaks nothing."
    return f"It is meant to break '{rule}' alone. {breaks(broken, together=False)}"


def _count(
    goal: Goal,
    codes: Array,
    apart: Sequence[InvalidTest | RuleTest],
    jobs: int,
    most_listed: int,
    tick: Callable[[], None],
) -> Report:
    counted = codes.copy()
    counted[[test.index for test in apart]] = FREE
    counter = TupleCounter(goal, counted, tick)
    gains = np.zeros(len(codes), np.int64)
    feasible = missing = 0
    listed: list[dict[str, Value]] = []
    for counts in counter.counts(jobs):
        gains += counts.gains
        feasible += int(counts.feasible.sum())
        missing += int(counts.missing.sum())
        listed += _missing_tuples(counter, counts, most_listed - len(listed))
    return Report(
        strength=goal.strength,
        tests=len(codes),
        covered=feasible - missing,
        missing=missing,
        infeasible=goal.combinations - feasible,
        gains=tuple(gains.tolist()),
        invalid_tests=tuple(test for test in apart if isinstance(test, InvalidTest)),
        missing_tuples=tuple(listed),
        notes=goal.notes,
        mixed=bool(goal.relations),
        negative_tests=goal.negative_tests,
        rule_tests=tuple(test for test in apart if isinstance(test, RuleTest)),
    )


def _missing_tuples(counter: TupleCounter, counts: Counts, room: int) -> list[dict[str, Value]]:
    found: list[dict[str, Value]] = []
    for group in counts.groups[counts.missing > 0]:
        if len(found) >= room:
            break
        members = [counter.goal.model.parameters[index] for index in group]
        for codes in counter.missing_in(group)[: room - len(found)].tolist():
            found.append({p.name: p.values[code] for p, code in zip(members, codes, strict=True)})
    return found
