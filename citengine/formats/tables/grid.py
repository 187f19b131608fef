"""A file's cells as they lie, before anything is made of them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from citengine import limits
from citengine.errors import LimitError, Problem
from citengine.formats.tables.choices import Choices

# The header is among this many of the first rows that are not blank.
TOP_ROWS = 100


class Row(NamedTuple):
    """`copies` are the positions that only repeat the merged cell to their left, and
    `inherited` those merged from above. `starts_table` marks a header that has a Markdown rule.
    """

    number: int
    cells: Sequence[str]
    copies: frozenset[int] = frozenset()
    inherited: frozenset[int] = frozenset()
    starts_table: bool = False

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("") - len(self.copies)

    @property
    def own(self) -> dict[int, str]:
        """The cells that hold text of their own, by position."""
        return {at: cell for at, cell in enumerate(self.cells) if cell and at not in self.copies}

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


class Grid(NamedTuple):
    """`rows` are those that are not blank, and `settled` the choices that it took to get them.

    `names` is the header of a form that names each cell, and so leaves no shape to guess.
    """

    rows: list[Row]
    settled: Choices
    notes: tuple[Problem, ...] = ()
    sheets: tuple[str, ...] = ()
    names: tuple[str, ...] | None = None


def top_rows(rows: Iterable[Row]) -> list[Row]:
    return list(islice((row for row in rows if row.filled), TOP_ROWS))


def filled_rows(rows: Iterable[Row], blank_is_test: bool, source: str) -> list[Row]:
    filled: list[Row] = []
    cells = 0
    for row in rows:
        cells += len(row.cells)
        check_limit(row.number, limits.TABLE_ROWS, "rows", source)
        check_limit(cells, limits.TABLE_CELLS, "cells", source)
        if any(row.cells) or (filled and row.cells and blank_is_test):
            filled.append(row)
    return filled


def used_width(cells: Sequence[str]) -> int:
    width = len(cells)
    while width and not cells[width - 1]:
        width -= 1
    return width


def check_size(rows: int, columns: int, source: str) -> None:
    check_limit(rows, limits.TABLE_ROWS, "rows", source)
    check_limit(columns, limits.TABLE_COLUMNS, "columns", source)
    check_limit(rows * columns, limits.TABLE_CELLS, "cells", source)


def check_limit(count: int, limit: int, what: str, source: str) -> None:
    if count > limit:
        message = f"the table is past the limit of {limit:,} {what}. Remove those not needed."
        raise LimitError(Problem(message, source))
