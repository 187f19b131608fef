"""The first guess at a table's shape: its layout, and where it starts."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from citengine.formats.tables import words
from citengine.formats.tables.choices import (
    LISTS,
    PARAMETERS_IN_ROWS,
    TESTS_IN_COLUMNS,
    TESTS_IN_ROWS,
    VALUES_IN_ROWS,
)
from citengine.formats.tables.grid import Row
from citengine.formats.tables.header import Start, count_names, find_start, first_below_titles
from citengine.formats.tables.spelling import Vocabulary

# Names that run down the side are within this many columns of the first.
_SIDE = 6
_SEPARATORS = (", ", ";", "\n", "、", "，", "／", " / ")  # noqa: RUF001


class Shape(NamedTuple):
    layout: str
    start: Start


class Fit(NamedTuple):
    """How much some rows look like tests. Of two readings of a file, the greater fit wins."""

    recognised_cells: int = 0
    names_parameters: bool = False
    has_columns: bool = False
    regular_rows: int = 0
    width: int = 0


def fit_of(top: Sequence[Row], vocabulary: Vocabulary) -> Fit:
    if not top:
        return Fit()
    at, has_header, recognised = find_shape(top, vocabulary).start
    width = len(top[at].cells)
    regular = sum(len(row.cells) == width for row in top[at:])
    named = has_header and recognised > 0
    # Unless a header says so, a single column is more likely the wrong delimiter.
    return Fit(recognised, named, named or width > 1, regular, width)


def find_shape(top: Sequence[Row], vocabulary: Vocabulary, layout: str | None = None) -> Shape:
    """`top` is not empty. `layout` is the user's choice."""
    start = find_start(top, vocabulary)
    if layout == TESTS_IN_ROWS:
        return Shape(layout, start)
    column, down = names_column(top, vocabulary)
    if not layout and start.recognised >= max(down, 1):
        return Shape(TESTS_IN_ROWS, start)

    if down > 1 or (down and layout):
        first = next(at for at, row in enumerate(top) if vocabulary.names.find(row.cell(column)))
    else:
        first = min(start.at + 2, len(top))
    for at, row in enumerate(top[:first]):
        side = None if layout == TESTS_IN_COLUMNS else list_header(row)
        if side is not None and (kind := layout or _kind_of_list(row, top[at + 1 :], side)):
            return Shape(kind, Start(at, True, down))
        if layout not in LISTS and (tests := test_columns(row)):
            labels = [tuple(below.cells[: tests[0]]) for below in top[at + 1 :]]
            named = _are_names([label for label in labels if any(label)])
            guessed = named and _heads_only_tests(top[: at + 1], tests)
            if layout or down > 1 or (guessed and _speaks_of_tests(top[at:], tests)):
                return Shape(TESTS_IN_COLUMNS, Start(at, True, down))
    if down > 1 or (down and layout):
        has_header = first > 0 and top[first - 1].filled > 1
        layout = layout or (PARAMETERS_IN_ROWS if _has_lists(top[first:]) else TESTS_IN_COLUMNS)
        return Shape(layout, Start(first - has_header, has_header, down))

    at = first_below_titles(top, vocabulary)
    rows = top[at:]
    if layout in LISTS or (not layout and _has_lists(rows) and _starts_lists(rows[0])):
        has_header = _has_lists(rows[1:]) and not any(map(_is_list, rows[0].cells))
        return Shape(layout or PARAMETERS_IN_ROWS, Start(at, has_header))
    if layout or _has_halves(top) or _recurs_along_rows(rows):
        # Each test has a name of its own, and these do not stand under the word "Conditions".
        names = [cell for cell in rows[0].cells if cell][1:]
        is_condition = at > 0 and heads_conditions(top[at - 1])
        return Shape(
            TESTS_IN_COLUMNS, Start(at, len(set(names)) == len(names) and not is_condition)
        )
    return Shape(TESTS_IN_ROWS, start)


def names_column(rows: Sequence[Row], vocabulary: Vocabulary) -> tuple[int, int]:
    """The column that names the most parameters, and how many."""
    counts = [count_names([row.cell(at) for row in rows], vocabulary) for at in range(_SIDE)]
    return counts.index(max(counts)), max(counts)


def list_header(row: Row) -> int | None:
    """The column of names, if the row reads like `Parameter, Values` or `Factor, Level 1`."""
    own = dict(list(row.own.items())[:_SIDE])
    names = next((at for at, cell in own.items() if words.says(words.NAMES, cell)), None)
    if names is None or not any(words.says(words.VALUES, cell) for cell in own.values()):
        return None
    # Among other parameters, two may well be called Field and Value.
    usual = (words.VALUES, words.ABOUT_A_TEST, words.GROUP)
    before = (cell for at, cell in own.items() if at < names)
    return names if all(any(words.says(word, cell) for word in usual) for cell in before) else None


def test_columns(row: Row) -> list[int]:
    """The columns under `1, 2, 3` or `Rule 1, Rule 2`, with room for names at their left."""

    def prefix(item: tuple[int, str]) -> str | None:
        parts = words.numbered(item[1])
        return words.plain(parts[0]) if parts else None

    for start, run in groupby(row.own.items(), prefix):
        cells = dict(run)
        if start is None or not words.TEST_PREFIX.fullmatch(start) or min(cells) == 0:
            continue
        # Bare numbers could be a test's values, unless they count from 1.
        texts = list(cells.values())
        if len(set(texts)) == len(texts) > 1 and (start or texts[:2] == ["1", "2"]):
            return list(cells)
    return []


def _heads_only_tests(rows: Sequence[Row], tests: Sequence[int]) -> bool:
    """Whether the last row is neither a test with the values 1 and 2, nor names more parameters."""
    *above, row = rows
    if above and row.cell(tests[0]) == "1" and above[-1].own.keys() >= row.own.keys():
        return False
    after = [cell for at, cell in row.own.items() if at > tests[-1]]
    return len(tests) > 3 or all(words.says(words.ABOUT_A_TEST, cell) for cell in after)


def _speaks_of_tests(rows: Sequence[Row], tests: Sequence[int]) -> bool:
    """A few columns such as `R1, R2` may as well be parameters, so it takes another sign."""
    header, side = rows[0], tests[0]
    prefix = header.cells[side].rstrip("0123456789.")
    if len(tests) > 3 or len(words.plain(prefix)) > 1 or not header.cell(side - 1):
        return True
    usual = (words.CONDITIONS, words.NAMES, words.VALUES, words.TEST_PREFIX)
    return any(
        words.says(word, cell) for cell in header.cells[:side] if cell for word in usual
    ) or any(words.says(words.ACTIONS, cell) for row in rows[1:] for cell in row.cells[:side])


def _are_names(labels: Sequence[tuple[str, ...]]) -> bool:
    """Whether each row has a label of its own, which is not a test's number."""
    texts = [" ".join(filter(None, label)) for label in labels]
    distinct = 4 * len(set(labels)) >= 3 * len(labels) > 0
    number = words.numbered(texts[0]) if words.counts_up(texts) else None
    return distinct and not (number and words.says(words.TEST_PREFIX, number[0]))


def _kind_of_list(header: Row, rows: Sequence[Row], column: int) -> str | None:
    """None if names come again with the same values, or mingle and share theirs, as in tests."""
    values = next(at for at, cell in header.own.items() if words.says(words.VALUES, cell))
    names = [row.cell(column) for row in rows]
    pairs = [(name, row.cell(values)) for name, row in zip(names, rows, strict=True) if name]
    if 4 * len(set(pairs)) <= 3 * len(pairs) > 0:
        return None
    runs = [name for name, _ in groupby(name for name, _ in pairs)]
    if len(runs) > len(set(runs)) and len({value for _, value in pairs}) < len(pairs):
        return None
    one_each = len(set(names)) == len(names) and all(names)
    return PARAMETERS_IN_ROWS if one_each or _has_lists(rows) else VALUES_IN_ROWS


def _has_lists(rows: Sequence[Row]) -> bool:
    """Whether most rows are a name and one cell of several values."""
    pairs = [list(row.own.values()) for row in rows if row.filled == 2]
    lists = sum(_is_list(values) for _, values in pairs)
    distinct = len({name for name, _ in pairs}) == len(pairs)
    return distinct and lists > 1 and 3 * lists >= 2 * len(rows)


def _starts_lists(row: Row) -> bool:
    """Under a header such as `Name, Address`, a comma is a part of the value."""
    return any(
        _is_list(cell) or words.says(words.NAMES, cell) or words.says(words.VALUES, cell)
        for cell in row.cells
    )


def _is_list(cell: str) -> bool:
    return any(mark in cell for mark in _SEPARATORS)


def heads_conditions(row: Row) -> bool:
    return row.filled == 1 and words.says(words.CONDITIONS, max(row.cells))


def _has_halves(rows: Sequence[Row]) -> bool:
    """Whether the side has the heading `Conditions`, and further down `Actions`."""
    sides = [next(iter(row.own.items())) for row in rows]
    for at, (position, side) in enumerate(sides[:-1]):
        # As a parameter's value, "input" has a header above it, and other values beside and below.
        spans = not rows[at + 1].cell(position) or position in rows[at + 1].inherited
        is_heading = rows[at].filled == 1 or spans or all(row.filled == 1 for row in rows[:at])
        if is_heading and words.says(words.CONDITIONS, side):
            return any(words.says(words.ACTIONS, later) for _, later in sides[at + 1 :])
    return False


def _recurs_along_rows(rows: Sequence[Row]) -> bool:
    """A parameter's values come again in its own line, be that a column or a row."""
    # Two or three columns may well agree, as a language and its keyboard do.
    if max((row.filled for row in rows), default=0) < 4:
        return False
    places = defaultdict(list)
    for row in rows:
        for position, cell in list(row.own.items())[1:]:
            places[cell].append((row.number, position))
    again = [list(zip(*each, strict=True)) for each in places.values() if len(each) > 1]
    along = [numbers[0] for numbers, _ in again if len(set(numbers)) == 1]
    down = sum(len(set(positions)) == 1 for _, positions in again)
    sides = [(next(iter(row.own.values())),) for row in rows]
    return len(set(along)) > max(1, len(rows) // 3) and len(along) > 2 * down and _are_names(sides)
