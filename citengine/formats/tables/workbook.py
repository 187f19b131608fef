"""The cells of a sheet in an XLSX workbook, as they show, and the choice of that sheet."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries

from citengine import limits
from citengine.errors import CitError, LimitError, OptionError, Problem, TableError
from citengine.formats.tables import words
from citengine.formats.tables.cells import cell_text, unescape
from citengine.formats.tables.choices import LISTS, TESTS_IN_ROWS
from citengine.formats.tables.display import shown
from citengine.formats.tables.grid import Grid, Row, check_limit, filled_rows, top_rows
from citengine.formats.tables.layout import find_shape, names_column
from citengine.formats.tables.spelling import Vocabulary, Words, is_number
from citengine.wording import file_size, listed

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})["']""")


def workbook_grid(data: bytes, vocabulary: Vocabulary, sheet: str | None, source: str) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive, source)
        with warnings.catch_warnings():
            # openpyxl warns of each feature that it would lose on saving.
            warnings.filterwarnings("ignore", module="openpyxl")
            return _Workbook(data, vocabulary, source).grid(sheet)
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
        self._reader, self._sheets = self._open(data_only=False)
        self._text = lru_cache(maxsize=None, typed=True)(self._clean)

    def grid(self, wanted: str | None) -> Grid:
        titles = tuple(self._sheets)
        if wanted is None:
            title, others = self._guess()
        elif found := Words(titles).find(wanted):
            title, others = titles[found[0]], []
        else:
            sheets = listed([f"'{title}'" for title in titles])
            raise OptionError(f"The workbook has no sheet '{wanted}'. It has {sheets}.")
        rows = filled_rows(self._rows(title), self._vocabulary.has_blank_test, self._source)
        rest = f"{listed([repr(other) for other in others])} {'are' if others[1:] else 'is'} not"
        note = Problem(f"the sheet '{title}' is read, and {rest}.", self._source, None, "note")
        return Grid(self._merged(title, rows), {"sheet": title}, (note,) * bool(others), titles)

    def _guess(self) -> tuple[str, list[str]]:
        """The first visible sheet that looks most like the table, and the others worth a word."""
        ranks: dict[str, tuple[int, int, int]] = {}
        for title, sheet in self._sheets.items():
            if sheet.sheet_state == "visible" and (top := top_rows(self._rows(title))):
                ranks[title] = self._rank(title, top, is_first=not ranks)
        best = max(ranks, key=ranks.__getitem__, default=next(iter(self._sheets)))
        # Once the model has picked a sheet, only another that it could have picked matters.
        least = 2 if ranks and ranks[best][0] else 0
        return best, [title for title, rank in ranks.items() if title != best and rank[0] >= least]

    def _rank(self, title: str, top: list[Row], *, is_first: bool) -> tuple[int, int, int]:
        """The model's words go first, then a table on the first sheet, then the sheet's name."""
        layout, (at, has_header, recognised) = find_shape(top, self._vocabulary)
        if recognised:
            # Lists of values and tables of figures name the parameters too.
            is_side = layout != TESTS_IN_ROWS and not self._has_values(top)
            return (1, -1, 0) if is_side else (recognised, layout not in LISTS, 0)
        name = words.says(words.TABLE_SHEET, title) - words.says(words.COVER_SHEET, title)
        has_names = has_header and layout == TESTS_IN_ROWS
        if is_first and name >= 0 and _is_table(top[at:], has_names):
            return 0, 2, 0
        return 0, name, sum(_is_short(c) for row in top[at : at + 3] for c in row.own.values())

    def _has_values(self, rows: list[Row]) -> bool:
        """Whether the cells beside the parameters' names are their values, or marks."""
        names, values = self._vocabulary.names, self._vocabulary.values
        column, _ = names_column(rows, self._vocabulary)
        fits = [
            cell in words.MARKS or cell in words.DASHES or bool(values[found[0]].find(cell).codes)
            for row in rows
            if (found := names.find(row.cell(column)))
            for cell in filter(None, row.cells[column + 1 :])
        ]
        return 4 * sum(fits) > 3 * len(fits)

    def _open(self, *, data_only: bool) -> tuple[Any, dict[str, Any]]:
        reader = ExcelReader(
            io.BytesIO(self._data), read_only=True, data_only=data_only, keep_links=False
        )
        reader.read()
        sheets: dict[str, Any] = {sheet.title: sheet for sheet in reader.wb.worksheets}
        for sheet in sheets.values():
            # The size that a sheet declares is often wrong: too small, or all of Excel's grid.
            sheet.reset_dimensions()
        return reader, sheets

    @cached_property
    def _computed_sheets(self) -> dict[str, Any]:
        return self._open(data_only=True)[1]

    def _rows(self, title: str) -> Iterator[Row]:
        computed = self._computed_rows(title)
        count = 0
        for number, cells in enumerate(self._sheets[title].rows, 1):
            count += len(cells)
            check_limit(number, limits.TABLE_ROWS, "rows", self._source)
            check_limit(count, limits.TABLE_CELLS, "cells", self._source)
            values = [cell.value for cell in cells]
            if any(map(_may_be_formula, values)):
                results = next(row for at, row in computed if at == number)
                values = list(map(_result, values, results))
            yield Row(number, tuple(map(self._text, values, map(_format, values, cells))))

    def _computed_rows(self, title: str) -> Iterator[tuple[int, Any]]:
        """Costs a second pass, but only from the first formula on."""
        yield from enumerate(self._computed_sheets[title].rows, 1)

    def _clean(self, value: object, number_format: str) -> str:
        if number_format != "General":
            return shown(value, number_format)
        text = "" if value is None else unescape(cell_text(value))
        return text if text in self._vocabulary else text.strip()

    def _merged(self, title: str, rows: list[Row]) -> list[Row]:
        """The rows with each merged value in all its cells. A blank row stays blank."""
        width = max((len(row.cells) for row in rows), default=0)
        starts = defaultdict(list)
        for left, top, right, bottom in self._merged_ranges(title):
            starts[top].append((range(left - 1, min(right, width)), bottom))
        spans: list[tuple[range, int, str]] = []
        merged, count = [], 0
        for row in rows:
            spans = [span for span in spans if span[1] >= row.number]
            from_above = list(spans)
            for across, bottom in starts.get(row.number, ()):
                if across and (text := row.cell(across[0])):
                    spans.append((across, bottom, text))
            if spans:
                count += max(width, sum(len(across) for across, _, _ in spans))
                check_limit(count, limits.TABLE_CELLS, "cells", self._source)
                cells = [*row.cells, *[""] * (width - len(row.cells))]
                for across, _, text in spans:
                    cells[across.start : across.stop] = [text] * len(across)
                copies = frozenset(at for across, _, _ in spans for at in across[1:])
                inherited = frozenset(at for across, _, _ in from_above for at in across)
                row = Row(row.number, tuple(cells), copies, inherited)
            merged.append(row)
        return merged

    def _merged_ranges(self, title: str) -> Iterator[Any]:
        """openpyxl tells of these only if it holds all of a sheet's cells in memory."""
        sheets = self._reader.parser.find_sheets()
        with self._reader.archive.open(
            next(r.target for s, r in sheets if s.name == title)
        ) as part:
            rest = b""
            while piece := part.read(2**22):
                whole, _, rest = (rest[-100:] + piece).rpartition(b"<")
                yield from (range_boundaries(found.decode()) for found in _MERGED.findall(whole))


def _is_table(rows: list[Row], has_names: bool) -> bool:
    """Whether the rows may be tests or values, and are neither prose nor a cover page."""
    first = rows[0].own
    if len(rows) < 2 or len(first) < 2 or (has_names and any(map(is_number, first.values()))):
        return False
    side = [next(iter(row.own.values())) for row in rows]
    for labels in (side, list(first.values())):
        about = sum(words.says(words.ABOUT_A_DOCUMENT, x) or x.endswith(":") for x in labels)
        if 2 * about > len(labels):
            return False
    columns = [[cell for row in rows[1:] if (cell := row.cell(at))] for at in first]
    return sum(2 * sum(map(_is_short, cells)) >= len(cells) > 0 for cells in columns) > 1


def _is_short(cell: str) -> bool:
    return len(cell.split()) < 4


def _format(value: object, cell: Any) -> str:
    return "General" if value is None or isinstance(value, str) else cell.number_format


def _may_be_formula(value: object) -> bool:
    return value.startswith("=") if isinstance(value, str) else hasattr(value, "ref")


def _result(written: object, computed: Any) -> object:
    """A formula that was never computed stays as written, rather than pass for an empty cell."""
    if computed.value is None and computed.data_type != "str":
        return getattr(written, "text", written)
    return computed.value
