"""How a table was understood, in a form that a page can show and a user can correct."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from citengine.errors import OptionError, Problem, TableError
from citengine.formats.tables.choices import (
    COLUMN_PARTS,
    HEADER,
    LEFT_OUT,
    NOTE,
    PARAMETER,
    ROW_PARTS,
    TESTS_IN_ROWS,
    Choices,
    checked,
)
from citengine.formats.tables.cutting import Cut
from citengine.formats.tables.frame import Frame
from citengine.formats.tables.grid import Grid, used_width
from citengine.formats.tables.matching import match_tests
from citengine.formats.tables.parts import stated_cells, why_no_parameters
from citengine.formats.tables.reading import Reader
from citengine.formats.tables.spelling import Names
from citengine.model import Model
from citengine.model.tests import Table

_SHOWN_CHARACTERS = 200


class Line(NamedTuple):
    """A row or a column of the file, numbered from 1.

    `options` are the parts that the user may give it. `name` is that of the parameter or the note
    that it holds, and `why` the reason for a guess.
    """

    number: int
    part: str
    options: tuple[str, ...] = ()
    name: str = ""
    why: str = ""


@dataclass(frozen=True)
class Preview:
    """Other choices may mend an `error`. With one, there is a `table` only if it was read, and
    does not fit the model.

    `choices` are as they were settled, and `guessed` names those that the user did not make.
    `rows` are the file's rows that are not blank, and `cells` has their text.
    """

    table: Table | None
    error: Problem | None
    notes: tuple[Problem, ...]
    choices: Choices
    guessed: tuple[str, ...]
    sheets: tuple[str, ...]
    rows: tuple[Line, ...]
    columns: tuple[Line, ...]
    cells: tuple[Sequence[str], ...]

    @property
    def clean(self) -> bool:
        """Whether there is a table, and nothing to tell or to ask."""
        return bool(self.table and self.table.rows) and not (self.notes or self.error)

    def as_json(self, most_rows: int = 200, most_columns: int = 100) -> dict[str, Any]:
        """Of a long table it has the start, the end, and the rows around each change of part."""
        rows, columns = self.rows, self.columns[:most_columns]
        changes = [at for at in range(1, len(rows)) if rows[at].part != rows[at - 1].part]
        near = [at for edge in (len(rows) - 1, *changes) for at in (edge - 1, edge) if at >= 0]
        shown = sorted(
            list(dict.fromkeys([*near[: most_rows // 2], *range(len(rows))]))[:most_rows]
        )

        def texts(cells: Sequence[str]) -> list[str]:
            return [
                cells[column.number - 1][:_SHOWN_CHARACTERS] if column.number <= len(cells) else ""
                for column in columns
            ]

        return {
            "clean": self.clean,
            "error": self.error and self.error.message,
            "notes": [{"message": n.message, "severity": n.severity} for n in self.notes],
            "choices": self.choices,
            "guessed": self.guessed,
            "sheets": self.sheets,
            "tests": len(self.table.rows) if self.table else 0,
            "columns": [column._asdict() for column in columns],
            "rows": [rows[at]._asdict() | {"cells": texts(self.cells[at])} for at in shown],
            "more_rows": len(rows) - len(shown),
            "more_columns": len(self.columns) - len(columns),
        }


def preview_table(
    data: bytes | str,
    model: Model | None = None,
    source: str = "",
    choices: Mapping[str, Any] | None = None,
    *,
    under: Sequence[str] = (),
) -> Preview:
    """Reads as `read_table` does, and tells how. It raises only if the file gives no cells.

    `under` is the header of a table that the rows are to join, for rows that bring none.
    """
    given = checked({} if choices is None else choices)
    reader = Reader(model, source, given, under)
    grid = reader.grid(data)
    frame = cut = table = error = None
    notes, verdicts = grid.notes, {}
    try:
        frame = reader.frame(grid)
        cut = reader.cut(grid, frame)
        table = reader.table(grid, frame, cut)
        notes, verdicts = table.notes, dict(_verdicts(table, model))
        notes = match_tests(model, table).notes if model else notes
    except (TableError, OptionError) as cause:
        error = cause.problems[0]
    rows, columns = _lines(grid, frame, cut or Cut([], []), verdicts)
    settled = _settled(grid, frame, rows, columns) | given
    guessed = tuple(key for key in settled if key not in given)
    cells = tuple(row.cells for row in grid.rows)
    return Preview(table, error, notes, settled, guessed, grid.sheets, rows, columns, cells)


def _verdicts(table: Table, model: Model | None) -> Iterator[tuple[int, tuple[str, str, str]]]:
    """The part, the name and the reason of each of the table's columns, by its number."""
    if model is None:
        reasons = why_no_parameters(table, stated_cells(table))
        for number, title, why in zip(table.column_numbers, table.header, reasons, strict=True):
            yield number, (NOTE if why else PARAMETER, title, why)
        return
    names = Names(model.names)
    for number, title in zip(table.column_numbers, table.header, strict=True):
        if found := names.find(title):
            yield number, (PARAMETER, model.names[found[0]], "")
        else:
            yield number, (NOTE, title, "the model has no such parameter")


def _lines(
    grid: Grid, frame: Frame | None, cut: Cut, verdicts: dict[int, tuple[str, str, str]]
) -> tuple[tuple[Line, ...], tuple[Line, ...]]:
    layout = frame.layout if frame else TESTS_IN_ROWS
    of_rows, of_columns = ROW_PARTS[layout], COLUMN_PARTS[layout]
    width = max((used_width(row.cells) for row in grid.rows), default=len(grid.names or ()))
    rows = {row.number: Line(row.number, LEFT_OUT) for row in grid.rows}
    free = () if layout == TESTS_IN_ROWS else of_columns
    columns = {n: Line(n, cut.columns.get(n, LEFT_OUT), free) for n in range(1, width + 1)}
    for row in frame.body if frame else ():
        rows[row.number] = Line(row.number, of_rows[0], of_rows)
    for number, why in cut.left_out.items():
        rows[number] = Line(number, LEFT_OUT, of_rows, why=why and f"it {why}")
    lines, options = (columns, of_columns) if layout == TESTS_IN_ROWS else (rows, of_rows)
    for each in cut.fields:
        undecided = (each.part or (NOTE if any(each.cells) else LEFT_OUT), each.title, "")
        part, name, why = verdicts.get(each.numbers[0], undecided)
        why = f"it {each.why}" if each.why else ("" if each.part else why)
        lines |= {n: Line(n, part, options, str(name), why) for n in each.numbers}
    for head in (frame.band, frame.header) if frame else ():
        if head and head.number:
            rows[head.number] = Line(head.number, HEADER)
    return tuple(rows.values()), tuple(columns.values())


def _settled(
    grid: Grid, frame: Frame | None, rows: Sequence[Line], columns: Sequence[Line]
) -> Choices:
    if frame is None or not grid.rows:
        return grid.settled

    def unusual(lines: Sequence[Line]) -> dict[str, str]:
        return {str(n.number): n.part for n in lines if n.options and n.part != n.options[0]}

    settled = grid.settled.copy()
    if grid.names is None:
        settled["layout"] = frame.layout
        settled["header_row"] = frame.header.number if frame.header else 0
        settled["band"] = bool(frame.band)
    last = frame.body[-1] if frame.body else frame.header
    fields = columns if frame.layout == TESTS_IN_ROWS else rows
    return settled | {
        "last_row": last.number if last else None,
        "rows": unusual(rows),
        "columns": unusual(columns),
        "parameters": {str(n.number): n.name for n in fields if n.part == PARAMETER and n.name},
    }
