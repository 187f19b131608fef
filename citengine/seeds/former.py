"""What a suite's table shows of the model that it was made for, where that model is not at hand."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from citengine.analysis.blanks import with_implied
from citengine.analysis.breaking import breaks_column, with_rules_read
from citengine.analysis.renames import Rename, find_renames
from citengine.analysis.result_columns import result_columns, result_reader
from citengine.errors import Span
from citengine.formats.tables import match_tests, words
from citengine.formats.tables.columns import SET_ASIDE
from citengine.model import FREE, Model, Parameter
from citengine.model.tests import GivenTest, GivenTests, Table

Cells = Sequence[str | None]


class Former(NamedTuple):
    """The `model` has the values that the tests hold, and no rules. `results` has the table's
    expected results by name. `guesses` are the extra columns that may be renamed parameters.
    """

    model: Model
    given: GivenTests
    results: dict[str, Cells]
    guesses: tuple[Rename, ...]


def former_of(model: Model, table: Table, told: Sequence[Rename]) -> Former:
    """A removed parameter's column cannot be told from a user's own, so it is an extra column."""
    given = with_implied(model, with_rules_read(model, match_tests(model, table)))
    tests, titles = given.tests, given.extra_columns
    extras = [[test.extras[at] or None for test in tests] for at in range(len(titles))]
    results: dict[str, Cells] = {}
    for column, position in (of_results := result_columns(model, titles)).items():
        read = result_reader(result := model.results[position])
        results[result.name] = [read(cell or "") for cell in extras[column]]

    # By their numbers in the table.
    held: dict[int, tuple[Parameter, Cells]] = {}
    for position, number in enumerate(given.columns):
        if number is not None:
            cells = [test.text(model, position) for test in tests]
            held[number] = _as_it_was(model.parameters[position], cells), cells
    numbers = [number for number in table.column_numbers if number not in held]
    candidates = {
        number: (Parameter(title, values, Span.at(1)), cells)
        for at, (number, title, cells) in enumerate(zip(numbers, titles, extras, strict=False))
        if at not in of_results and _may_be_parameter(title) and (values := _distinct(cells))
    }
    found = find_renames(_model(model, held | candidates), model, told)
    held |= {n: each for n, each in candidates.items() if each[0].name in found.parameters}

    former = _model(model, held)
    kept = [at for at, t in enumerate(titles) if at not in of_results and t not in found.parameters]
    columns = [held[number] for number in sorted(held)]
    recoded = (
        GivenTest(
            test.row,
            tuple(FREE if (text := cells[at]) is None else p.codes[text] for p, cells in columns),
            extras=tuple(test.extras[column] for column in kept),
            breaks=test.breaks,
        )
        for at, test in enumerate(tests)
    )
    settled = [f"'{title}', is no parameter" for title in found.parameters]
    given = replace(
        given,
        tests=tuple(recoded),
        columns=tuple(sorted(held)),
        extra_columns=tuple(titles[column] for column in kept),
        notes=tuple(n for n in given.notes if not any(each in n.message for each in settled)),
    )
    return Former(former, given, results, tuple(g for g in found.guesses if not g.parameter))


def _model(model: Model, columns: dict[int, tuple[Parameter, Cells]]) -> Model:
    return Model(model.name, tuple(columns[number][0] for number in sorted(columns)))


def _may_be_parameter(title: str) -> bool:
    is_note = words.says(words.ABOUT_A_TEST, title) or SET_ASIDE.search(title)
    return not is_note and breaks_column([title]) is None


def _distinct(cells: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(text for text in dict.fromkeys(cells) if text is not None)


def _as_it_was(parameter: Parameter, cells: Cells) -> Parameter:
    """A lone value that is gone stands in the place of a lone new one, which may be the same."""
    texts = _distinct(cells)
    gone = [text for text in texts if parameter.code_of(text) is None]
    used = {*map(parameter.code_of, texts), parameter.absent}
    fresh = [code for code in range(len(parameter.values)) if code not in used]
    stand_in = gone[0] if len(gone) == len(fresh) == 1 else None
    labels = (stand_in if code in fresh else text for code, text in enumerate(parameter.labels))
    values = _distinct([*labels, *texts]) or parameter.labels
    return Parameter(parameter.name, values, parameter.span)
