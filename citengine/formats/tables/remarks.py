"""Saying what was guessed about a table's shape, and what was left out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from citengine.errors import Problem, Span
from citengine.formats.tables.choices import LAYOUTS, LEFT_OUT, TESTS_IN_ROWS, Choices
from citengine.formats.tables.cutting import Cut
from citengine.formats.tables.frame import Frame
from citengine.wording import listed

# A message, and the row that it points at.
Remark = tuple[str, int | None]


def remarks_on(frame: Frame, cut: Cut, choices: Choices, source: str) -> list[Problem]:
    """The user's own choices need no mention."""
    remarks = [*_on_shape(frame, choices), *_on_parts(frame, cut, choices)]
    return [Problem(text, source, Span.at(row) if row else None, "note") for text, row in remarks]


def _on_shape(frame: Frame, choices: Choices) -> Iterator[Remark]:
    if frame.layout != TESTS_IN_ROWS and "layout" not in choices:
        yield f"the table is read as having {LAYOUTS[frame.layout]}.", None
    # Titles and comments go unmentioned, but a row of several cells may have been a test.
    above = [r.number for r in frame.above if r.filled > 1 and not r.cells[0].startswith("#")]
    if above and not choices.get("header_row"):
        where = "header" if frame.header else "table"
        yield f"{_are('row', above)} above the {where}, and not read.", above[0]
    if frame.band and frame.header and "band" not in choices:
        number = frame.band.number
        yield f"rows {number} and {frame.header.number} are read as one header.", number
    if frame.below and "last_row" not in choices:
        number = frame.below[0].number
        yield (
            f"another table seems to start at row {number}. Nothing is read from there on.",
            number,
        )


def _on_parts(frame: Frame, cut: Cut, choices: Choices) -> Iterator[Remark]:
    yield from ((text, None) for text in cut.remarks)
    yield from _grouped("row", cut.left_out, "left out")
    noun = "column" if frame.layout == TESTS_IN_ROWS else "row"
    for part in dict.fromkeys(each.part for each in cut.fields if each.part):
        reasons = {n: each.why for each in cut.fields if each.part == part for n in each.numbers}
        fate = "left out" if part == LEFT_OUT else "not among the parameters"
        yield from _grouped(noun, reasons, fate)
    chosen = choices.get("columns") or {}
    unread = [n for n, part in cut.columns.items() if part == LEFT_OUT and str(n) not in chosen]
    if unread:
        yield f"{_are('column', unread)} not read.", None


def _grouped(noun: str, reasons: Mapping[int, str], fate: str) -> Iterator[Remark]:
    by_reason = defaultdict(list)
    for number, why in reasons.items():
        if why:
            by_reason[why].append(number)
    for why, numbers in by_reason.items():
        text = f"{_are(noun, numbers)} {fate}: {'each' if numbers[1:] else 'it'} {why}."
        yield text, numbers[0] if noun == "row" else None


def _are(noun: str, numbers: Sequence[int]) -> str:
    return f"{noun}s {listed(numbers)} are" if numbers[1:] else f"{noun} {numbers[0]} is"
