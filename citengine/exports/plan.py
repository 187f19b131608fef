"""The test plan: a workbook for people to execute, fill in and send back."""

import datetime
import io
from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import wrap
from typing import Any, NamedTuple

from citengine.analysis.breaking import BREAKS
from citengine.exports.handout import Handout, PlannedTest, one_line, planned_tests
from citengine.exports.listing import Listing
from citengine.exports.marks import INVALID, own_title
from citengine.exports.sheets import (
    HEADER,
    PLAIN,
    REMARK,
    TITLE,
    Sheet,
    Style,
    check_fits,
    new_workbook,
    shown_width,
    style,
)
from citengine.formats.tables.spelling import fold
from citengine.model import NOT_APPLICABLE, Model
from citengine.model.system import require_model
from citengine.steps import Step
from citengine.steps.filling import NO_RESULT, Steps
from citengine.suites import ID_COLUMN
from citengine.wording import counted, listed

_STATUSES = {"Passed": "#CDEBD3", "Failed": "#F9CBCE", "Blocked": "#FFE3B3"}
_CELL = style(PLAIN, text_wrap=True, border=1, border_color="#B9C0CC", num_format="@")
_HEAD = style(HEADER, text_wrap=True, border=1, border_color="#B9C0CC")
_BOLD = style(_CELL, bold=True)
_WRONG = style(_BOLD, font_color="#A81E25")
_ABSENT = style(_CELL, font_color="#606979", italic=True)
_EXPECTED = style(_BOLD, font_color="#15753F")
_TO_FILL = style(_CELL, bg_color="#FFFDF0")
_WARNING = style(bold=True, font_color="#935600")

# In letters. Wider text wraps, and a wider table would be too small to read on one page.
_PURPOSE_WIDTH, _VALUE_WIDTH, _PROSE_WIDTH, _STEPS_WIDTH = 17, 24, 26, 64
_WIDEST_ON_ONE_PAGE, _PAGE_WIDTH = 240, 180
# Excel cuts off a row that is taller than 409 points, so longer steps run on in another column.
_TALLEST, _LINE_HEIGHT, _MOST_LINES = 409, 15, 26


class _Column(NamedTuple):
    title: str
    cells: Sequence[str]
    width: int
    look: Style = _CELL


def write_plan(listing: Listing, steps: Steps, title: str, run: str, date: str) -> bytes:
    handout = Handout(listing.model, planned_tests(listing), steps)
    return _workbook(handout, title, run, date, listing.caveat)


def plan_workbook(
    model: Model,
    tests: Sequence[PlannedTest],
    *,
    steps: Steps = None,
    title: str = "",
    run: str = "",
    date: str = "",
) -> bytes:
    """The export "plan" of any tests, with the outcomes that they have so far."""
    require_model(model)
    return _workbook(Handout(model, tests, steps), title, run, date, "")


def _workbook(handout: Handout, title: str, run: str, date: str, caveat: str) -> bytes:
    title = f"Test plan: {one_line(title or handout.model.name)}"
    facts = [run, date or datetime.date.today().isoformat(), counted(len(handout.tests), "test")]
    subtitle = " · ".join(filter(None, map(one_line, facts)))
    heading = [(title, TITLE), (subtitle, REMARK), *_remarks(handout, caveat)]
    printed, in_steps = _columns(handout)
    columns = [*printed, *in_steps]
    titles = [column.title for column in columns]
    check_fits(len(handout.tests), len(heading) + 1, titles, [set(c.cells) for c in columns])
    file = io.BytesIO()
    with new_workbook(file) as book:
        book.set_properties({"author": "citengine", "title": title})
        sheet = Sheet(book, "Test plan", [column.width for column in columns], grid=False)
        for text, look in heading:
            sheet.say(text, style=look)
        _table(sheet, handout, columns)
        status = titles.index(own_title("Status", handout.model))
        _offer_statuses(book, sheet.worksheet, (len(heading) + 1, status, sheet.length - 1, status))
        _set_up_print(sheet, printed, [text for text, _ in heading])
        if handout.binding.problems:
            mistakes = Sheet(book, "Mistakes in the steps", [120], grid=False)
            for problem in handout.binding.problems:
                mistakes.say(str(problem), style=style(PLAIN, text_wrap=True))
    return file.getvalue()


def _remarks(handout: Handout, caveat: str) -> Iterator[tuple[str, Style]]:
    wrong = ["has an invalid input"] * any(handout.invalid)
    wrong += ["breaks a rule"] * any(test.broken_rule for test in handout.tests)
    hints = [f"The system should refuse a test that {' or '.join(wrong)}."] * bool(wrong)
    if results := [result.name for result in handout.model.results]:
        hints.append(f"What to expect is in green, under {listed(results)}.")
    if hints:
        yield " ".join(hints), REMARK
    if caveat:
        yield caveat, _WARNING
    if problems := handout.binding.problems:
        yield f"The steps have {counted(len(problems), 'mistake')}: see the next sheet.", _WARNING


def _columns(handout: Handout) -> tuple[list[_Column], list[_Column]]:
    """Those that a tester needs, and then the values that the steps give already."""
    model, tests = handout.model, handout.tests

    def own(title: str, cells: Sequence[str], most: int, look: Style = _CELL) -> _Column:
        return _fitted(own_title(title, model), cells, most, look)

    def of_model(name: str) -> _Column:
        return _fitted(name, [test.values.get(name, "") for test in tests], _VALUE_WIDTH)

    def expected(name: str) -> _Column:
        cells = ["" if row[name] == NO_RESULT else row[name] for row in handout.cells]
        return _fitted(name, cells, _VALUE_WIDTH, _EXPECTED)

    purposes = {INVALID: handout.invalid, BREAKS: [test.broken_rule for test in tests]}
    steps = list(_step_columns(handout))
    outcomes = [
        _Column(
            own_title(title, model), [getattr(t, title.lower()) for t in tests], width, _TO_FILL
        )
        for title, width in (("Status", 9), ("Defect", 12), ("Comment", _PROSE_WIDTH))
    ]
    given = handout.binding.given
    printed = [
        own(ID_COLUMN, [test.id for test in tests], _VALUE_WIDTH, _BOLD),
        *(
            own(title, cells, _PURPOSE_WIDTH, _WRONG)
            for title, cells in purposes.items()
            if any(cells)
        ),
        *(of_model(name) for name in model.names if name not in given),
        *steps,
        *(expected(result.name) for result in model.results),
        *_extra_columns(handout, [*steps, *outcomes]),
        *outcomes,
    ]
    return printed, [of_model(name) for name in model.names if name in given]


def _fitted(title: str, cells: Sequence[str], most: int, look: Style = _CELL) -> _Column:
    return _Column(title, cells, min(max(map(_width, {title, *cells})), most), look)


def _width(text: str) -> int:
    """Bold text is about a tenth wider."""
    return max(round(shown_width(text) * 1.1) + 1, 6)


def _lines(text: str, width: int) -> int:
    """An estimate of how many it takes once it is wrapped, on the safe side."""
    count = 0
    for line in text.split("\n"):
        shown = shown_width(line)
        count += 1 if shown < width else len(wrap(line, (width - 1) * len(line) // shown))
    return count


def _extra_columns(handout: Handout, ours: Sequence[_Column]) -> Iterator[_Column]:
    """The seeds may have come from a plan. A column shows only if it says more than ours."""
    taken = {fold(column.title): column.cells for column in ours}
    for title in handout.extra_columns:
        cells = [test.extras.get(title, "") for test in handout.tests]
        same = taken.get(fold(title))
        adds = any(cells) if same is None else any(map(_differs, cells, same))
        if adds:
            while fold(title) in taken:
                title += " (seed)"
            taken[fold(title)] = cells
            yield _fitted(title, cells, _PROSE_WIDTH)


def _differs(brought: str, ours: str) -> bool:
    return one_line(brought) not in ("", one_line(ours))


def _step_columns(handout: Handout) -> Iterator[_Column]:
    parts = [_step_cells(steps) for steps in handout.own_steps()]
    for part in range(max(map(len, parts), default=0)):
        title = own_title(f"Steps, part {part + 1}" if part else "Steps", handout.model)
        cells = [each[part] if part < len(each) else "" for each in parts]
        widest = max(shown_width(line) for cell in cells for line in cell.split("\n"))
        yield _Column(title, cells, max(min(widest + 2, _STEPS_WIDTH), _VALUE_WIDTH))


def _step_cells(steps: Sequence[Step]) -> list[str]:
    cells: list[list[str]] = []
    room = 0
    for number, step in enumerate(steps, 1):
        text = f"{number}. {step.action}" + f"\nExpected: {step.expected}" * bool(step.expected)
        lines = text.replace("\n", "\n     ").split("\n")
        heights = [_lines(line, _STEPS_WIDTH) for line in lines]
        # A step stays in one cell, unless it is too tall for any.
        if room < sum(heights) <= _MOST_LINES:
            room = 0
        for line, height in zip(lines, heights, strict=True):
            if height > room:
                cells.append([])
                room = _MOST_LINES
            cells[-1].append(line)
            room -= height
    return ["\n".join(lines) for lines in cells]


def _table(sheet: Sheet, handout: Handout, columns: Sequence[_Column]) -> None:
    top, parameters = sheet.length, {p.name: p for p in handout.model.parameters}
    # The extra line keeps the filters' buttons off the titles.
    _make_room(sheet, max(_lines(column.title, column.width) for column in columns) + 1)
    sheet.start_table([column.title for column in columns], len(handout.tests), _HEAD)
    sheet.worksheet.freeze_panes(top + 1, 1)
    sheet.worksheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

    def look(column: _Column, text: str) -> Style:
        if (parameter := parameters.get(column.title)) is None:
            return column.look
        if text == NOT_APPLICABLE and parameter.absent is not None:
            return _ABSENT
        return _WRONG if parameter.code_of(text) in parameter.negatives else column.look

    written = [{text: sheet.cell(text, look(c, text)) for text in set(c.cells)} for c in columns]
    heights = [{text: _lines(text, c.width) for text in set(c.cells)} for c in columns]
    for row in zip(*(column.cells for column in columns), strict=True):
        _make_room(sheet, max(map(dict.__getitem__, heights, row)))
        sheet.add(map(dict.get, written, row))


def _make_room(sheet: Sheet, lines: int) -> None:
    """LibreOffice does not fit the rows of this sheet. One of a single line is left to grow."""
    if lines > 1:
        sheet.worksheet.set_row(sheet.length, min(lines * _LINE_HEIGHT + 4, _TALLEST))


def _offer_statuses(book: Any, worksheet: Any, cells: tuple[int, int, int, int]) -> None:
    message = f"Choose one of {listed(list(_STATUSES))}, or leave the cell empty."
    choice = {"validate": "list", "source": list(_STATUSES), "error_message": message}
    worksheet.data_validation(*cells, choice)
    for status, colour in _STATUSES.items():
        look = book.add_format({"bg_color": colour})
        rule = {"type": "cell", "criteria": "==", "value": f'"{status}"', "format": look}
        worksheet.conditional_format(*cells, rule)


def _set_up_print(sheet: Sheet, columns: Sequence[_Column], heading: Sequence[str]) -> None:
    """Every page has the IDs, the header and the heading. A test's pages follow each other.

    The heading goes in the margins, since the repeated column would show a stump of it.
    """
    worksheet, (first, *others) = sheet.worksheet, (column.width for column in columns)
    worksheet.print_area(len(heading), 0, sheet.length - 1, len(others))
    worksheet.repeat_columns(0)
    is_wide = first + sum(others) > _WIDEST_ON_ONE_PAGE
    worksheet.fit_to_pages(ceil(sum(others) / (_PAGE_WIDTH - first)) if is_wide else 1, 0)
    worksheet.print_across()
    worksheet.set_margins(0.4, 0.4, 0.7, 0.7)
    title, subtitle, *remarks = heading
    margins = {"scale_with_doc": False}
    worksheet.set_header(f"&L&B{_in_margin(title, 110)}&R{_in_margin(subtitle, 130)}", margins)
    remark = _in_margin(" ".join(reversed(remarks)), 220)
    worksheet.set_footer(f"&L&8 {remark}&R&8Page &P of &N", margins)


def _in_margin(text: str, room: int) -> str:
    """Here an ampersand starts a code, and Excel has room for 255 characters in all."""
    shown = "".join(filter(str.isprintable, text))[:room]
    while len(shown.replace("&", "&&").encode("utf-16-le")) > 2 * room:
        shown = shown[:-1]
    return shown.replace("&", "&&")
