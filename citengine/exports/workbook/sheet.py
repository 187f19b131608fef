"""Writing sheets, in a way that keeps text text.

openpyxl writes the workbook's frame: styles, charts and settings. The rows are written here and
spliced in, because openpyxl builds several objects for each cell.
"""

import io
import re
import shutil
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from decimal import Decimal
from html import escape as escape_xml
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from citengine.exports.workbook.styles import HEADER, PLAIN, Style
from citengine.formats.tables.escapes import escape
from citengine.formats.tables.formulas import needs_guard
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
_NARROWEST, _WIDEST = 8, 60
# A wider sheet would be too small to read on one page.
_WIDEST_ON_A_PAGE = 220
_FILTER_BUTTON = 3
_NO_ROWS = re.compile(rb"<sheetData\s*/>|<sheetData>\s*</sheetData>")
_SHEET_PART = re.compile(r"xl/worksheets/sheet(\d+)\.xml")


class Book(ExitStack):
    """Its sheets' rows wait in temporary files, until the `with` block ends."""

    def __init__(self) -> None:
        super().__init__()
        self._frame = Workbook(write_only=True)
        self._frame.properties.creator = "citengine"
        self._rows: list[IO[bytes]] = []

    def add_sheet(self, title: str, widths: Iterable[int]) -> "Sheet":
        self._rows.append(self.enter_context(TemporaryFile()))  # noqa: SIM115
        return Sheet(self._frame.create_sheet(title), self._rows[-1], list(widths))

    def to_bytes(self) -> bytes:
        empty, filled = io.BytesIO(), io.BytesIO()
        self._frame.save(empty)
        with ZipFile(empty) as frame, ZipFile(filled, "w", ZIP_DEFLATED, compresslevel=3) as book:
            for name in frame.namelist():
                if not (sheet := _SHEET_PART.fullmatch(name)):
                    book.writestr(name, frame.read(name))
                    continue
                head, tail = _NO_ROWS.split(frame.read(name))
                rows = self._rows[int(sheet[1]) - 1]
                with book.open(name, "w", force_zip64=rows.tell() > 2**30) as part:
                    part.write(head + b"<sheetData>")
                    rows.seek(0)
                    shutil.copyfileobj(rows, part)
                    part.write(b"</sheetData>" + tail)
        return filled.getvalue()


class Sheet:
    """`frame` is openpyxl's sheet, and `widths` has an entry for each column that rows use."""

    def __init__(self, frame: Any, rows: IO[bytes], widths: Sequence[int]) -> None:
        self.frame, self._rows, self.length = frame, rows, 0
        self._letters: list[str] = []
        self._style_ids: dict[tuple[Style, str, bool], int] = {}
        for column, width in enumerate(widths, 1):
            self._letters.append(get_column_letter(column))
            frame.column_dimensions[self._letters[-1]].width = width
        frame.page_setup.orientation, frame.page_setup.fitToHeight = "landscape", 0
        frame.sheet_properties.pageSetUpPr.fitToPage = sum(widths) <= _WIDEST_ON_A_PAGE

    def hide_grid(self) -> None:
        self.frame.sheet_view.showGridLines = False

    def start_table(self, header: Sequence[str], rows: int) -> None:
        """A header that stays in view, filters the rows below it, and tops each printed page."""
        self.add([self.cell(title, HEADER) for title in header])
        top = self.length
        self.frame.freeze_panes = f"A{top + 1}"
        self.frame.auto_filter.ref = f"A{top}:{get_column_letter(len(header))}{top + rows}"
        self.frame.print_title_rows = f"{top}:{top}"

    def add(self, row: Sequence[str], height: int | None = None) -> None:
        """Takes what `cell` returns, any number of times, or "" to skip a cell."""
        self.length += 1
        number = str(self.length)
        placed = zip(self._letters[: len(row)], row, strict=True)
        cells = "".join([f'<c r="{letter}{number}"{cell}' for letter, cell in placed if cell])
        size = f' ht="{height}" customHeight="1"' if height else ""
        self._rows.write(f'<row r="{number}"{size}>{cells}</row>'.encode())

    def say(self, text: str, style: Style = PLAIN) -> None:
        self.add([self.cell(text, style)])

    def cell(self, value: Value | float, style: Style = PLAIN) -> str:
        """A cell's XML, from after its place."""
        if isinstance(value, str) or (not isinstance(value, float) and _digits(value) > MAX_DIGITS):
            text = escape(label(value))
            start = f' s="{self._style_id(style, looks_typed=needs_guard(text))}"'
            content = f'<is><t xml:space="preserve">{escape_xml(text, quote=False)}</t></is>'
            return f'{start} t="inlineStr">{content}</c>' if text else f"{start}/>"
        if isinstance(value, bool):
            return f' s="{self._style_id(style, _BOOLEAN_FORMAT)}" t="b"><v>{value:d}</v></c>'
        shape = "0" if abs(value) >= 10**_GENERAL_DIGITS else "General"
        if isinstance(value, Decimal) and (places := label(value).partition(".")[2]):
            shape = "0." + "0" * len(places)
        return f' s="{self._style_id(style, shape)}"><v>{value}</v></c>'

    def _style_id(self, style: Style, shape: str = "General", looks_typed: bool = False) -> int:
        """`shape` is the number format, unless the style has its own."""
        key = style, shape, looks_typed
        if key not in self._style_ids:
            cell: Any = WriteOnlyCell(self.frame)
            for trait in ("font", "fill", "alignment", "border", "number_format"):
                if setting := getattr(style, trait):
                    setattr(cell, trait, setting)
            cell.quotePrefix = looks_typed  # It stays text when the user edits it.
            if style.number_format == "General":
                cell.number_format = shape
            self._style_ids[key] = cell.style_id
        return self._style_ids[key]


def _digits(number: int | Decimal) -> int:
    return sum(map(str.isdigit, label(number)))


def fits_in_cell(text: str) -> bool:
    """Excel counts UTF-16 units."""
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
