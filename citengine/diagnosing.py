"""The public function that turns outcomes into a diagnosis."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Unpack

from citengine import limits
from citengine.api import as_read, given_tests
from citengine.diagnosis.findings import Diagnosis
from citengine.errors import LimitError, OptionError, Problem, TableError, did_you_mean
from citengine.formats.tables.choices import Choices
from citengine.formats.tables.statuses import status_of
from citengine.model import FREE, Model
from citengine.model.system import require_model
from citengine.model.tests import GivenTest
from citengine.outcomes import Outcomes, load_outcomes
from citengine.suites.ids import ID_COLUMN
from citengine.wording import counted

Test = Mapping[str, object]
Executed = Iterable[tuple[Test, bool]] | Outcomes | str | os.PathLike[str]


class _Executed(NamedTuple):
    tests: list[Test]
    passed: list[bool]
    labels: list[str]
    blocked: list[Test]
    notes: tuple[Problem, ...] = ()


def diagnose(
    model: Model,
    outcomes: Executed,
    *,
    unavailable: Mapping[str, object] | None = None,
    planned: Iterable[Test] = (),
    blocked: Iterable[Test] = (),
    labels: Sequence[str] | None = None,
    strength: int = 2,
    **choices: Unpack[Choices],
) -> Diagnosis:
    """Which combinations make tests fail, and which tests to execute next.

    `outcomes` are (test, passed) pairs, or a table with a status column. It keeps no state: call
    it again with the longer list. No follow-up is `planned` or `blocked` already, or holds a value
    that is `unavailable`, as in `{"browser": ["Safari"]}`. `labels` name the outcomes' tests in
    messages. In the end, the combinations of `strength` values that only failed tests held are
    covered again. The `choices`, such as `sheet`, say how to read a table.
    """
    require_model(model)
    if isinstance(strength, bool) or not isinstance(strength, int) or strength < 1:
        raise OptionError(f"The strength must be a whole number from 1 up, not {strength!r}.")
    if isinstance(outcomes, str | os.PathLike):
        outcomes = load_outcomes(outcomes, model, **choices)
    else:
        as_read(model, (), choices)
    executed = _from_file(outcomes) if isinstance(outcomes, Outcomes) else _from_pairs(outcomes)
    if labels is not None and len(labels) != len(executed.tests):
        raise OptionError(f"There are {counted(len(executed.tests), 'outcome')}: label each one.")
    if (failures := executed.passed.count(False)) > limits.FAILED_TESTS:
        raise LimitError(
            f"{failures:,} tests failed, and the limit is {limits.FAILED_TESTS:,}. "
            "Diagnose a part of them, with all the passed tests."
        )
    labels = labels or executed.labels
    try:
        given = given_tests(model, executed.tests)
    except TableError as error:
        raise TableError(*(_by_label(each, labels) for each in error.problems)) from None
    planned = list(planned)
    waiting = given_tests(model, planned).tests
    ids = [str(test.get(ID_COLUMN, "")) for test in planned]
    stopped = given_tests(model, [*blocked, *executed.blocked]).tests
    barred = _unavailable(model, unavailable or {})

    from citengine.diagnosis.chooser import Chooser
    from citengine.diagnosis.columns import Columns
    from citengine.diagnosis.evidence import sorted_out
    from citengine.diagnosis.inquiry import Inquiry
    from citengine.diagnosis.telling import Telling

    columns = Columns(model, [*given.tests, *waiting, *stopped, *(test for _, test in barred)])
    evidence = sorted_out(columns, given.tests, executed.passed)
    taken = [columns.row(test) for test in (*waiting, *stopped)]
    chooser = Chooser(columns, evidence, taken, {columns.cell(*each) for each in barred})
    inquiry = Inquiry(evidence, chooser, taken[: len(waiting)], strength)
    told = Telling(inquiry, evidence, chooser, labels).diagnosis(ids)
    read = (_by_label(note, labels) for note in given.notes)
    return replace(told, notes=(*executed.notes, *read, *told.notes))


def _by_label(problem: Problem, labels: Sequence[str]) -> Problem:
    """A place in the list of executed tests would pass for one in the user's file."""
    if not (found := re.match(r"row ([0-9]+), column [0-9]+", problem.message)):
        return problem
    message = labels[int(found[1]) - 1] + problem.message[found.end() :]
    return replace(problem, message=message, span=None)


def _from_pairs(pairs: object) -> _Executed:
    if isinstance(pairs, Mapping | bytes) or not isinstance(pairs, Iterable):
        raise OptionError(
            f"Outcomes are (test, passed) pairs or a table's path, not {type(pairs).__name__}."
        )
    executed = _Executed([], [], [], [])
    for number, pair in enumerate(pairs, 1):
        if not isinstance(pair, Sequence) or len(pair) != 2 or not isinstance(pair[0], Mapping):
            raise OptionError(f"Outcome {number} must be a pair such as ({{'os': 'Linux'}}, True).")
        test, passed = pair
        # Any word is true to Python, "failed" too.
        if isinstance(passed, str):
            passed = {"passed": True, "failed": False}.get(status_of(passed) or "")
        if passed not in (True, False):
            raise OptionError(f"Outcome {number} must be True or False, not {pair[1]!r:.60}.")
        executed.tests.append(test)
        executed.passed.append(bool(passed))
        executed.labels.append(f"test {number}")
    return executed


def _from_file(read: Outcomes) -> _Executed:
    done = [each for each in read.outcomes if each.status in ("passed", "failed")]
    if done and not any(each.values for each in done):
        message = "these outcomes do not give their tests' values. Give the tests as well."
        raise TableError(Problem(message, read.source))
    return _Executed(
        [each.values for each in done],
        [each.status == "passed" for each in done],
        [each.test_id or f"row {each.row}" for each in done],
        [each.values for each in read.outcomes if each.status == "blocked"],
        read.notes,
    )


def _unavailable(model: Model, values: Mapping[str, object]) -> list[tuple[int, GivenTest]]:
    """Each value's parameter, and a test that holds just that value."""
    if not isinstance(values, Mapping):
        raise OptionError("Unavailable values go by parameter, as in {'os': ['Linux']}.")
    found = []
    for name, some in values.items():
        if name not in model.names:
            hint = did_you_mean(str(name), model.names)
            raise OptionError(f"The model has no parameter '{name}'.{hint}")
        position = model.names.index(name)
        for value in some if isinstance(some, Iterable) and not isinstance(some, str) else [some]:
            (test,) = given_tests(model, [{name: value}]).tests
            if test.codes[position] == FREE:
                hint = did_you_mean(str(value), model.parameters[position].labels)
                raise OptionError(f"'{name}' has no value '{value}'.{hint}")
            found.append((position, test))
    return found
