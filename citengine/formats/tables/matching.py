"""Matching a table's cells to a model's values."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import isnan

from citengine.errors import Problem, TableError
from citengine.formats.tables.cells import cell_text
from citengine.formats.tables.columns import Header, made_up_name, model_order_note, quoted
from citengine.formats.tables.grid import check_size
from citengine.formats.tables.header import looks_like_test
from citengine.formats.tables.reading import load_table
from citengine.formats.tables.spelling import Names, Values, Vocabulary
from citengine.model import FREE, Model, Value
from citengine.model.tests import GivenTest, GivenTests, Table

Tests = Table | str | os.PathLike[str] | Iterable[Mapping[str, object]]
# None stands for any value, even where the parameter has the value "*".
Cell = str | None


def match_tests(model: Model, tests: Tests) -> GivenTests:
    """Text that names no value is kept in `GivenTest.unknown`. Ambiguous text is an error."""
    vocabulary = Vocabulary(model)
    if isinstance(tests, str | os.PathLike):
        tests = load_table(tests, model)
    rows: Sequence[Sequence[Cell]]
    if isinstance(tests, Table):
        table = _with_header(tests, vocabulary)
        filled = [i for i, row in enumerate(table.rows) if any(row) or vocabulary.has_blank_test]
        rows, numbers = [table.rows[i] for i in filled], [table.row_numbers[i] for i in filled]
        source, notes = table.source, list(table.notes)
        header = Header(table)
    else:
        titles, rows = _tabulate(model, tests)
        numbers, source, notes = list(range(1, len(rows) + 1)), "", []
        header = Header(Table(tuple(titles), (), ()), placed=False)

    by_column = list(zip(*rows, strict=True)) or [()] * len(header.titles)
    columns = header.match(model, [any(cells) for cells in by_column])
    notes += columns.notes
    coder = _Coder(numbers, header, source)
    free = (FREE,) * len(rows)
    codes = [
        free if column is None else coder.code(by_column[column], column, position, values)
        for position, (column, values) in enumerate(
            zip(columns.of_parameters, vocabulary.values, strict=True)
        )
    ]
    extras = (tuple((row[column] or "").strip() for column in columns.extras) for row in rows)
    each = zip(numbers, zip(*codes, strict=True), coder.unknown, extras, coder.members, strict=True)
    return GivenTests(
        tuple(
            GivenTest(row, own, unknown, notes, members=m) for row, own, unknown, notes, m in each
        ),
        tuple(None if at is None else header.numbers[at] for at in columns.of_parameters),
        tuple(columns.extras.values()),
        source,
        tuple(notes + coder.notes),
    )


def _with_header(table: Table, vocabulary: Vocabulary) -> Table:
    """With no model to go by, a table has made up its header, or taken its first test for it."""
    names = tuple(parameter.name for parameter in vocabulary.parameters)
    if len(table.header) != len(names) or any(map(vocabulary.names.find, table.header)):
        return table
    notes = (*table.notes, model_order_note(table.source, table.header_row))
    if table.header == tuple(map(made_up_name, range(1, len(names) + 1))):
        return replace(table, header=names, notes=notes)
    if not looks_like_test(table.header, vocabulary):
        return table
    return replace(
        table,
        header=names,
        rows=(table.header, *table.rows),
        row_numbers=(table.header_row, *table.row_numbers),
        notes=notes,
    )


class _Coder:
    """Turns columns of text into codes, and gathers each row's members and unknown text."""

    def __init__(self, row_numbers: Sequence[int], header: Header, source: str) -> None:
        self._row_numbers, self._header, self._source = row_numbers, header, source
        self.unknown: list[dict[int, str]] = [{} for _ in row_numbers]
        self.members: list[dict[int, Value]] = [{} for _ in row_numbers]
        self.notes: list[Problem] = []

    def code(self, cells: Sequence[Cell], column: int, position: int, values: Values) -> list[int]:
        parameter = values.parameter

        def problem(text: str, message: str) -> Problem:
            span = self._header.cell(self._row_numbers[cells.index(text)], column)
            place = f"row {span.line}, column {span.column} ({parameter.name})"
            return Problem(f"{place}: {quoted(text)} {message}", self._source, span)

        known: dict[Cell, int] = {None: FREE}
        members: dict[Cell, Value] = {}
        has_unknown = has_doubt = False
        for text in dict.fromkeys(cells):
            if text is None:
                continue
            readings, doubtful = values.read(text)
            if not readings:
                has_unknown = True
                continue
            known[text], member = readings[0]
            if member is not None:
                members[text] = member
            if len(readings) > 1:
                options = " or ".join(quoted(values.text(each)) for each in readings)
                raise TableError(problem(text, f"could be {options}. Write it as the model does."))
            if doubtful and not has_doubt:
                has_doubt = True
                reading = problem(text, f"is read as {quoted(values.text(readings[0]))}.")
                self.notes.append(replace(reading, severity="warning"))
        if has_unknown:
            for unknown, text in zip(self.unknown, cells, strict=True):
                if text and text not in known:
                    unknown[position] = text.strip()
        for own, text in zip(self.members, cells if members else (), strict=False):
            if text in members:
                own[position] = members[text]
        return [known.get(text, FREE) for text in cells]


def _tabulate(model: Model, tests: object) -> tuple[list[str], list[list[Cell]]]:
    """Tests that come from Python: the header, and for each mapping a row of the same length."""
    if isinstance(tests, Mapping | bytes) or not isinstance(tests, Iterable):
        raise TableError(
            f"tests must be a file's path or a list of mappings, not {type(tests).__name__}."
        )
    names = Names(model.names)

    @cache
    def own_spelling(title: str) -> str:
        found = names.find(title)
        return model.names[found[0]] if len(found) == 1 else title

    columns: dict[str, None] = {}
    rows: list[list[Cell]] = []
    for number, test in enumerate(tests, 1):
        if not isinstance(test, Mapping):
            raise TableError(
                f"row {number} must be a mapping from names to values, not {type(test).__name__}."
            )
        cells: dict[str, Cell] = {}
        for key, value in test.items():
            # Tests may spell a name differently, and still share its column.
            title = own_spelling(str(key))
            if title != key and (title in test or title in cells):
                title = str(key)
            cells[title] = value if type(value) is str else _cell(value)
        if not cells.keys() <= columns.keys():
            columns |= dict.fromkeys(cells)
        check_size(number, len(columns), "")
        rows.append(list(map(cells.get, columns)))
    for row in rows:
        row.extend([None] * (len(columns) - len(row)))
    return list(columns), rows


def _cell(value: object) -> Cell:
    if getattr(value, "shape", None) == () and hasattr(value, "item"):  # A numpy scalar.
        value = value.item()
    # Data frames mark an empty cell with NaN.
    if isinstance(value, float) and isnan(value):
        return None
    return None if value is None else cell_text(value)
