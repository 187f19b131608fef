"""The rows that belong to a table: where it starts, and where another one does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from citengine.errors import OptionError
from citengine.formats.tables.choices import TESTS_IN_COLUMNS, TESTS_IN_ROWS, Choices
from citengine.formats.tables.grid import TOP_ROWS, Row, top_rows, used_width
from citengine.formats.tables.header import first_below_titles, has_band
from citengine.formats.tables.layout import find_shape, heads_conditions
from citengine.formats.tables.spelling import Vocabulary, fold, is_number

# So many rows after a gap tell whether they are of the same table.
_COMPARED = 10


@dataclass(frozen=True)
class Frame:
    """`body` has all the rows from the header to the end, those that are no tests too."""

    layout: str
    header: Row | None
    body: Sequence[Row]
    band: Row | None = None
    above: Sequence[Row] = field(default_factory=list)
    below: Sequence[Row] = field(default_factory=list)

    @property
    def header_row(self) -> int:
        """The row that a message about a column points at."""
        first = self.header or next(iter(self.body), None)
        return max(first.number, 1) if first else 1


def find_frame(rows: Sequence[Row], vocabulary: Vocabulary, choices: Choices) -> Frame:
    """`rows` has one that is not blank."""
    header_row, last_row = choices.get("header_row"), choices.get("last_row")
    numbers = [row.number for row in rows]
    if header_row and header_row not in numbers:
        raise OptionError(f"Row {header_row} is empty, so it cannot be the header.")
    first = numbers.index(header_row) if header_row else 0
    if last_row is not None and last_row < numbers[first]:
        raise OptionError(f"The table cannot end at row {last_row}, before it starts.")
    end = sum(number <= last_row for number in numbers) if last_row else len(rows)
    top = top_rows(rows[first:end]) or [rows[first]]
    layout, (at, has_header, _) = find_shape(top, vocabulary, choices.get("layout"))
    if header_row is not None:
        at, has_header = 0 if header_row else first_below_titles(top, vocabulary), header_row > 0
    start = numbers.index(top[at].number)

    band = None
    if has_header and start and layout == TESTS_IN_ROWS:
        chosen = choices.get("band")
        if has_band(rows[start - 1], rows[start]) if chosen is None else chosen:
            band = rows[start - 1]
    header = rows[start] if has_header else None
    body = rows[start + has_header : end]
    if last_row is None:
        body = body[: _length(body, header, vocabulary, layout)]
    below = rows[start + has_header + len(body) :]
    return Frame(layout, header, body, band, rows[: start - bool(band)], below)


def _length(body: Sequence[Row], header: Row | None, vocabulary: Vocabulary, layout: str) -> int:
    """How many rows there are before another table starts, or the titles of one."""
    cells = Tally(body)
    width = max((used_width(row.cells) for row in [header, *body[:1]] if row), default=0)
    if layout == TESTS_IN_ROWS:
        names = set(map(fold, header.own.values())) if header else set()
    else:
        names = {fold(cell) for row in body[:TOP_ROWS] for cell in [*row.own.values()][:1]}

    def starts_another(at: int, titles: int) -> bool:
        row = body[at]
        if header and row.own == header.own:
            return layout == TESTS_IN_COLUMNS
        named = len(names.intersection(map(fold, row.own.values())))
        if named > 1 and layout == TESTS_IN_ROWS and cells.is_known(at):
            named = 0
        if row.starts_table or (named > 1 and 2 * named > row.filled):
            return row.starts_table or not all(map(vocabulary.is_value, row.own.values()))
        return (
            layout == TESTS_IN_ROWS
            and cells.is_foreign(at, bool(titles) or used_width(row.cells) > width, vocabulary)
            and not (header and _fit_under(header, body[at : at + _COMPARED], vocabulary))
        )

    titles, apart = 0, False
    for at, row in enumerate(body[1:], 1):
        apart = apart or row.number > body[at - 1].number + 1
        if apart and at > 1 and layout == TESTS_IN_COLUMNS and heads_conditions(row):
            return at - titles
        if apart and row.filled == 1 and not row.starts_table:
            titles += 1
        elif apart:
            if starts_another(at, titles):
                return at - titles
            titles, apart = 0, False
    return len(body)


def _fit_under(header: Row, rows: Sequence[Row], vocabulary: Vocabulary) -> bool:
    """Whether many cells hold their column's values. Those of a seed may be out of date."""
    cells = [(header.cell(at), cell) for row in rows for at, cell in row.own.items()]
    fits = [vocabulary.fits(title, cell) for title, cell in cells if vocabulary.names.find(title)]
    return 3 * sum(fits) >= len(fits) > 0


class Tally:
    """What the columns of some rows hold. It is counted only if someone asks."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows

    @cached_property
    def _first_rows(self) -> dict[tuple[int, str], int]:
        return {c: at for at, row in reversed(list(enumerate(self._rows))) for c in row.own.items()}

    @cached_property
    def _first_anywhere(self) -> dict[str, int]:
        latest_first = sorted(self._first_rows.items(), key=lambda item: -item[1])
        return {text: at for (_, text), at in latest_first}

    @cached_property
    def counts(self) -> Counter[tuple[int, str]]:
        return Counter(cell for row in self._rows for cell in row.own.items())

    @cached_property
    def first_repeat(self) -> int:
        """Tests repeat their values soon. Lists of values never do."""
        first = self._first_rows
        again = (
            at for at, row in enumerate(self._rows) if any(first[c] < at for c in row.own.items())
        )
        return next(again, len(self._rows))

    def is_known(self, at: int) -> bool:
        """Whether a cell of the row also stands higher in its column."""
        return any(self._first_rows[cell] < at for cell in self._rows[at].own.items())

    def is_foreign(self, at: int, stands_out: bool, vocabulary: Vocabulary) -> bool:
        """Whether the rows after a gap have little in common with the columns above them, and
        either have those values in other columns, or start with what may be a header.

        New words alone are new values. A header `stands_out`, by a title or by more columns.
        """
        own = self._rows[at].own
        if self.is_known(at):
            return False
        cells = [cell for row in self._rows[at + 1 : at + _COMPARED] for cell in row.own.items()]
        in_place = sum(self._first_rows[cell] < at for cell in cells)
        if 3 * in_place >= len(cells):
            return False
        moved = sum(self._first_anywhere[text] < at for _, text in cells) - in_place
        return (3 * moved > 2 * len(cells) and self.first_repeat >= at > 1) or (
            stands_out
            and not any(is_number(cell) or vocabulary.is_value(cell) for cell in own.values())
            and all(self.counts[cell] == 1 for cell in own.items())
        )
