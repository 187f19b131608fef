"""The cells of a table in text: CSV, TSV, a paste, Markdown or JSON."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, islice

from citengine import limits
from citengine.errors import Problem, Span, TableError
from citengine.formats.files import read_text
from citengine.formats.tables.cells import unguard
from citengine.formats.tables.choices import Choices
from citengine.formats.tables.grid import Grid, Row, check_limit, filled_rows, top_rows
from citengine.formats.tables.layout import Fit, fit_of
from citengine.formats.tables.markdown import markdown_rows, without_fence
from citengine.formats.tables.records import is_json, read_json
from citengine.formats.tables.spelling import Vocabulary

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_WEB_PAGE = re.compile(r"\ufeff?\s*<!doctype html>\s*<html", re.IGNORECASE)
_XML = re.compile(r"\ufeff?\s*<\?xml version=")
_ACTS_REPORT = re.compile(r"^Configuration #1:\s+1 = .*=", re.MULTILINE)
_CONFLICT = re.compile(r"^\ufeff?(?:<{7}|>{7}) \S", re.MULTILINE)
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


def text_grid(data: bytes | str, vocabulary: Vocabulary, choices: Choices, source: str) -> Grid:
    if isinstance(data, str):
        return _grid(data, vocabulary, choices.get("delimiter"), source)
    _refuse_other_bytes(data, source)
    text, encoding, notes = read_text(data, source, TableError, choices.get("encoding"))
    mark = _BYTE_ORDER_MARK if data.startswith(codecs.BOM_UTF8) else ""
    grid = _grid(mark + text, vocabulary, choices.get("delimiter"), source)
    return grid._replace(settled={"encoding": encoding, **grid.settled}, notes=notes)


def _refuse_other_bytes(data: bytes, source: str) -> None:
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


def _refuse_other_text(text: str, source: str) -> None:
    if _WEB_PAGE.match(text):
        message = "this is a web page, such as a coverage report. Export the suite as CSV or XLSX."
        raise TableError(Problem(message, source))
    if _XML.match(text):
        message = "this is XML, and no table. Open it as a model, or save its table as XLSX or CSV."
        raise TableError(Problem(message, source))
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        message = f"line {line} holds a NUL character, so this is not a table in CSV or TSV."
        raise TableError(Problem(message, source, Span.at(line)))
    if ("<<<<<<< " in text or ">>>>>>> " in text) and (marker := _CONFLICT.search(text)):
        line = text.count("\n", 0, marker.start()) + 1
        message = (
            f"line {line} marks a merge conflict. Keep the rows that you want, from either side or "
            "both, and delete the lines with <<<<<<<, ======= and >>>>>>>."
        )
        raise TableError(Problem(message, source, Span.at(line)))
    if _ACTS_REPORT.search(text, 0, 2_000):
        message = "this is a report of ACTS, and no table. In ACTS, export the test set as CSV."
        raise TableError(Problem(message, source))


def _grid(text: str, vocabulary: Vocabulary, delimiter: str | None, source: str) -> Grid:
    _refuse_other_text(text, source)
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

    def rows(text: str, delimiter: str, quotes: bool = True) -> Iterator[Row]:
        if delimiter == _MARKDOWN:
            return markdown_rows(text, vocabulary)
        return _delimited_rows(text, delimiter, quotes, clean, source)

    def top(delimiter: str, quotes: bool = True) -> list[Row]:
        return top_rows(_sample(rows(text[:_SAMPLE_LENGTH], delimiter, quotes)))

    def fit(delimiter: str) -> Fit:
        found = fit_of(top(delimiter), vocabulary)
        is_table = delimiter == _MARKDOWN and _ONE_COLUMN_RULE.search(text, 0, _SAMPLE_LENGTH)
        return found._replace(has_columns=True) if is_table else found

    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    chosen = delimiter or (hint[1] if hint else max(_DELIMITERS, key=fit))

    def known_cells(quotes: bool) -> int:
        return sum(cell in vocabulary for row in top(chosen, quotes) for cell in row.cells)

    # PICT writes a value that has quotes as it is, where CSV would double them.
    quotes = not vocabulary.has_quoted_word or max((True, False), key=known_cells)
    check_limit(text.count(chosen), limits.TABLE_CELLS, "cells", source)
    if '"' not in text:
        check_limit(text.count("\n"), limits.TABLE_ROWS, "rows", source)
    filled = filled_rows(rows(text, chosen, quotes), vocabulary.has_blank_test, source)
    return Grid(filled, {"delimiter": chosen})


def _sample(rows: Iterator[Row]) -> Iterator[Row]:
    with suppress(TableError):
        yield from islice(rows, _SAMPLE_ROWS)


def _delimited_rows(
    text: str, delimiter: str, quotes: bool, clean: Callable[[str], str], source: str
) -> Iterator[Row]:
    lines = chain(io.StringIO(text, newline=""), [_END])
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        skipinitialspace=delimiter != " ",
        quotechar='"' if quotes else None,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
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
