"""A suite that is kept in a file, with what it takes to write that file again with few changes."""

import codecs
import csv
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Unpack

from citengine import limits
from citengine.errors import Problem, Span, TableError
from citengine.formats.files import read_bytes, read_text
from citengine.formats.tables.choices import TESTS_IN_ROWS, Choices, checked
from citengine.formats.tables.grid import Grid
from citengine.formats.tables.reading import Reader
from citengine.formats.tables.written import WrittenRow, written_rows
from citengine.model import Model
from citengine.model.system import require_model
from citengine.model.tests import Table
from citengine.suites.ids import id_column
from citengine.suites.numbering import Scheme, takes_id_column

# The line that keeps the ID of a test that is gone from being given to another.
LAST_ID = "# Last test ID: "
_LAST_ID = re.compile(re.escape(LAST_ID) + "(.+)")


@dataclass(frozen=True)
class Form:
    """How a delimited file is written. `lines` has each row by its number."""

    delimiter: str = ","
    newline: str = "\n"
    encoding: str = "utf-8"
    lines: Mapping[int, WrittenRow] = field(default_factory=dict)


@dataclass(frozen=True)
class SuiteFile:
    """`ids` has each row's ID, and is empty if the table has no column for them.

    `last_id` is the highest number that a test ever had. Only a CSV or TSV file with one header
    and a test in each row has a `form`.
    """

    table: Table
    ids: tuple[str, ...]
    last_id: int
    form: Form | None = field(default=None, repr=False)
    has_ids: bool = False

    @property
    def ids_by_row(self) -> dict[int, str]:
        return dict(zip(self.table.row_numbers, self.ids, strict=False))

    @property
    def has_retired_ids(self) -> bool:
        """Whether its last ID is that of a test which is gone."""
        return self.last_id > Scheme.of(self.ids).highest(self.ids)


def load_suite_file(
    path: str | os.PathLike[str], model: Model, **choices: Unpack[Choices]
) -> SuiteFile:
    data = read_bytes(Path(path), limits.TABLE_BYTES, TableError)
    return read_suite_file(data, model, os.fspath(path), **choices)


def read_suite_file(
    data: bytes, model: Model, source: str = "", **choices: Unpack[Choices]
) -> SuiteFile:
    """Takes any table that `read_table` does."""
    require_model(model)
    reader = Reader(model, source, checked(choices))
    grid = reader.grid(data)
    frame = reader.frame(grid)
    table = reader.table(grid, frame, reader.cut(grid, frame))
    column = None if takes_id_column(model) else id_column(table.header)
    ids = () if column is None else tuple(row[column].strip() for row in table.rows)
    said = (_LAST_ID.fullmatch(cell) for row in frame.above for cell in row.own.values())
    every = [*ids, *(found[1] for found in said if found)]
    is_plain = frame.layout == TESTS_IN_ROWS and frame.header and not frame.band
    form = _form(data, grid) if is_plain else None
    return SuiteFile(table, ids, Scheme.of(every).highest(every), form, column is not None)


def without_repeats(file: SuiteFile) -> Table:
    """A merge that keeps both sides may leave a test in the file twice, with its ID."""
    table, first = file.table, dict[tuple[str, ...], int]()
    rows = list(zip(table.rows, table.row_numbers, strict=True))
    repeats = {
        number: f"This row repeats {label} of row {first[row]}, and is left out."
        for (row, number), label in zip(rows, file.ids, strict=False)
        if label and first.setdefault(row, number) != number
    }
    notes = (Problem(said, table.source, Span.at(n), "warning") for n, said in repeats.items())
    return replace(
        table,
        rows=tuple(row for row, number in rows if number not in repeats),
        row_numbers=tuple(number for _, number in rows if number not in repeats),
        notes=(*table.notes, *notes),
    )


def _form(data: bytes, grid: Grid) -> Form | None:
    delimiter = grid.settled.get("delimiter")
    if not delimiter or delimiter == "|":
        return None
    text, encoding, _ = read_text(data, "", TableError, grid.settled.get("encoding"))
    try:
        lines = dict(enumerate(written_rows(text.removeprefix("\ufeff"), delimiter), 1))
    except csv.Error:
        return None
    # The table's reader may have taken quotes for text, or skipped a fence around the table.
    if any(len(lines.get(r.number, WrittenRow("", [])).cells) != len(r.cells) for r in grid.rows):
        return None
    newline = re.search(r"\r\n?|\n", text)
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else encoding
    return Form(delimiter, newline[0] if newline else "\n", encoding, lines)
