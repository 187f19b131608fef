"""Writing a workbook row by row, in a way that keeps text text."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from tempfile import TemporaryDirectory
from typing import IO, Any

from citengine.errors import LimitError
from citengine.formats.tables.cells import escape, needs_guard
from citengine.model import Value, label

# Excel's own limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767
MAX_DIGITS = 15

# The general format shows a longer number as 1.23E+11.
_GENERAL_DIGITS = 11
# LibreOffice shows a styled Boolean in the general format as 0 or 1.
_BOOLEAN_FORMAT = '"TRUE";"TRUE";"FALSE"'
# In the general format, editing the text 007 or 1/2 would make it a number or a date.
_TEXT_FORMAT = "@"
_NARROWEST, _WIDEST = 8, 60
# A wider sheet would be too small to read on one page.
_WIDEST_ON_A_PAGE = 220
_FILTER_BUTTON = 3
_PIXELS_PER_LETTER = 7

# XlsxWriter's format properties, in a form that can be a key.
Style = frozenset[tuple[str, object]]
# The worksheet's method for the value's type, the value, and its format.
Cell = tuple[Callable[..., object], object, object]


def style(base: Style = frozenset(), **properties: object) -> Style:
    return frozenset((dict(base) | properties).items())


PLAIN = style(align="left", valign="top")
HEADER = style(PLAIN, bold=True, font_color="#FFFFFF", bg_color="#27364B")
TITLE = style(font_size=13, bold=True)
REMARK = style(font_color="#606979")


@contextmanager
def new_workbook(file: IO[bytes]) -> Iterator[Any]:
    """Its rows wait in temporary files, and are written to `file` when the block ends."""
    # Most commands write no workbook, and should not wait for this import.
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError
    from xlsxwriter.worksheet import Worksheet

    class ExactWorksheet(Worksheet):  # type: ignore[misc]
        # XlsxWriter's own escapes garble text such as _x0041_x000B_, and are slow to make anew.
        _escape_control_characters = staticmethod(lru_cache(4096)(lambda text: escape(str(text))))

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        try:
            with Workbook(file, options) as book:
                book.worksheet_class = ExactWorksheet
                book.set_properties({"author": "citengine"})
                # `PLAIN` is the default, since a cell with no format is the quickest to write.
                for _, side in PLAIN:
                    book.formats[0].set_align(side)
                yield book
        except FileCreateError as wrapped:
            raise wrapped.args[0] from None


class Sheet:
    """Rows are added from the top down. `worksheet` is XlsxWriter's, for all but cells."""

    def __init__(self, book: Any, title: str, widths: Sequence[int], grid: bool = True) -> None:
        self._book, self.worksheet, self.length = book, book.add_worksheet(title), 0
        self._formats: dict[tuple[Style, str, bool], object] = {(PLAIN, "General", False): None}
        for column, width in enumerate(widths):
            self.worksheet.set_column_pixels(column, column, width * _PIXELS_PER_LETTER)
        self.worksheet.set_landscape()
        if sum(widths) <= _WIDEST_ON_A_PAGE:
            self.worksheet.fit_to_pages(1, 0)
        if not grid:
            self.worksheet.hide_gridlines(2)

    def start_table(self, header: Sequence[str], rows: int, look: Style = HEADER) -> None:
        """A header that stays in view, filters the rows below it, and tops each printed page."""
        top = self.length
        self.say(*header, style=look)
        self.worksheet.freeze_panes(top + 1, 0)
        self.worksheet.autofilter(top, 0, top + rows, len(header) - 1)
        self.worksheet.repeat_rows(top)

    def say(self, *values: Value | float, style: Style = PLAIN) -> None:
        """Adds a row in one style."""
        self.add(self.cell(value, style) for value in values)

    def add(self, cells: Iterable[Cell | None]) -> None:
        for column, cell in enumerate(cells):
            if cell:
                write, value, cell_format = cell
                write(self.length, column, value, cell_format)
        self.length += 1

    def cell(self, value: Value | float, style: Style = PLAIN) -> Cell:
        """It may be added any number of times. Text too long for a cell is shortened."""
        sheet = self.worksheet
        if value == "":
            # With no format it would be skipped, and a test of empty values would be lost.
            return sheet.write_blank, None, self._format(style) or self._book.formats[0]
        if isinstance(value, bool):
            return sheet.write_boolean, value, self._format(style, _BOOLEAN_FORMAT)
        if isinstance(value, str) or (not isinstance(value, float) and _digits(value) > MAX_DIGITS):
            text = _shortened(label(value))
            return sheet.write_string, text, self._format(style, _TEXT_FORMAT, needs_guard(text))
        shape = "0" if abs(value) >= 10**_GENERAL_DIGITS else "General"
        if isinstance(value, Decimal) and (places := label(value).partition(".")[2]):
            shape = "0." + "0" * len(places)
        return sheet.write_number, float(value), self._format(style, shape)

    def _format(self, style: Style, shape: str = "General", looks_typed: bool = False) -> object:
        """`shape` is the number format, unless the style has its own."""
        key = style, shape, looks_typed
        if key not in self._formats:
            # With the prefix, text stays text when the user edits it.
            properties = {"num_format": shape, "quote_prefix": looks_typed, **dict(style)}
            self._formats[key] = self._book.add_format(properties)
        return self._formats[key]


def _digits(number: int | Decimal) -> int:
    return sum(map(str.isdigit, label(number)))


def fits_in_cell(text: str) -> bool:
    """Excel counts UTF-16 units."""
    return len(escape(text).encode("utf-16-le")) // 2 <= MAX_CELL_LENGTH


def check_fits(
    tests: int, rows_above: int, header: Sequence[str], column_texts: Sequence[Iterable[str]]
) -> None:
    """Refuses a suite that Excel would cut short."""
    if tests > (room := MAX_ROWS - rows_above):
        raise _past_excel(f"The suite has {tests:,} tests", room)
    if len(header) > MAX_COLUMNS:
        raise _past_excel(f"The suite has {len(header):,} columns", MAX_COLUMNS)
    for column, (title, texts) in enumerate(zip(header, column_texts, strict=True), 1):
        if not all(map(fits_in_cell, [title, *texts])):
            raise _past_excel(f"A cell in column {column} has too many characters", MAX_CELL_LENGTH)


def _past_excel(fault: str, limit: int) -> LimitError:
    return LimitError(f"{fault}, and Excel's limit is {limit:,}. Export it as CSV instead.")


def _shortened(text: str) -> str:
    while not fits_in_cell(text):
        text = text[: len(text) * 3 // 4] + "…"
    return text


def column_width(title: str, texts: Iterable[str]) -> int:
    widest = max([shown_width(title) + _FILTER_BUTTON, *(shown_width(t[:_WIDEST]) for t in texts)])
    # Bold text is about a tenth wider.
    return min(max(round(widest * 1.1) + 2, _NARROWEST), _WIDEST)


def shown_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
