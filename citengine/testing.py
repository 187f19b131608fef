"""Parametrises a pytest test with a suite. This is no plugin: it loads only when imported."""

import inspect
import keyword
import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import pytest

from citengine.api import Tests, generate
from citengine.errors import OptionError, TableError, did_you_mean
from citengine.formats.dicts import as_value, build_model, constrained, listed_values
from citengine.formats.models import load_model
from citengine.model import Model, Value, label
from citengine.options import Effort, NegativeTests
from citengine.suites import Suite

__all__ = ["parametrize"]

Test = TypeVar("Test", bound=Callable[..., Any])
_ParameterSet = type(pytest.param())
_OPTIONS = ("strength", "constraints", "seeds", "effort", "random_seed", "as_dict")


class _Choice(NamedTuple):
    """What a test receives for one of the model's values."""

    argument: object
    marks: tuple[Any, ...] = ()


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
    An expected result is an argument if the test asks for it. With a model, `negative_tests` is
    as for `generate`.
    """
    # Among lists by keyword, it is a parameter's name like any other.
    negative_tests = "pairs" if model is None else parameters.pop("negative_tests", "pairs")
    if callable(model) or (model is None) == (not parameters):
        raise OptionError(
            "Give either a model or lists by keyword, as in parametrize('shop.ctw') or "
            "parametrize(browser=['Chrome', 'Edge'], guest=[True, False])."
        )
    for name, values in parameters.items():
        if not isinstance(values, Iterable) and (hint := did_you_mean(name, _OPTIONS)):
            raise OptionError(f"There is no option '{name}'.{hint}")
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
        # Repairing a seed would quietly change a test that someone wrote on purpose.
        suite = generate(
            whole,
            strength,
            seeds=_seeds(seeds, choices, folder),
            on_conflict="error",
            effort=effort,
            random_seed=random_seed,
            negative_tests=cast(NegativeTests, negative_tests),
        )
        for problem in dict.fromkeys((*whole.warnings, *suite.notes)):
            if problem.severity == "warning":
                warnings.warn(str(problem), stacklevel=2)
        results = [r.name for r in whole.results if as_dict or _identifier(r.name) in _asked(test)]
        cases = [_case(suite, at, results, choices, bool(as_dict)) for at in range(len(suite))]
        names = [as_dict] if as_dict else _arguments([*whole.names, *results])
        return cast(Test, pytest.mark.parametrize(names, cases)(test))

    return decorate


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


def _case(
    suite: Suite, index: int, asked: Sequence[str], choices: _Choices, as_dict: bool
) -> object:
    results = {name: suite.results(index)[name] for name in asked}
    chosen = {
        name: choices[name][value] if choices and value is not None else _Choice(value)
        for name, value in suite[index].items()
    }
    arguments = {name: choice.argument for name, choice in chosen.items()} | results
    return pytest.param(
        *([arguments] if as_dict else arguments.values()),
        id="-".join(f"{name}={text}" for name, text in suite.texts(index).items()),
        marks=[mark for choice in chosen.values() for mark in choice.marks],
    )
