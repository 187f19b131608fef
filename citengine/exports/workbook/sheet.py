"""Writing one sheet, in a way that keeps text text."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, cast

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.utils import get_column_letter

from citengine.exports.workbook.styles import HEADER, PLAIN, Style
from citengine.formats.tables.escapes import escape
from citengine.formats.tables.formulas import needs_guard
from citengine.model import Value

# Excel's own limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767
MAX_DIGITS = 15

# The general format shows a longer number as 1.23E+11.
_GENERAL_DIGITS = 11
_NARROWEST, _WIDEST = 8, 60
_FILTER_BUTTON = 3

Content = Cell | Value | None


class Sheet:
    """Rows are streamed, so the widths come first and no row can be changed."""

    def __init__(self, book: Workbook, title: str, widths: Iterable[int]) -> None:
        self._sheet: Any = book.create_sheet(title)
        for column, width in enumerate(widths, 1):
            self._sheet.column_dimensions[get_column_letter(column)].width = width

    def hide_grid(self) -> None:
        self._sheet.sheet_view.showGridLines = False

    def start_table(self, header: Sequence[str], rows: int) -> None:
        """A header that stays in view, filters the rows below it, and tops each printed page."""
        self._sheet.freeze_panes = "A2"
        self._sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{rows + 1}"
        self._sheet.print_title_rows = "1:1"
        self.add([self.cell(title, HEADER) for title in header])

    def add(self, row: Sequence[Content]) -> None:
        """Takes what `cell` returns. One such result may be added any number of times."""
        self._sheet.append(row)

    def cell(self, value: Value, style: Style = PLAIN) -> Content:
        if isinstance(value, str) or abs(value) >= 10**MAX_DIGITS:
            value = escape(str(value))
        # openpyxl takes "=1+1" for a formula, and "#N/A" for an error.
        looks_typed = isinstance(value, str) and (needs_guard(value) or value.startswith("#"))
        is_long_number = isinstance(value, int) and abs(value) >= 10**_GENERAL_DIGITS
        if style is PLAIN and not looks_typed and not is_long_number:
            return value
        cell: Any = WriteOnlyCell(self._sheet, value)
        cell.font = style.font
        cell.number_format = style.number_format
        for trait in ("fill", "alignment", "border"):
            if setting := getattr(style, trait):
                setattr(cell, trait, setting)
        if looks_typed:
            cell.data_type = "s"
            cell.quotePrefix = True  # It stays text when the user edits it.
        if is_long_number and style.number_format == "General":
            cell.number_format = "0"
        return cast(Cell, cell)


def fits_in_cell(text: str) -> bool:
    """Excel counts UTF-16 units, and openpyxl cuts the escaped text without a word."""
    return len(escape(text).encode("utf-16-le")) // 2 <= MAX_CELL_LENGTH


def shortened(text: str) -> str:
    while not fits_in_cell(text):
        text = text[: len(text) * 3 // 4] + "…"
    return text


def column_width(title: str, texts: Iterable[str]) -> int:
    widest = max([_shown_width(title) + _FILTER_BUTTON, *map(_shown_width, texts)])
    # Bold text is about a tenth wider.
    return min(max(round(widest * 1.1) + 2, _NARROWEST), _WIDEST)


def _shown_width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text[:_WIDEST])
