"""Chooses a campaign's models and strengths."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from citengine.bench.facts import FEATURES, MEASURES
from citengine.bench.records import Case, Facts, Plan, Published, Selection, Source
from citengine.errors import OptionError, Problem
from citengine.formats.models import read_model_file
from citengine.formats.registry import EXTENSIONS
from citengine.wording import listed

_SUFFIXES = [f".{extension}" for extension in EXTENSIONS]
_SIGNS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_CONDITION = re.compile(rf"\s*(\w+)\s*({'|'.join(_SIGNS)})\s*(\d*\.?\d+(?:[eE]-?\d+)?)\s*")


def read_sources(
    paths: Iterable[Path], encoding: str | None = None
) -> tuple[list[Source], list[Problem]]:
    """The models that are named or directly in a named folder, and notes on their encodings."""
    files: dict[str, Path] = {}
    for path in paths:
        inside = sorted(path.iterdir()) if path.is_dir() else []
        models = [file for file in inside if file.suffix.lower() in _SUFFIXES and file.is_file()]
        for file in models if path.is_dir() else [path]:
            if files.setdefault(file.stem, file) != file:
                raise OptionError(Problem(f"has the same name as {files[file.stem]}.", str(file)))
    sources, notes = [], list[Problem]()
    for name, file in files.items():
        text, seeds, own = read_model_file(file, str(file), encoding)
        sources.append(Source(name, text))
        notes += own
        if seeds:
            notes.append(Problem("a benchmark leaves these out.", seeds.source, severity="note"))
    return sources, notes


def candidates(plan: Plan, names: Sequence[str], published: Sequence[Published]) -> list[Case]:
    """The cases that are left by the filters that need no model to be read."""
    selection = plan.selection
    _tests(selection)
    try:
        pattern = re.compile(selection.match)
    except re.error as error:
        raise OptionError(f"'{selection.match}' is no regular expression: {error}.") from error
    known = {(row.model, row.strength) for row in published if row.tests}
    cases = [
        Case(name, strength)
        for name in filter(pattern.fullmatch, names)
        for strength in plan.strengths
        if (name, strength) in known or not selection.only_published
    ]
    return cases if selection.features or selection.where else _thinned(selection, cases)


def chosen(selection: Selection, cases: Sequence[Case], facts: Mapping[str, Facts]) -> list[Case]:
    tests = _tests(selection)
    readable = [case for case in cases if case.model in facts and not facts[case.model].problem]
    passing = [case for case in readable if all(test(facts[case.model]) for test in tests)]
    return _thinned(selection, passing) if tests else passing


def _thinned(selection: Selection, cases: list[Case]) -> list[Case]:
    cases = cases[:: selection.every]
    count = min(len(cases), selection.sample or len(cases))
    return [cases[index * len(cases) // count] for index in range(count)]


def _tests(selection: Selection) -> list[Callable[[Facts], bool]]:
    return [*map(_has, selection.features), *map(_holds, selection.where)]


def _has(feature: str) -> Callable[[Facts], bool]:
    if feature not in FEATURES:
        raise OptionError(f"There is no feature '{feature}'. There are {listed([*FEATURES])}.")
    return lambda facts: feature in facts.features


def _holds(condition: str) -> Callable[[Facts], bool]:
    match = _CONDITION.fullmatch(condition)
    if not match or match[1] not in MEASURES:
        raise OptionError(
            f"'{condition}' is not a condition such as 'parameters >= 10'. "
            f"The measures are {listed([*MEASURES])}."
        )
    name, compare, bound = match[1], _SIGNS[match[2]], float(match[3])
    return lambda facts: name in facts.measures and compare(facts.measures[name], bound)
