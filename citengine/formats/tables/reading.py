"""Reading a table, whose form is told by its content: CSV, TSV, a paste, Markdown, JSON or XLSX."""

import codecs
import csv
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from pathlib import Path

from citengine import limits
from citengine.errors import Problem, Span, TableError
from citengine.formats.files import decode, read_bytes
from citengine.formats.tables.cells import unguard
from citengine.formats.tables.layout import (
    Fit,
    Row,
    build_table,
    check_limit,
    find_layout,
    top_rows,
)
from citengine.formats.tables.markdown import markdown_rows, without_fence
from citengine.formats.tables.records import is_json, read_json
from citengine.formats.tables.spelling import Vocabulary
from citengine.model import Model
from citengine.model.tests import Table

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_WEB_PAGE = re.compile(r"\ufeff?\s*<!doctype html>\s*<html", re.IGNORECASE)
_BYTE_ORDER_MARK = "\ufeff"

_MARKDOWN = "|"
_DELIMITERS = ("\t", ",", ";", _MARKDOWN)
_SAMPLE_LENGTH = 2_000_000
_SAMPLE_ROWS = 10_000
_BLANK = re.compile(r"[\s,;]*")
_ONE_COLUMN_RULE = re.compile(r"\|\r?\n\| *:?-+:? *\|")
_EXCEL_HINT = re.compile(r'"?sep=([^\r\n"])"?(?=[\r\n])', re.IGNORECASE)
# Read as a last line. Only a quote that is never closed keeps it from being a row of its own.
_END = "\0"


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
    return _read_text(text, vocabulary, source)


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
    mark = _BYTE_ORDER_MARK if data.startswith(codecs.BOM_UTF8) else ""
    return mark + decode(data, source, TableError)


def _read_text(text: str, vocabulary: Vocabulary, source: str) -> Table:
    """`text` holds no NUL."""
    may_be_download = text.startswith(_BYTE_ORDER_MARK)
    text = without_fence(text.lstrip(_BYTE_ORDER_MARK))
    if is_json(text):
        return read_json(text, vocabulary, source)
    if _BLANK.fullmatch(text):
        text = ""

    @cache
    def clean(cell: str) -> str:
        # A model's own word may have spaces around it, or start like a guarded formula.
        if may_be_download or cell not in vocabulary:
            cell = unguard(cell if unguard(cell) in vocabulary else cell.strip())
        return cell if cell in vocabulary else cell.strip()

    def rows(text: str, delimiter: str) -> Iterator[Row]:
        if delimiter == _MARKDOWN:
            return markdown_rows(text, vocabulary)
        return _delimited_rows(text, delimiter, clean, source)

    def fit(delimiter: str) -> Fit:
        sample = _sample(rows(text[:_SAMPLE_LENGTH], delimiter))
        found = find_layout(top_rows(sample), vocabulary).fit
        is_table = delimiter == _MARKDOWN and _ONE_COLUMN_RULE.search(text, 0, _SAMPLE_LENGTH)
        return found._replace(has_columns=True) if is_table else found

    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = max(_DELIMITERS, key=fit)
    check_limit(text.count(delimiter), limits.TABLE_CELLS, "cells", source)
    if '"' not in text:
        check_limit(text.count("\n"), limits.TABLE_ROWS, "rows", source)
    return build_table(rows(text, delimiter), vocabulary, source)


def _sample(rows: Iterator[Row]) -> Iterator[Row]:
    with suppress(TableError):
        yield from islice(rows, _SAMPLE_ROWS)


def _delimited_rows(
    text: str, delimiter: str, clean: Callable[[str], str], source: str
) -> Iterator[Row]:
    lines = chain(io.StringIO(text, newline=""), [_END])
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
        ):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                message = f"row {number}, column {len(cells)} opens a quote that is never closed."
                raise TableError(Problem(message, source, Span.at(number, len(cells))))
            yield Row(number, tuple(map(clean, cells)))
    except csv.Error as cause:
        message = (
            f"row {number + 1} has a cell of more than {csv.field_size_limit():,} characters, "
            "or opens a quote that is never closed."
        )
        raise TableError(Problem(message, source, Span.at(number + 1))) from cause
