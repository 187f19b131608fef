"""The functions that `citengine` exports.

Each imports what it needs when it is called, so that importing the package loads no numba.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from citengine.analysis.reading import read_tests
from citengine.analysis.report import Report
from citengine.errors import OptionError, Problem
from citengine.formats.models import parse_model
from citengine.formats.tables import load_table
from citengine.formats.tables.choices import Choices, checked
from citengine.formats.tables.spelling import Words
from citengine.model import Model
from citengine.model.system import require_model
from citengine.model.tests import GivenTest, GivenTests, Table
from citengine.options import Effort, NegativeTests, OnConflict, Options
from citengine.progress import Monitor, Progress, Stop
from citengine.suites.ids import id_label, with_ids
from citengine.suites.suite import Suite
from citengine.threads import job_count
from citengine.wording import listed

if TYPE_CHECKING:
    from citengine.analysis.goal import Goal
    from citengine.analysis.measures import Measures

Tests = Iterable[Mapping[str, object]] | Table | GivenTests | str | os.PathLike[str]


def generate(
    model: Model,
    strength: int = 2,
    *,
    seeds: Tests | None = None,
    on_conflict: OnConflict = "repair",
    effort: Effort = "normal",
    time_limit: float | None = None,
    random_seed: int = 0,
    jobs: int | None = None,
    generator: str | None = None,
    dont_care: bool = False,
    negative_tests: NegativeTests = "pairs",
    break_rules: bool = False,
    max_tests: int | None = None,
    costly: Iterable[str] = (),
    on_progress: Callable[[Progress], None] | None = None,
    stop: Stop | None = None,
    **choices: Unpack[Choices],
) -> Suite:
    """A verified suite that starts with the seeds and covers every feasible tuple.

    `seeds` may be dicts, an earlier suite, or the path of a table. `fast` effort only builds;
    `normal` then shrinks for a fixed amount of work, and gives the same suite on any machine.
    `time_limit` shrinks until so many seconds after the call instead. Once `stop` is set, the
    best complete suite so far is returned, or `CancelledError` is raised if there is none yet.
    With `dont_care`, the suite's `free` tells the cells whose value does not matter.
    The `choices`, such as `sheet`, say how to read a table.

    With `negative_tests="once"`, a negative value gets one test and is in no tuple. `break_rules`
    adds a test for each named constraint, which breaks it and no other. `max_tests` gives up the
    fewest tuples that it can to stay within that size. The tests are ordered so that the `costly`
    parameters rarely change.
    """
    require_model(model)
    monitor = Monitor(on_progress, stop)
    options = Options(
        job_count(jobs),
        effort,
        time_limit,
        random_seed,
        on_conflict,
        generator or "default",
        dont_care,
        bool(break_rules),
        max_tests,
        _parameters_named(model, costly),
    )
    given = given_tests(model, as_read(model, () if seeds is None else seeds, choices))

    from citengine.analysis.goal import Goal
    from citengine.generation.pipeline import generate_suite
    from citengine.generation.planning import planned_suite

    goal = Goal(model, strength, negative_tests)
    if options.generator == "default":
        return planned_suite(generate_suite, goal, given, options, monitor)
    if max_tests or goal.negative_tests == "once":
        what = "keep to a number of tests" if max_tests else "test each invalid input once"
        raise OptionError(f"Only the default generator can {what}, and '{generator}' cannot.")

    from citengine.generators.suites import generate_with

    return planned_suite(generate_with, goal, given, options, monitor)


def _parameters_named(model: Model, names: Iterable[str]) -> tuple[str, ...]:
    """As the model spells them, each once."""
    words, found = Words(model.names), []
    for name in [names] if isinstance(names, str) else names or ():
        if len(positions := words.find(str(name))) != 1:
            raise OptionError(
                f"'{name}' is named as costly to change, but is no parameter. "
                f"The model has {listed(model.names)}."
            )
        found.append(model.names[positions[0]])
    return tuple(dict.fromkeys(found))


def shrink(
    suite: Suite,
    *,
    time_limit: float | None = None,
    random_seed: int = 0,
    jobs: int | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    stop: Stop | None = None,
) -> Suite:
    """Shrinks a generated suite further, keeping its seeds. The arguments are `generate`'s.

    If no smaller suite is found, the tests stay as they were.
    """
    require_suite(suite)
    monitor = Monitor(on_progress, stop)
    options = Options(job_count(jobs), time_limit=time_limit, random_seed=random_seed)

    from citengine.generation.planning import shrink_planned

    return shrink_planned(suite, options, monitor)


def verify(
    model: Model,
    suite: Tests,
    strength: int | None = None,
    *,
    negative_tests: NegativeTests | None = None,
    jobs: int | None = None,
    **choices: Unpack[Choices],
) -> Report:
    """Which tests are invalid and why, and which feasible tuples are covered or missing.

    An invalid test covers nothing. A partial test is valid if it can be completed, and covers
    only what it states. The strength defaults to a `Suite`'s own, and otherwise to 2, and
    `negative_tests` to its own or "pairs". A test that breaks just the rule it names is no fault.
    """
    given = given_tests(model, as_read(model, suite, choices))
    goal = goal_for(model, suite, strength, negative_tests)

    from citengine.analysis.verification import verify_given

    report = verify_given(goal, given.tests, job_count(jobs))
    return replace(report, notes=(*report.notes, *given.notes))


def check(model: Model) -> tuple[Problem, ...]:
    """The model's warnings. Raises `ModelError` if its constraints contradict each other."""
    require_model(model)

    from citengine.analysis.checks import check_model
    from citengine.steps import check_steps

    return (*check_model(model), *check_steps(model))


def stats(
    model: Model,
    strength: int = 2,
    *,
    jobs: int | None = None,
    negative_tests: NegativeTests = "pairs",
) -> "Measures":
    """The model's size, and how much of it the constraints leave valid."""
    require_model(model)

    from citengine.analysis.measures import measure

    return measure(model, strength, job_count(jobs), negative_tests)


def warm_up() -> None:
    """Compiles the kernels, or loads them from the disk cache, so that no later call waits.

    A few runs use them all, with the types that every other call gives them. Generators other than
    the default have a `warm_up` of their own.
    """
    parameters = " ".join(f"{name}: [1 .. 3]" for name in "abcdef")
    model = parse_model(f"Model WarmUp Parameters: {parameters} Constraints: # a + b != c #")
    generate(model, seeds=[{"a": 1}], jobs=1)
    generate(parse_model(f"Model WarmUp Parameters: {parameters}"), 3, jobs=1)
    model = parse_model("Model WarmUp Parameters: a: {1, 2, ~3} b: {1, 2}")
    generate(model, effort="fast", negative_tests="once", max_tests=2, jobs=1)
    # A product line has kernels of its own. This one is quick, as most features are bound to one.
    features = " ".join(f"f{n}: Boolean" for n in range(72))
    bound = " && ".join(f"f{n} = f0" for n in range(6, 72))
    model = parse_model(f"Model WarmUp Parameters: {features} Constraints: # {bound} #")
    generate(model, jobs=1)


def require_suite(suite: object) -> None:
    if not isinstance(suite, Suite):
        raise OptionError(
            f"Expected a Suite, as generate() returns, not {type(suite).__name__}. "
            "For other tests, see generate(model, seeds=tests) and coverage.review(model, tests)."
        )


def strength_for(tests: Tests, chosen: int | None) -> int:
    """The chosen strength, or else a `Suite`'s own, or else 2."""
    if chosen is not None:
        return chosen
    return tests.strength if isinstance(tests, Suite) else 2


def goal_for(
    model: Model, tests: Tests, strength: int | None, negative_tests: NegativeTests | None
) -> "Goal":
    """What is not chosen is as a `Suite` was made for."""
    require_model(model)

    from citengine.analysis.goal import Goal

    own = tests.report.negative_tests if isinstance(tests, Suite) else "pairs"
    return Goal(model, strength_for(tests, strength), negative_tests or own)


def as_read(model: Model, tests: Tests, choices: Choices) -> Tests:
    """A path gives its table, read as the choices say. Other tests leave nothing to choose."""
    for key in choices.keys() - Choices.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument '{key}'")
    if not checked(choices):
        return tests
    if not isinstance(tests, str | os.PathLike):
        raise OptionError(f"'{next(iter(choices))}' says how to read a table's file. Give a path.")
    require_model(model)
    return load_table(tests, model, **choices)


def given_tests(model: Model, tests: Tests) -> GivenTests:
    """Any of the accepted forms of tests, matched to the model."""
    require_model(model)
    if isinstance(tests, GivenTests):
        return tests
    if isinstance(tests, Suite) and tests.model is not model:
        tests = [tests.texts(index) | tests.extras(index) for index in range(len(tests))]
    if not isinstance(tests, Suite):
        return read_tests(model, tests)
    same = tuple(
        GivenTest(
            index + 1,
            row,
            extras=tuple(tests.extras(index).values()),
            members=tests.members[index] if tests.members else {},
            breaks=tests.broken_rule(index) or "",
        )
        for index, row in enumerate(tests.rows)
    )
    return GivenTests(same, tuple(range(1, len(model.names) + 1)), tests.extra_columns)


def with_id_column(given: GivenTests, model: Model, tests: Tests) -> GivenTests:
    """`given` is the start of `tests`. If those have IDs, they lead its extra columns."""
    if not isinstance(tests, Suite) or not tests.ids:
        return given
    labels = [id_label(test_id) for test_id in tests.ids[: len(given.tests)]]
    titles, rows = with_ids(
        model.names, given.extra_columns, [t.extras for t in given.tests], labels
    )
    shown = (replace(test, extras=row) for test, row in zip(given.tests, rows, strict=True))
    return replace(given, tests=tuple(shown), extra_columns=titles)
