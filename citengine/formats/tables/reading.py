"""The one way in: from a file's bytes and the user's choices to a table, with notes on guesses."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from citengine import limits
from citengine.errors import OptionError, Problem, TableError
from citengine.formats.files import read_bytes
from citengine.formats.tables.choices import (
    LEFT_OUT,
    LISTS,
    TESTS_IN_COLUMNS,
    TESTS_IN_ROWS,
    Choices,
    checked,
)
from citengine.formats.tables.cutting import Cut, cut_rows
from citengine.formats.tables.frame import Frame, find_frame
from citengine.formats.tables.grid import Grid, Row, check_limit
from citengine.formats.tables.naming import Namer
from citengine.formats.tables.remarks import remarks_on
from citengine.formats.tables.sideways import cut_columns, cut_lists
from citengine.formats.tables.spelling import Vocabulary, fold
from citengine.formats.tables.text import text_grid
from citengine.model import Model
from citengine.model.tests import Table

_ZIP = b"PK\x03\x04"


def load_table(
    path: str | os.PathLike[str], model: Model | None = None, **choices: Unpack[Choices]
) -> Table:
    data = read_bytes(Path(path), limits.TABLE_BYTES, TableError)
    return read_table(data, model, os.fspath(path), **choices)


def read_table(
    data: bytes | str, model: Model | None = None, source: str = "", **choices: Unpack[Choices]
) -> Table:
    """Reads CSV, TSV, XLSX, JSON, or a paste from a spreadsheet or of a Markdown table.

    What the choices leave open is guessed, by the model's words if there is a model.
    """
    reader = Reader(model, source, checked(choices))
    grid = reader.grid(data)
    frame = reader.frame(grid)
    return reader.table(grid, frame, reader.cut(grid, frame))


class Reader:
    """The steps of reading, in their order. A preview shows as many as succeed.

    `under` is the header of a table that the rows are to join, for rows that bring none.
    """

    def __init__(
        self, model: Model | None, source: str, choices: Choices, under: Sequence[str] = ()
    ) -> None:
        self._vocabulary, self._source = Vocabulary(model), source
        self._choices, self._under = choices, under

    def grid(self, data: bytes | str) -> Grid:
        check_limit(len(data), limits.TABLE_BYTES, "bytes", self._source)
        if isinstance(data, bytes) and data.startswith(_ZIP):
            # openpyxl takes longer to load than a small run takes in all.
            from citengine.formats.tables.workbook import workbook_grid

            return workbook_grid(data, self._vocabulary, self._choices.get("sheet"), self._source)
        if "sheet" in self._choices:
            raise OptionError(f"{self._source or 'This'} is no workbook, so it has no sheets.")
        return text_grid(data, self._vocabulary, self._choices, self._source)

    def frame(self, grid: Grid) -> Frame:
        if grid.names is not None:
            last = self._choices.get("last_row") or len(grid.rows)
            header = Row(0, grid.names)
            return Frame(TESTS_IN_ROWS, header, grid.rows[:last], below=grid.rows[last:])
        if not grid.rows:
            return Frame(TESTS_IN_ROWS, None, [])
        choices = self._choices
        if self._under and not self._vocabulary.parameters and "header_row" not in choices:
            # With no model, only the columns already there can tell a header from a test.
            titles = set(map(fold, self._under)) - {""}
            named = any(fold(cell) in titles for row in grid.rows[:3] for cell in row.cells)
            if not named and len(grid.rows[0].cells) == len(self._under):
                choices = {"header_row": 0, "layout": TESTS_IN_ROWS, **choices}
        return find_frame(grid.rows, self._vocabulary, choices)

    def cut(self, grid: Grid, frame: Frame) -> Cut:
        given = frame, self._vocabulary, self._choices, self._source
        if frame.layout == TESTS_IN_ROWS:
            return cut_rows(*given, tidy=grid.names is not None)
        return cut_columns(*given) if frame.layout == TESTS_IN_COLUMNS else cut_lists(*given)

    def table(self, grid: Grid, frame: Frame, cut: Cut) -> Table:
        """Names the cut's fields on the way."""
        namer = Namer(cut.fields, frame, self._vocabulary, self._source)
        bare = frame.layout == TESTS_IN_ROWS and not frame.header
        unnamed = [row for row in frame.body if row.number not in cut.left_out] if bare else []
        # A sheet does not store the empty cells at the end of a row.
        ragged = bool(grid.sheets)
        placed = bool(unnamed) and namer.by_position(unnamed, ragged, self._under)
        namer.as_chosen(self._choices)
        if not unnamed:
            namer.by_values()
        elif not placed:
            namer.without_header(unnamed, ragged)
        namer.finish()
        kept = [f for f in cut.fields if f.part != LEFT_OUT and (f.title or any(f.cells))]
        rows = zip(*(each.cells for each in kept), strict=True) if kept else [()] * len(cut.tests)
        tests = list(zip(cut.tests, rows, strict=True))
        if any(each.part == LEFT_OUT for each in cut.fields):
            tests = [(number, row) for number, row in tests if any(row)]
        remarks = remarks_on(frame, cut, self._choices, self._source)
        if frame.layout in LISTS and self._vocabulary.parameters:
            message = "this table lists values, and its rows are no tests. Draft a model from it."
            remarks.append(Problem(message, self._source, None, "warning"))
        return Table(
            tuple(str(each.title) for each in kept),
            tuple(row for _, row in tests),
            tuple(number for number, _ in tests),
            self._source,
            (*grid.notes, *remarks, *namer.notes),
            frame.header_row,
            tuple(each.numbers[0] for each in kept),
            tuple(each.part for each in kept),
            frame.layout,
        )
