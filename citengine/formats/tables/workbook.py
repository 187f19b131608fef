"""Tables in XLSX workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

import openpyxl

from citengine import limits
from citengine.errors import CitError, LimitError, Problem, TableError
from citengine.formats.tables.cells import cell_text, unescape
from citengine.formats.tables.layout import Row, build_table, check_limit, find_layout, top_rows
from citengine.formats.tables.spelling import Vocabulary
from citengine.model.tests import Table
from citengine.wording import file_size


def read_workbook(data: bytes, vocabulary: Vocabulary, source: str) -> Table:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive, source)
        with warnings.catch_warnings():
            # openpyxl warns of each feature that it would lose on saving.
            warnings.filterwarnings("ignore", module="openpyxl")
            return _Workbook(data, vocabulary, source).best_table()
    except CitError:
        raise
    except Exception as cause:  # openpyxl passes on whatever a damaged part makes it raise.
        message = "this is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV."
        raise TableError(Problem(message, source)) from cause


def _check_size(archive: zipfile.ZipFile, source: str) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
        message = (
            f"the workbook unpacks to more than the limit of {file_size(limits.WORKBOOK_BYTES)}. "
            "Save the sheet with the tests as CSV."
        )
        raise LimitError(Problem(message, source))
    # Tags are counted, since parsing them would take minutes, and a row is parsed whole.
    for name in archive.namelist():
        if not name.startswith("xl/worksheets/"):
            continue
        rows = cells = 0
        with archive.open(name) as part:
            while piece := part.read(2**22):
                found = piece.count(b"<row ") + piece.count(b"<row>")
                more = sum(map(piece.count, (b"<c ", b"<c>", b"<c/")))
                rows, cells = rows + found, cells + more
                check_limit(rows, limits.TABLE_ROWS, "rows", source)
                check_limit(cells, limits.TABLE_CELLS, "cells", source)
                # The piece may also hold the end of an earlier row.
                check_limit(more // (found + 1), limits.TABLE_COLUMNS, "columns", source)


class _Workbook:
    def __init__(self, data: bytes, vocabulary: Vocabulary, source: str) -> None:
        self._data, self._vocabulary, self._source = data, vocabulary, source
        self._sheets = self._open(data_only=False)
        self._text = lru_cache(maxsize=None, typed=True)(self._clean)

    def best_table(self) -> Table:
        """Reads the first of the visible sheets that name the most parameters."""
        recognised = {}
        for title, sheet in self._sheets.items():
            if sheet.sheet_state == "visible" and (top := top_rows(self._rows(title))):
                recognised[title] = find_layout(top, self._vocabulary).fit.recognised_cells
        if not recognised:
            return Table((), (), (), self._source)
        best = max(recognised, key=recognised.__getitem__)
        notes = [
            Problem(
                f"the sheet '{best}' is read, and '{title}' is not.", self._source, None, "note"
            )
            for title, count in recognised.items()
            if title != best and count > 1
        ]
        # A sheet does not store the empty cells at the end of a row.
        return build_table(self._rows(best), self._vocabulary, self._source, notes, ragged=True)

    def _open(self, *, data_only: bool) -> dict[str, Any]:
        book = openpyxl.load_workbook(
            io.BytesIO(self._data), read_only=True, data_only=data_only, keep_links=False
        )
        sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
        for sheet in sheets.values():
            # The size that a sheet declares is often wrong: too small, or all of Excel's grid.
            sheet.reset_dimensions()
        return sheets

    @cached_property
    def _computed_sheets(self) -> dict[str, Any]:
        return self._open(data_only=True)

    def _rows(self, title: str) -> Iterator[Row]:
        computed = self._computed_rows(title)
        cells = 0
        for number, values in enumerate(self._sheets[title].values, 1):
            cells += len(values)
            check_limit(number, limits.TABLE_ROWS, "rows", self._source)
            check_limit(cells, limits.TABLE_CELLS, "cells", self._source)
            if any(map(_may_be_formula, values)):
                results = next(row for at, row in computed if at == number)
                values = list(map(_result, values, results))
            yield Row(number, tuple(map(self._text, values)))

    def _computed_rows(self, title: str) -> Iterator[tuple[int, Any]]:
        """Costs a second pass, but only from the first formula on."""
        yield from enumerate(self._computed_sheets[title].rows, 1)

    def _clean(self, value: object) -> str:
        text = "" if value is None else unescape(cell_text(value))
        return text if text in self._vocabulary else text.strip()


def _may_be_formula(value: object) -> bool:
    return value.startswith("=") if isinstance(value, str) else hasattr(value, "ref")


def _result(written: object, computed: Any) -> object:
    """A formula that was never computed stays as written, rather than pass for an empty cell."""
    if computed.value is None and computed.data_type != "str":
        return getattr(written, "text", written)
    return computed.value
