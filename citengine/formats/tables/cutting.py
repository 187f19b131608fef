"""Cutting a frame into fields, each of which becomes a column of the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from citengine.formats.tables import words
from citengine.formats.tables.captions import non_tests
from citengine.formats.tables.choices import (
    COLUMN_PARTS,
    LEFT_OUT,
    NOTE,
    ROW_PARTS,
    TESTS_IN_ROWS,
    Choices,
    by_number,
)
from citengine.formats.tables.columns import quoted
from citengine.formats.tables.frame import Frame
from citengine.formats.tables.grid import Row, check_size, used_width
from citengine.formats.tables.spelling import Vocabulary, fold


@dataclass
class Field:
    """`numbers` are the column of the file that it is, or the rows.

    `part` is empty while that is open, and `why` gives the reason for a guess, as what it
    does.
    """

    numbers: list[int]
    title: str
    cells: Sequence[str]
    part: str = ""
    why: str = ""


@dataclass
class Cut:
    """`tests` has the number of each test's row, or column.

    `left_out` gives the reason for each row of the body that is in no test or field, which is
    empty if the user said so. `columns` has the parts of columns that are no fields.
    """

    fields: list[Field]
    tests: list[int]
    left_out: dict[int, str] = field(default_factory=dict)
    columns: dict[int, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


def cut_rows(
    frame: Frame, vocabulary: Vocabulary, choices: Choices, source: str, *, tidy: bool = False
) -> Cut:
    """For a test in each row. In a `tidy` frame every row is a test, unless the user objects."""
    left_out = {} if tidy else non_tests(frame, vocabulary)
    left_out = {number: f"seems to be {what}" for number, what in left_out.items()}
    if choices.get("rows"):
        numbers = dict.fromkeys((row.number for row in frame.body), "")
        chosen = by_number(choices["rows"], numbers, "row", ROW_PARTS[TESTS_IN_ROWS])
        left_out = {number: why for number, why in left_out.items() if number not in chosen}
        left_out |= {number: "" for number, part in chosen.items() if part == LEFT_OUT}
    tests = [row for row in frame.body if row.number not in left_out]
    heads = [row for row in (frame.band, frame.header) if row]
    width = max((used_width(row.cells) for row in heads), default=0)
    width = max([width, *(used_width(row.cells) for row in tests if len(row.cells) > width)])
    check_size(len(tests), width, source)

    padded = [
        cells if len(cells := row.cells) >= width else (*cells, *[""] * (width - len(cells)))
        for row in tests
    ]
    # zip would make an iterator for each row, which takes longer than the copying.
    columns = [tuple(map(itemgetter(position), padded)) for position in range(width)]
    # Where a column only widens the one at its left, every cell of it is a merged one.
    widening = frame.header.copies if frame.header else frozenset()
    fields = [
        Field([position + 1], title, cells)
        for position, (title, cells) in enumerate(zip(_titles(frame, width), columns, strict=True))
        if position not in widening
        or any(row.cell(position) and position not in row.copies for row in tests)
    ]
    _mark_outcomes(fields, frame, vocabulary)
    _mark_neighbours(fields)
    titles = {each.numbers[0]: each.title for each in fields}
    chosen = by_number(choices.get("columns"), titles, "column", COLUMN_PARTS[TESTS_IN_ROWS])
    for each in fields:
        if each.numbers[0] in chosen:
            each.part, each.why = chosen[each.numbers[0]], ""
    return Cut(fields, [row.number for row in tests], left_out)


def _mark_outcomes(fields: list[Field], frame: Frame, vocabulary: Vocabulary) -> None:
    band, group = frame.band or Row(0, ()), ""
    for each in fields:
        # Merged cells tell how far a group reaches. In text it reaches to the next.
        above = band.cell(each.numbers[0] - 1)
        group = above or ("" if band.copies else group)
        outcome = words.says(words.ACTIONS, group) or words.says(words.ABOUT_A_TEST, above)
        if outcome and group != each.title and not vocabulary.names.find(each.title):
            each.part, each.why = NOTE, f"stands under {quoted(group)}"


def _mark_neighbours(fields: list[Field]) -> None:
    """Of tables that stand side by side under the same names, the longest is read."""
    runs = groupby(fields, lambda each: bool(each.title or any(each.cells)))
    blocks = [list(block) for used, block in runs if used]
    blocks.sort(key=lambda block: -max(len(f.cells) - f.cells.count("") for f in block))
    taken: set[str] = set()
    for block in blocks:
        titles = {fold(each.title) for each in block} - {""}
        if 2 * len(titles & taken) > len(titles) > 1:
            for each in block:
                each.part, each.why = LEFT_OUT, "belongs to another table beside this one"
        taken |= titles


def _titles(frame: Frame, width: int) -> list[str]:
    """A band gives the names that the header lacks, and tells apart those that it repeats."""
    titles = [frame.header.cell(at) if frame.header else "" for at in range(width)]
    if not frame.band or not frame.header:
        return titles
    uses, group = Counter(frame.header.own.values()), ""
    for at, title in enumerate(titles):
        group = frame.band.cell(at) or group
        if not title:
            titles[at] = frame.band.cell(at)
        elif uses[title] > 1 and group != title:
            titles[at] = f"{group} {title}".strip()
    return titles
