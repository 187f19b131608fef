"""Parametrises a pytest test with a suite. This is no plugin: it loads only when imported."""

import inspect
import keyword
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import pytest

from citengine.analysis.results import expected_results
from citengine.api import Tests, generate, given_tests, verify
from citengine.errors import CitError, OptionError, TableError, did_you_mean
from citengine.formats.dicts import as_value, build_model, constrained, listed_values
from citengine.formats.models import load_model
from citengine.model import FREE, Model, Value, label
from citengine.options import Effort
from citengine.suites import BREAKS, Suite, load_suite_file
from citengine.suites.ids import tidy_id
from citengine.suites.numbering import labels_of
from citengine.upkeep import current_suite, shown

__all__ = ["parametrize"]

Test = TypeVar("Test", bound=Callable[..., Any])
_ParameterSet = type(pytest.param())
_OPTIONS = ("strength", "constraints", "seeds", "effort", "random_seed", "as_dict")
_WITH_A_MODEL = ("suite", "follow_ups", "negative_tests", "break_rules", "max_tests")


class _Choice(NamedTuple):
    """What a test receives for one of the model's values."""

    argument: object
    marks: tuple[Any, ...] = ()


class _Row(NamedTuple):
    """`expected` has the results, and the rule that the test breaks."""

    name: str
    values: Mapping[str, Value | None]
    expected: Mapping[str, Value | None]


_Choices = dict[str, dict[Value, _Choice]]


def parametrize(
    model: Model | str | os.PathLike[str] | Mapping[str, Iterable[object]] | None = None,
    /,
    *,
    strength: int = 2,
    constraints: Iterable[str] = (),
    seeds: Tests | None = None,
    effort: Effort = "normal",
    random_seed: int = 0,
    as_dict: str | None = None,
    **parameters: Iterable[object],
) -> Callable[[Test], Test]:
    """Runs the decorated test once for each test of a suite.

    Give a model, a model's path, a dict of lists, or lists by keyword. Paths start from the test's
    own folder. Each parameter is an argument, unless `as_dict` names one argument for them all.
    An expected result is an argument if the test asks for it. With a model, `negative_tests`,
    `break_rules` and `max_tests` are as for `generate`.

    With a model's path, `suite` is the path of a suite with IDs, which must be up to date. Its
    tests are run in place of new ones, and then any in the file `follow_ups`.
    """
    # Among lists by keyword, these are parameters' names like any other.
    options: dict[str, Any] = {
        name: parameters.pop(name)
        for name in _WITH_A_MODEL
        if model is not None and name in parameters
    }
    kept, follow_ups = options.pop("suite", None), options.pop("follow_ups", None)
    for name, values in parameters.items():
        is_list = model is None and isinstance(values, Iterable)
        known = _OPTIONS if model is None else (*_OPTIONS, *_WITH_A_MODEL)
        if not is_list and (hint := did_you_mean(name, known)):
            raise OptionError(f"There is no option '{name}'.{hint}")
    if callable(model) or (model is None) == (not parameters):
        raise OptionError(
            "Give either a model or lists by keyword, as in parametrize('shop.ctw') or "
            "parametrize(browser=['Chrome', 'Edge'], guest=[True, False])."
        )
    if kept is not None or follow_ups is not None:
        _check_kept(model, kept, seeds, follow_ups, constraints)
    given = parameters if model is None else model
    choices: _Choices = {}
    if isinstance(given, Mapping):
        choices = {name: _choices(name, values) for name, values in given.items()}
        given = build_model(choices)

    def decorate(test: Test) -> Test:
        folder = Path(inspect.getfile(inspect.unwrap(test))).parent
        whole = constrained(
            given if isinstance(given, Model) else load_model(folder / given), constraints
        )
        if kept is None:
            # Repairing a seed would quietly change a test that someone wrote on purpose.
            suite = generate(
                whole,
                strength,
                seeds=_seeds(seeds, choices, folder),
                on_conflict="error",
                effort=effort,
                random_seed=random_seed,
                **options,
            )
            tests = _tests_of(suite, [_by_values(suite.texts(at)) for at in range(len(suite))])
        else:
            table = None if seeds is None else folder / cast(str, seeds)
            suite = current_suite(whole, folder / kept, strength, table, options)
            tests = _tests_of(suite, labels_of(suite))
        if follow_ups is not None and (folder / follow_ups).exists():
            tests += _follow_ups(whole, folder / follow_ups, {each.name for each in tests})
        for problem in dict.fromkeys((*whole.warnings, *suite.notes)):
            if problem.severity == "warning":
                warnings.warn(str(problem), stacklevel=2)
        offered = [result.name for result in whole.results]
        if options.get("break_rules") or suite.report.rule_tests:
            offered.append(BREAKS)
        asked = [name for name in offered if as_dict or _identifier(name) in _asked(test)]
        cases = [_case(each, asked, choices, bool(as_dict)) for each in tests]
        names = [as_dict] if as_dict else _arguments([*whole.names, *asked])
        return cast(Test, pytest.mark.parametrize(names, cases)(test))

    # Programs may catch the errors of a suite that is generated.
    return decorate if kept is None else _without_traceback()(decorate)


def _check_kept(
    model: object, suite: object, seeds: object, follow_ups: object, constraints: Iterable[str]
) -> None:
    """The command that brings a suite up to date reads only files."""
    paths = (model, suite, *(each for each in (seeds, follow_ups) if each is not None))
    if constraints or not all(isinstance(each, str | os.PathLike) for each in paths):
        raise OptionError(
            "A kept suite goes with files alone, as in parametrize('shop.ctw', suite='suite.csv'). "
            "Give paths, and put any constraints into the model."
        )


@contextmanager
def _without_traceback() -> Iterator[None]:
    """pytest shows only the message of its own error."""
    try:
        yield
    except CitError as error:
        raise pytest.Collector.CollectError(str(error)) from None


def _by_values(texts: Mapping[str, str]) -> str:
    return "-".join(f"{name}={text}" for name, text in texts.items())


def _tests_of(suite: Suite, names: Sequence[str]) -> list[_Row]:
    return [
        _Row(name, suite[at], suite.results(at) | {BREAKS: suite.broken_rule(at)})
        for at, name in enumerate(names)
    ]


def _follow_ups(model: Model, path: Path, taken: set[str]) -> list[_Row]:
    file = load_suite_file(path, model)
    given = given_tests(model, file.table)
    ids = file.ids_by_row
    names = [ids.get(test.row, "") for test in given.tests]
    is_whole = not any(FREE in test.codes for test in given.tests)
    if not (is_whole and verify(model, given, 1).valid) or len({*names} - {"", *taken}) < len(
        names
    ):
        raise pytest.Collector.CollectError(
            f"{shown(path)} does not fit this model and suite: each follow-up test must be whole "
            "and valid, and have an ID of its own. Delete the file, and diagnose again."
        )
    results = expected_results(model, [test.codes for test in given.tests])
    return [
        _Row(
            name,
            {parameter: test.value(model, at) for at, parameter in enumerate(model.names)},
            {r.name: value for r, value in zip(model.results, expected, strict=True)},
        )
        for name, test, expected in zip(names, given.tests, results, strict=True)
    ]


def _identifier(name: str) -> str:
    """PICT's `File system` is the argument `File_system`, and its `$Result` is `Result`."""
    word = re.sub(r"\W+", "_", name.removeprefix("$"))
    return "_" * word[:1].isdigit() + word + "_" * keyword.iskeyword(word)


def _arguments(names: list[str]) -> list[str]:
    by_argument: dict[str, str] = {}
    for name in names:
        if (other := by_argument.setdefault(_identifier(name), name)) != name:
            raise OptionError(
                f"'{other}' and '{name}' would both be the argument {_identifier(name)}. "
                "Use as_dict='case'."
            )
    return list(by_argument)


def _asked(test: Callable[..., Any]) -> set[str]:
    """The arguments of a function, or those that every test method of a class has."""
    if not inspect.isclass(test):
        return set(inspect.signature(test).parameters)
    methods = inspect.getmembers(test, inspect.isfunction)
    each = [_asked(method) for name, method in methods if name.startswith("test")]
    return set.intersection(*each) if each else set()


def _choices(name: str, objects: Iterable[object]) -> dict[Value, _Choice]:
    """The objects, by the values that stand for them in the model."""
    named = []
    for position, each in enumerate(listed_values(name, objects)):
        if not isinstance(each, _ParameterSet):
            named.append((_stand_in(each, f"{name}{position}"), _Choice(each)))
        elif len(each.values) == 1:
            own = each.id if isinstance(each.id, str) else None
            value = own or _stand_in(each.values[0], f"{name}{position}")
            named.append((value, _Choice(each.values[0], tuple(each.marks))))
        else:
            raise OptionError(f"A pytest.param among the values of '{name}' must hold one value.")
    is_boolean = len(named) == 2 and {v for v, _ in named if isinstance(v, bool)} == {False, True}
    choices: dict[Value, _Choice] = {}
    labels = set()
    for position, (value, choice) in enumerate(named):
        if isinstance(value, bool) and not is_boolean:
            value = label(value)
        while value in choices or label(value) in labels:
            value = f"{label(value)}_{position}"
        choices[value] = choice
        labels.add(label(value))
    return choices


def _stand_in(each: object, fallback: str) -> Value:
    """Never an object's repr, which may hold an address that differs from run to run."""
    if isinstance(each, Enum):
        return each.name or fallback
    if (value := as_value(each)) is not None:
        return value
    if each is None or isinstance(each, float | str):
        return str(each)
    name = getattr(each, "__name__", None)
    return name if isinstance(name, str) and name.isidentifier() else fallback


def _seeds(seeds: Tests | None, choices: _Choices, folder: Path) -> Tests | None:
    if isinstance(seeds, str | os.PathLike):
        return folder / seeds
    if not choices or not isinstance(seeds, Iterable) or isinstance(seeds, Mapping):
        return seeds
    return [
        {name: _seed_cell(name, cell, choices) for name, cell in seed.items()}
        if isinstance(seed, Mapping)
        else seed
        for seed in seeds
    ]


def _seed_cell(name: str, cell: object, choices: _Choices) -> object:
    if name not in choices:
        hint = did_you_mean(str(name), choices)
        raise TableError(f"A seed names '{name}', which is no parameter.{hint}")
    own = choices[name].items()
    same = [value for value, choice in own if choice.argument is cell] or [
        value
        for value, choice in own
        # An array's == gives an array, and not an answer.
        if type(choice.argument) is type(cell) and (choice.argument == cell) is True
    ]
    return label(same[0]) if same else cell


def _case(row: _Row, asked: Sequence[str], choices: _Choices, as_dict: bool) -> object:
    chosen = {
        name: choices[name][value] if choices and value is not None else _Choice(value)
        for name, value in row.values.items()
    }
    arguments = {name: choice.argument for name, choice in chosen.items()}
    arguments |= {name: row.expected.get(name) for name in asked}
    return pytest.param(
        *([arguments] if as_dict else arguments.values()),
        # In a report, a bare number could be any test's parameter.
        id=tidy_id(row.name) if row.name.lstrip("#").isdecimal() else row.name,
        marks=[mark for choice in chosen.values() for mark in choice.marks],
    )
