"""A table's own columns of expected results, as a suite has when it comes back as seeds."""

from dataclasses import replace

from citengine.analysis.breaking import REJECTED, breaks_column
from citengine.analysis.results import expected_results
from citengine.errors import Problem, Span
from citengine.formats.tables.columns import quoted
from citengine.formats.tables.spelling import ANY_VALUE, Values, Words
from citengine.model import Model, Parameter, Result, Value, label
from citengine.model.tests import GivenTests
from citengine.wording import counted

# PICT writes "?" for a result that it cannot tell.
_NO_RESULT = (*ANY_VALUE, "?")


def without_result_columns(model: Model, given: GivenTests) -> GivenTests:
    """The tests with no extra column that has a result's name: the rules fill such a column.

    One that says anything that the rules do not is kept under another name, with a warning.
    """
    # PICT marks a result's name with "$".
    spellings = [r.name for r in model.results] + [f"${r.name}" for r in model.results]
    names = Words(spellings)
    found = {
        column: positions[0] % len(model.results)
        for column, title in enumerate(given.extra_columns)
        if (positions := names.find(title))
    }
    if not found:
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
        while name in (*model.names, *titles.values()) or names.find(name):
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


def _values(result: Result) -> Values:
    labels = dict.fromkeys(label(rule.value) for rule in result.rules)
    return Values(Parameter(result.name, (*labels, ""), result.span))


def _says_no_more(cell: str, expected: Value | None, values: Values) -> bool:
    if cell in _NO_RESULT:
        return True
    labels = [values.parameter.labels[code] for code in values.find(cell).codes]
    return expected is not None and label(expected) in labels
