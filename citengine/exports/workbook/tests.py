"""The sheet of tests."""

from functools import lru_cache
from itertools import chain

from openpyxl import Workbook

from citengine.errors import LimitError
from citengine.exports.workbook.sheet import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_ROWS,
    Sheet,
    column_width,
    fits_in_cell,
)
from citengine.exports.workbook.styles import ORIGINS
from citengine.generation.suite import Suite


def check_fits(suite: Suite) -> None:
    """Refuses a suite that Excel would cut short."""
    header = suite.model.names + suite.extra_columns
    if len(suite) >= MAX_ROWS:
        raise _past_excel(f"The suite has {len(suite):,} tests", MAX_ROWS - 1)
    if len(header) > MAX_COLUMNS:
        raise _past_excel(f"The suite has {len(header):,} columns", MAX_COLUMNS)
    for column, (title, texts) in enumerate(zip(header, _column_texts(suite), strict=True), 1):
        if not all(map(fits_in_cell, chain([title], texts))):
            raise _past_excel(f"A cell in column {column} has too many characters", MAX_CELL_LENGTH)


def _past_excel(fault: str, limit: int) -> LimitError:
    return LimitError(f"{fault}, and Excel's limit is {limit:,}. Export it as CSV instead.")


def _column_texts(suite: Suite) -> list[tuple[str, ...]]:
    return [parameter.labels for parameter in suite.model.parameters] + [
        tuple(seed.extras[column] for seed in suite.seeds)
        for column in range(len(suite.extra_columns))
    ]


def add_tests(book: Workbook, suite: Suite) -> None:
    header = suite.model.names + suite.extra_columns
    sheet = Sheet(book, "Tests", map(column_width, header, _column_texts(suite)))
    sheet.start_table(header, len(suite))
    # Styling a cell costs more than writing it. `typed` keeps True apart from 1.
    cell = lru_cache(maxsize=None, typed=True)(sheet.cell)
    parameters = suite.model.parameters
    for index, codes in enumerate(suite.rows):
        row = [
            cell(parameters[position].values[code], ORIGINS[suite.origin(index, position)])
            for position, code in enumerate(codes)
        ]
        extras = suite.seeds[index].extras if index < len(suite.seeds) else ()
        sheet.add(row + [cell(text) if text else None for text in extras])
