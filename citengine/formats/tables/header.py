"""Which row is the header, in a table that has a test in each row."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise, takewhile
from statistics import median_high
from typing import NamedTuple

from citengine.formats.tables.grid import Row, used_width
from citengine.formats.tables.spelling import Vocabulary, is_number
from citengine.formats.tables.words import counts_up


class Start(NamedTuple):
    """`at` is the position of the header among the rows, or else that of the first test.

    `recognised` counts the names or the values of the model in that row.
    """

    at: int
    has_header: bool
    recognised: int = 0


def find_start(top: Sequence[Row], vocabulary: Vocabulary) -> Start:
    names = [count_names(row.cells, vocabulary) for row in top]
    # A title may be a parameter's name, so a row of several cells goes first.
    at = max(range(len(top)), key=lambda i: (names[i], top[i].filled > 1))
    # So may a value, in a table with no header.
    if (
        names[at]
        and count_values(top[at].cells, vocabulary) <= names[at]
        and all(count_values(row.cells, vocabulary) < names[at] for row in top[:at])
    ):
        again = next((i for i in range(at + 1, len(top)) if 3 * names[i] > 2 * names[at] > 2), at)
        if _lists_values(top[at + 1 : again]) and not looks_like_test(top[again].cells, vocabulary):
            at = again
        lower = names[at + 1 :] and names[at + 1] and _is_upper_half(top, at)
        return Start(at + bool(lower), True, names[at])

    at = first_below_titles(top, vocabulary)
    if looks_like_test(top[at].cells, vocabulary):
        return Start(at, False, count_values(top[at].cells, vocabulary))
    known = sum(map(vocabulary.is_value, top[at].own.values()))
    if 2 * known >= top[at].filled > 1 or _is_like_the_rest(top, at):
        return Start(at, False, known)
    return Start(at + _is_upper_half(top, at), True)


def _lists_values(rows: Sequence[Row]) -> bool:
    """Columns of unequal length that repeat nothing, as people put above their tests."""
    cells = [cell for row in rows for cell in row.own.items()]
    lengths = [row.filled for row in rows]
    dwindling = lengths == sorted(lengths, reverse=True) and len(set(lengths)) > 1
    return dwindling and len(set(cells)) == len(cells)


def first_below_titles(top: Sequence[Row], vocabulary: Vocabulary) -> int:
    width = median_high(len(row.cells) for row in top)
    filled = median_high(row.filled for row in top)

    @cache
    def may_be_header(at: int) -> bool:
        return _is_all_names(top, at, top[at].own)

    def is_title(at: int) -> bool:
        row = top[at]
        if row.starts_table or looks_like_test(row.cells, vocabulary):
            return False
        if (first := row.cells[0]).startswith("#"):
            # "#" and "#ID" are also the names of columns.
            return first.startswith("# ") or row.filled == 1 or len(row.cells) != width
        if row.filled == 1:
            return any(other.filled > 1 for other in top[at:]) and width > 1
        # A header may lack its first cell, but it reaches as far as the rows below it.
        short = 2 * row.filled <= filled or (row.filled == 2 and used_width(row.cells) < filled)
        wider = next((i for i in range(at, len(top)) if top[i].filled >= filled), at)
        return short and wider > at and may_be_header(wider) and not _is_upper_half(top, at)

    return next((at for at in range(len(top)) if not is_title(at)), 0)


def has_band(upper: Row, header: Row) -> bool:
    """Whether `upper` groups the header's names, or has the names that the header lacks."""
    above, below = upper.own, header.own
    spaced = bool(above) and max(above) - min(above) >= len(above)
    return (
        upper.number + 1 == header.number
        and (len(above) > 1 or (bool(upper.copies) and min(above) > min(below, default=0)))
        and not upper.cells[0].startswith("# ")
        and bool(below.keys() - above.keys())
        and bool(upper.copies or above.keys() - below.keys() or spaced)
    )


def _is_upper_half(top: Sequence[Row], at: int) -> bool:
    """A header that only lacks a name is none."""
    if at + 2 >= len(top) or not has_band(upper := top[at], lower := top[at + 1]):
        return False
    above, below = upper.own.keys(), lower.own.keys()
    # A group has a name under its start, and another beside that.
    groups = any(p - 1 in above and p - 1 in below for p in below - above)
    if upper.copies or (groups and above - below):
        return _is_all_names(top, at + 1, below - above)
    # Under a full row, only the tests tell: their values come again, and its cells do not.
    return groups and _is_all_names(top, at + 1, below) and _recurs(top, at + 2)


def _is_all_names(top: Sequence[Row], at: int, positions: Collection[int]) -> bool:
    again = _recurring(top, at)
    return not any(p in again or is_number(top[at].cells[p]) for p in positions)


def _is_like_the_rest(top: Sequence[Row], at: int) -> bool:
    """An option's value may be its name, so one cell that is no value makes a header.

    So does a copy of the row, since a suite has no test twice.
    """
    row, below, again = top[at], top[at + 1 :], _recurring(top, at)
    return (
        bool(again)
        and all(other.cells != row.cells for other in below)
        and all(
            position in again or is_number(cell) or counts_up([cell, below[0].cell(position)])
            for position, cell in row.own.items()
        )
    )


def _recurs(top: Sequence[Row], at: int) -> bool:
    """Names stand once in their columns. A row that mostly comes again below is a test."""
    own, again = top[at].own, _recurring(top, at)
    values = sum(position in again or is_number(cell) for position, cell in own.items())
    return bool(again) and 2 * values >= len(own) + (len(own) == 2)


def _recurring(top: Sequence[Row], at: int) -> set[int]:
    # A long table may repeat its header on each page, and a second one may speak of its names.
    pairs = takewhile(lambda pair: not _is_heading(*pair), pairwise(top[at:]))
    below = [row for _, row in pairs if row.cells != top[at].cells]
    return {
        position
        for position, cell in top[at].own.items()
        if any(row.cell(position) == cell and position not in row.inherited for row in below)
    }


def _is_heading(before: Row, row: Row) -> bool:
    return row.starts_table or (row.number > before.number + 1 and row.filled == 1 < before.filled)


def looks_like_test(cells: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Half is enough: a seed may be out of date."""
    return 2 * count_values(cells, vocabulary) >= max(len(cells) - cells.count(""), 1)


def count_values(cells: Sequence[str], vocabulary: Vocabulary) -> int:
    """How many cells hold a value or a `*`, if the columns are the parameters in model order."""
    pairs = zip(cells, vocabulary.values, strict=False)
    return sum(bool(cell and values.find(cell).codes) for cell, values in pairs)


def count_names(cells: Sequence[str], vocabulary: Vocabulary) -> int:
    if not vocabulary.parameters:
        return 0
    return len({position for cell in set(cells) for position in vocabulary.names.find(cell)})
