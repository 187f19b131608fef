"""A table's own columns of expected results, as a suite has when it comes back as seeds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from citengine.analysis.breaking import REJECTED, breaks_column
from citengine.analysis.results import expected_results
from citengine.errors import Problem, Span
from citengine.formats.tables.columns import quoted
from citengine.formats.tables.spelling import ANY_VALUE, BOOLEANS, Values, Words, fold
from citengine.model import Model, Parameter, Result, Value, label
from citengine.model.tests import GivenTests
from citengine.wording import counted

# PICT writes "?" for a result that it cannot tell.
_NO_RESULT = (*ANY_VALUE, "?")


def without_result_columns(model: Model, given: GivenTests) -> GivenTests:
    """The tests with no extra column that has a result's name: the rules fill such a column.

    One that says anything that the rules do not is kept under another name, with a warning.
    """
    if not (found := result_columns(model, given.extra_columns)):
        return given
    expected = expected_results(model, [test.codes for test in given.tests])
    breaks = breaks_column(given.extra_columns)
    titles, notes = dict(enumerate(given.extra_columns)), list(given.notes)
    for column, position in found.items():
        values, title = _values(model.results[position]), titles.pop(column)
        differing = [
            (test, results[position])
            for test, results in zip(given.tests, expected, strict=True)
            if not _says_no_more(test.extras[column], results[position], values)
            and not (breaks is not None and test.extras[breaks] and test.extras[column] == REJECTED)
        ]
        if not differing:
            continue
        name = f"{title} (given)"
        while name in (*model.names, *titles.values()) or result_columns(model, [name]):
            name += "_"
        titles[column] = name
        test, value = differing[0]
        rules = "do not settle it" if value is None else f"give {quoted(label(value))}"
        more = f" So it is in {counted(len(differing) - 1, 'more row')}." if differing[1:] else ""
        message = (
            f"'{title}' is {quoted(test.extras[column])} here, but the model's rules {rules}."
            f"{more} The column is kept as '{name}'."
        )
        notes.append(Problem(message, given.source, Span.at(test.row), "warning"))
    kept = sorted(titles)
    return replace(
        given,
        tests=tuple(replace(t, extras=tuple(t.extras[c] for c in kept)) for t in given.tests),
        extra_columns=tuple(titles[column] for column in kept),
        notes=tuple(notes),
    )


def result_columns(model: Model, titles: Sequence[str]) -> dict[int, int]:
    """For each title that names a result: its position, and the result's."""
    # PICT marks a result's name with "$".
    names = Words([r.name for r in model.results] + [f"${r.name}" for r in model.results])
    return {
        column: positions[0] % len(model.results)
        for column, title in enumerate(titles)
        if (positions := names.find(title))
    }


def result_reader(result: Result) -> Callable[[str], str | None]:
    """What gives a cell of this result as the model spells it, or None if it says nothing."""
    values = _values(result)
    labels = values.parameter.labels

    def read(cell: str) -> str | None:
        if cell in _NO_RESULT and cell not in labels[:-1]:
            return None
        if codes := values.find(cell).codes:
            return labels[codes[0]]
        answer = label(BOOLEANS.get(fold(cell), cell))
        return answer if answer in labels else cell

    return cache(read)


def _values(result: Result) -> Values:
    labels = dict.fromkeys(label(rule.value) for rule in result.rules)
    return Values(Parameter(result.name, (*labels, ""), result.span))


def _says_no_more(cell: str, expected: Value | None, values: Values) -> bool:
    if cell in _NO_RESULT:
        return True
    labels = [values.parameter.labels[code] for code in values.find(cell).codes]
    return expected is not None and label(expected) in labels
