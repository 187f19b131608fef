"""From rows of cells to a table: where the header is, and what lies above and below it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import median_high
from typing import NamedTuple

from citengine import limits
from citengine.errors import LimitError, Problem, Span, TableError
from citengine.formats.tables.spelling import Vocabulary
from citengine.model.tests import Table

# The header is among this many of the first rows that are not blank.
TOP_ROWS = 100


class Row(NamedTuple):
    number: int
    cells: Sequence[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Fit(NamedTuple):
    """How much some rows look like tests. Of two readings of a file, the greater fit wins."""

    recognised_cells: int = 0
    names_parameters: bool = False
    has_columns: bool = False
    regular_rows: int = 0
    width: int = 0


class Layout(NamedTuple):
    """`start` is the position of the header among the rows, or else that of the first test."""

    start: int
    has_header: bool
    fit: Fit


def top_rows(rows: Iterable[Row]) -> list[Row]:
    return list(islice((row for row in rows if row.filled), TOP_ROWS))


def find_layout(top: Sequence[Row], vocabulary: Vocabulary) -> Layout:
    if not top:
        return Layout(0, True, Fit())

    def layout(start: int, has_header: bool, recognised: int) -> Layout:
        width = len(top[start].cells)
        regular = sum(len(row.cells) == width for row in top[start:])
        named = has_header and recognised > 0
        # Unless a header says so, a single column is more likely the wrong delimiter.
        fit = Fit(recognised, named, named or width > 1, regular, width)
        return Layout(start, has_header, fit)

    names = [_count_names(row, vocabulary) for row in top]
    # A title may be a parameter's name, so a row of several cells goes first.
    header = max(range(len(top)), key=lambda i: (names[i], top[i].filled > 1))
    # So may a value, in a table with no header.
    if (
        names[header]
        and _count_values(top[header].cells, vocabulary) <= names[header]
        and all(_count_values(row.cells, vocabulary) < names[header] for row in top[:header])
    ):
        return layout(header, True, names[header])

    width = median_high(len(row.cells) for row in top)
    start = next((i for i, row in enumerate(top) if not _is_title(row, width, vocabulary)), 0)
    if looks_like_test(top[start].cells, vocabulary):
        return layout(start, False, _count_values(top[start].cells, vocabulary))
    return layout(start, True, 0)


def looks_like_test(cells: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Half is enough: a seed may be out of date."""
    return 2 * _count_values(cells, vocabulary) >= max(len(cells) - cells.count(""), 1)


def _count_values(cells: Sequence[str], vocabulary: Vocabulary) -> int:
    """How many cells hold a value or a `*`, if the columns are the parameters in model order."""
    pairs = zip(cells, vocabulary.values, strict=False)
    return sum(bool(cell and values.find(cell).codes) for cell, values in pairs)


def _count_names(row: Row, vocabulary: Vocabulary) -> int:
    return len({position for cell in set(row.cells) for position in vocabulary.names.find(cell)})


def _is_title(row: Row, width: int, vocabulary: Vocabulary) -> bool:
    if looks_like_test(row.cells, vocabulary):
        return False
    first = row.cells[0]
    if first.startswith("#"):
        # "#" and "#ID" are also the names of columns.
        return first.startswith("# ") or row.filled == 1 or len(row.cells) != width
    return row.filled == 1 and width > 1


def build_table(
    rows: Iterable[Row],
    vocabulary: Vocabulary,
    source: str,
    notes: Sequence[Problem] = (),
    *,
    ragged: bool = False,
) -> Table:
    """`ragged` says that a short row ends in empty cells, and is not short of a cell."""
    filled = _filled_rows(rows, vocabulary, source)
    if not filled:
        return Table((), (), (), source, tuple(notes))
    start, has_header, _ = find_layout(filled[:TOP_ROWS], vocabulary)
    notes = [*notes, *_skipped_rows(filled[:start], source)]
    body = filled[start:]
    width = max(_used_width(row.cells) for row in body)
    header_row = body[0].number
    if has_header:
        header = body.pop(0).cells
    else:
        header = [parameter.name for parameter in vocabulary.parameters]
        for row in body:
            _check_model_order(row, width if ragged else len(row.cells), len(header), source)
        width = len(header)
        notes.append(model_order_note(source, body[0].number))
    check_size(len(body), width, source)

    def padded(cells: Sequence[str]) -> tuple[str, ...]:
        return tuple(cells[:width]) + ("",) * (width - len(cells))

    return Table(
        padded(header),
        tuple(padded(row.cells) for row in body),
        tuple(row.number for row in body),
        source,
        tuple(notes),
        header_row,
    )


def _check_model_order(row: Row, cells: int, parameters: int, source: str) -> None:
    if cells >= parameters:
        cells = max(_used_width(row.cells), parameters)
    if cells != parameters:
        message = (
            f"the table has no header, so each row needs one cell for each of the {parameters} "
            f"parameters, but row {row.number} has {cells}. Add a header that names the columns."
        )
        raise TableError(Problem(message, source, Span.at(row.number, min(cells, parameters) + 1)))


def model_order_note(source: str, row: int) -> Problem:
    message = "the table has no header, so its columns are read in the model's order."
    return Problem(message, source, Span.at(row), "note")


def check_size(rows: int, columns: int, source: str) -> None:
    check_limit(rows, limits.TABLE_ROWS, "rows", source)
    check_limit(columns, limits.TABLE_COLUMNS, "columns", source)
    check_limit(rows * columns, limits.TABLE_CELLS, "cells", source)


def check_limit(count: int, limit: int, what: str, source: str) -> None:
    if count > limit:
        message = f"the table is past the limit of {limit:,} {what}. Remove those not needed."
        raise LimitError(Problem(message, source))


def _filled_rows(rows: Iterable[Row], vocabulary: Vocabulary, source: str) -> list[Row]:
    filled: list[Row] = []
    cells = 0
    for row in rows:
        cells += len(row.cells)
        check_limit(row.number, limits.TABLE_ROWS, "rows", source)
        check_limit(cells, limits.TABLE_CELLS, "cells", source)
        if any(row.cells) or (filled and row.cells and vocabulary.has_blank_test):
            filled.append(row)
    return filled


def _skipped_rows(above: Sequence[Row], source: str) -> list[Problem]:
    """Titles and comments go unmentioned, but a row of several cells may have been a test."""
    return [
        Problem(
            f"row {row.number} is above the header, and is not read.",
            source,
            Span.at(row.number),
            "note",
        )
        for row in above
        if row.filled > 1 and not row.cells[0].startswith("#")
    ]


def _used_width(cells: Sequence[str]) -> int:
    width = len(cells)
    while width and not cells[width - 1]:
        width -= 1
    return width
