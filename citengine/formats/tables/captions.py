"""The rows among the tests that are none: captions, totals, units, and the header again."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from citengine.formats.tables import words
from citengine.formats.tables.frame import Frame, Tally
from citengine.formats.tables.grid import Row
from citengine.formats.tables.spelling import Vocabulary, suggestions

_COMMENT = ("# ", "## ", "// ")
_UNIT = re.compile(r"-+|[$€£¥%]|\[.*\]|\(.*\)")
_NO_UNIT = re.compile(r".(none|all|any|empty|blank|default|null|unset|n/a).", re.IGNORECASE)
_AMOUNT = re.compile(r"=.*|\W*\d[\d\W]*")


def non_tests(frame: Frame, vocabulary: Vocabulary) -> dict[int, str]:
    """What each row that is no test seems to be, by its number."""
    judge = _Judge(frame, vocabulary)
    return {row.number: what for row in _doubtful(frame) if (what := judge.what_else(row))}


def _doubtful(frame: Frame) -> Iterator[Row]:
    """Most rows are plainly tests. Looking at each distinct cell once finds the rest."""
    cells = set(chain.from_iterable(row.cells for row in frame.body))
    signs = {c for c in cells if c.startswith(_COMMENT) or words.TOTAL.search(c.lower())}
    header = frame.header.cells if frame.header else None
    yield from frame.body[:1]
    for row in frame.body[1:]:
        if row.filled < 2 or row.cells == header or (signs and not signs.isdisjoint(row.cells)):
            yield row


class _Judge:
    """The model's words are never taken for anything but values."""

    def __init__(self, frame: Frame, vocabulary: Vocabulary) -> None:
        self._body, self._header, self._vocabulary = frame.body, frame.header, vocabulary
        self._tally = Tally(frame.body)
        self._titles = frame.header.own if frame.header else {}
        self._side = min(self._titles, default=0)
        self._notes = {
            at
            for at, title in self._titles.items()
            if words.says(words.ABOUT_A_TEST, title) and not vocabulary.names.find(title)
        }
        self._last_wide = next((row.number for row in reversed(frame.body) if row.filled > 1), 0)

    def what_else(self, row: Row) -> str | None:
        if not (text := next(filter(None, row.cells), "")):
            return None
        if self._header and row.cells == self._header.cells:
            return "the header again" if self._is_header_again(row) else None
        if self._is_total(row):
            return "totals"
        if self._header and row is self._body[0] and self._is_units(row):
            return "units"
        return "a caption" if self._is_caption(row, text) else None

    def _is_header_again(self, row: Row) -> bool:
        vocabulary = self._vocabulary
        if names := [cell for cell in row.cells if vocabulary.names.find(cell)]:
            return not all(vocabulary.fits(name, name) for name in names)
        # A page's header stands between tests, and no test has one of its words.
        between = row is not self._body[0] and row is not self._body[-1]
        return between and row.filled > 1 and not self._has_titles_as_values

    @cached_property
    def _has_titles_as_values(self) -> bool:
        tests = (row for row in self._body if row.own != self._titles)
        return any(row.cell(at) == title for row in tests for at, title in self._titles.items())

    def _is_total(self, row: Row) -> bool:
        own = row.own
        label = next((at for at, cell in own.items() if words.says(words.TOTAL, cell)), None)
        if label is None or self._vocabulary.is_value(text := own.pop(label)):
            return False
        amounts = [(at, cell) for at, cell in own.items() if at not in self._notes]
        if not all(_AMOUNT.fullmatch(cell) for _, cell in amounts):
            return False
        if self._vocabulary.parameters:
            # A test's own note may say "Total".
            stated = [(self._titles.get(at, ""), cell) for at, cell in row.own.items()]
            fits = [self._vocabulary.fits(*c) for c in stated if self._vocabulary.names.find(c[0])]
            return not (fits and all(fits))
        # With no model, "sum" may be a value: in a list, in several tests, or beside usual numbers.
        counts = self._tally.counts
        return label in self._notes or (
            self._tally.first_repeat < len(self._body)
            and counts[label, text] == 1
            and row is not self._body[0]
            and (not amounts or any(counts[amount] == 1 for amount in amounts))
        )

    def _is_units(self, row: Row) -> bool:
        own = row.own.items()
        if len(self._body) < 2:
            return False
        # With no model, "(none)" and "$" are values unless they measure the numbers below them.
        plain = self._vocabulary.parameters or any(
            cell.startswith("--")
            or (_AMOUNT.fullmatch(self._body[1].cell(at)) and not _NO_UNIT.fullmatch(cell))
            for at, cell in own
        )
        return bool(plain) and all(
            _UNIT.fullmatch(cell)
            and not self._vocabulary.is_value(cell)
            and self._tally.counts[at, cell] == 1
            and not _UNIT.fullmatch(self._body[1].cell(at))
            for at, cell in own
        )

    def _is_caption(self, row: Row, text: str) -> bool:
        vocabulary = self._vocabulary
        if text.startswith(_COMMENT) and not self._titles.get(self._side, "").startswith("#"):
            return not any(map(vocabulary.is_value, row.cells))
        if row.filled > 1 or not self._last_wide or vocabulary.is_value(text):
            return False
        if row.copies or text.endswith(":"):
            return True
        position = row.cells.index(text)
        found = vocabulary.names.find(self._titles.get(position, ""))
        if words.numbered(text) and (found or " " not in text.strip("0123456789 ")):
            return False
        if position in self._notes:
            return True
        if position > self._side or row.number > self._last_wide:
            return False
        if found:
            # One word may well be a value that the model has lost.
            own = suggestions(vocabulary.parameters[found[0]])
            return " " in text and not any(" " in value for value in own)
        if self._tally.counts[position, text] > 1:
            return False
        # It may as well be a test that states one cell, unless it stands out or heads a block.
        if " " in text:
            return position not in self._spaced_columns or self._heads_block(row)
        return len(self._titles) > 2 and self._heads_block(row)

    def _heads_block(self, row: Row) -> bool:
        """Whether it follows a blank row, or the tests start with a caption. A run does not."""
        above, below = (self._filled.get(row.number + step, 0) for step in (-1, 1))
        return 1 not in (above, below) and (not above or self._body[0].filled == 1)

    @cached_property
    def _filled(self) -> dict[int, int]:
        return {row.number: row.filled for row in self._body}

    @cached_property
    def _spaced_columns(self) -> set[int]:
        tests = (row.own.items() for row in self._body if row.filled > 1)
        return {position for cells in tests for position, cell in cells if " " in cell}
