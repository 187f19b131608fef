"""Reading a table, whose form is told by its content."""

import codecs
import os
import re
from pathlib import Path

from citengine import limits
from citengine.errors import Problem, Span, TableError
from citengine.formats.files import decode, read_bytes
from citengine.formats.tables.layout import check_limit
from citengine.formats.tables.spelling import Vocabulary
from citengine.formats.tables.text import BYTE_ORDER_MARK, read_text
from citengine.model import Model
from citengine.model.tests import Table

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_WEB_PAGE = re.compile(r"\ufeff?\s*<!doctype html>\s*<html", re.IGNORECASE)


def load_table(path: str | os.PathLike[str], model: Model | None = None) -> Table:
    data = read_bytes(Path(path), limits.TABLE_BYTES, TableError)
    return read_table(data, model, os.fspath(path))


def read_table(data: bytes | str, model: Model | None = None, source: str = "") -> Table:
    """Reads CSV, TSV, XLSX, JSON, or a paste from a spreadsheet or of a Markdown table.

    The model, if there is one, helps to find the delimiter, the header and the sheet.
    """
    check_limit(len(data), limits.TABLE_BYTES, "bytes", source)
    vocabulary = Vocabulary(model)
    if isinstance(data, bytes) and data.startswith(_ZIP):
        # openpyxl takes longer to load than a small run takes in all.
        from citengine.formats.tables.workbook import read_workbook

        return read_workbook(data, vocabulary, source)
    text = data if isinstance(data, str) else _decode(data, source)
    if _WEB_PAGE.match(text):
        message = "this is a web page, such as a coverage report. Export the suite as CSV or XLSX."
        raise TableError(Problem(message, source))
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        message = f"line {line} holds a NUL character, so this is not a table in CSV or TSV."
        raise TableError(Problem(message, source, Span.at(line)))
    return read_text(text, vocabulary, source)


def _decode(data: bytes, source: str) -> str:
    if data.startswith(_OLD_OFFICE):
        message = (
            "this is an old .xls workbook, or one with a password. "
            "Save it as XLSX with no password, or as CSV."
        )
        raise TableError(Problem(message, source))
    if data.startswith(_OTHER_FILES):
        raise TableError(
            Problem("this is not a table in CSV, TSV, XLSX, JSON or Markdown.", source)
        )
    mark = BYTE_ORDER_MARK if data.startswith(codecs.BOM_UTF8) else ""
    return mark + decode(data, source, TableError)
