"""Cutting the tables whose names run down the side: decision tables, and lists of values."""

import re
from collections.abc import Sequence

from citengine.errors import OptionError, Problem, Span, TableError
from citengine.formats.tables import words
from citengine.formats.tables.choices import (
    COLUMN_PARTS,
    LEFT_OUT,
    NAMES,
    NOTE,
    PARAMETERS_IN_ROWS,
    ROW_PARTS,
    TEST,
    VALUES,
    Choices,
    by_number,
)
from citengine.formats.tables.columns import quoted
from citengine.formats.tables.cutting import Cut, Field
from citengine.formats.tables.frame import Frame
from citengine.formats.tables.grid import Row, check_size, top_rows, used_width
from citengine.formats.tables.layout import list_header, names_column, test_columns
from citengine.formats.tables.spelling import Vocabulary, fold
from citengine.wording import listed

# The likeliest first: "0,5; 1,5" has two values, and so has "N/A, none".
_SEPARATORS = ("\n", ";", ", ", "、", "，", ",", "|", "／", " / ")  # noqa: RUF001


def cut_columns(frame: Frame, vocabulary: Vocabulary, choices: Choices, source: str) -> Cut:
    """For a test in each column. Its cells hold values, or marks beside a column of values."""
    columns = _settled(_guess_tests(frame, vocabulary), frame, choices, source)
    (names, *_), values, tests = (_having(columns, part) for part in (NAMES, VALUES, TEST))
    check_size(len(tests), len(frame.body), source)
    cut = Cut([], [position + 1 for position in tests], columns=columns)
    chosen = _chosen_rows(frame, names, choices)
    if frame.header:
        titles = [frame.header.cell(position) for position in tests]
        cut.fields.append(Field([frame.header.number], "Test", titles, NOTE))
    # With one column of labels, marks need headings: a parameter's name above its values.
    headed = not values and _has_marks(frame.body, tests)
    by_name: dict[tuple[str, bool], Field] = {}
    name, heading, actions = "", "", False
    for row in frame.body:
        label, cells = row.cell(names), [_stated(row, at, vocabulary) for at in tests]
        named = bool(vocabulary.names.find(label))
        side = [cell for at, cell in row.own.items() if at < tests[0] and not named]
        actions = actions or any(words.says(words.ACTIONS, cell) for cell in side)
        name = label or (name if values else "")
        if chosen.get(row.number) == LEFT_OUT:
            cut.left_out[row.number] = ""
            continue
        if row.own.keys().isdisjoint(tests) and row.number not in chosen:
            cut.left_out[row.number] = "has nothing in any test"
            is_half = words.says(words.CONDITIONS, label) or actions
            heading = "" if is_half else label if row.filled == 1 else heading
            continue
        title, value = name, row.cell(values[0]) if values else ""
        if headed and heading and not named:
            title, value = heading, label
        if value and (not title or words.says(words.ACTIONS, title)) and actions:
            title, value = value, ""
        if value:
            cells = [value if cell in words.MARKS else cell for cell in cells]
        if not value or (earlier := by_name.get((title, actions))) is None:
            new = by_name[title, actions] = Field([row.number], title, cells)
            if actions and not named:
                new.part, new.why = NOTE, "seems to be an action, and no condition"
            cut.fields.append(new)
        else:
            _join(earlier, row, cells, tests, source)
    for each in cut.fields:
        if part := next((chosen[n] for n in each.numbers if n in chosen), None):
            each.part, each.why = part, ""
    return cut


def _stated(row: Row, position: int, vocabulary: Vocabulary) -> str:
    cell = row.cell(position)
    return "" if cell in words.DASHES and cell not in vocabulary else cell


def _join(field: Field, row: Row, cells: list[str], tests: Sequence[int], source: str) -> None:
    for position, old, new in zip(tests, field.cells, cells, strict=True):
        if old and new:
            message = (
                f"the test in column {position + 1} marks both {quoted(old)} and {quoted(new)} "
                f"for {quoted(field.title)}. Keep one mark, or leave out a row."
            )
            raise TableError(Problem(message, source, Span.at(row.number, position + 1)))
    field.cells = [old or new for old, new in zip(field.cells, cells, strict=True)]
    field.numbers.append(row.number)


def _guess_tests(frame: Frame, vocabulary: Vocabulary) -> dict[int, str]:
    top, used = top_rows(frame.body), _used(frame)
    named, count = names_column(top, vocabulary)
    labels = [at for at in used if _may_name(top, at) and (at >= named or not count)] or used
    tests = test_columns(frame.header) if frame.header else []
    if not tests and labels:
        tests = [at for at in used if at > labels[0] and not _describes(frame, at)]
        if _has_marks(top, tests[1:]) and not _has_marks(top, tests[:1]):
            del tests[0]
    labels = [at for at in labels if tests and at < tests[0] and not _describes(frame, at)]
    parts = dict.fromkeys(used, LEFT_OUT) | dict.fromkeys(tests, TEST)
    if len(labels) > 1 and _has_marks(top, tests):
        return parts | dict(zip(labels[:2] if count else labels[-2:], (NAMES, VALUES), strict=True))
    if not count:
        labels.sort(key=lambda at: -len({row.cell(at) for row in top} - {""}))
    return parts | dict.fromkeys(labels[:1] or used[:1], NAMES)


def _may_name(rows: Sequence[Row], position: int) -> bool:
    """A column that numbers the rows, or that only says which half they are in, does not."""
    cells = [cell for row in rows if (cell := row.cell(position))]
    halves = (words.says(words.CONDITIONS, c) or words.says(words.ACTIONS, c) for c in cells)
    return not words.counts_up(cells) and not all(halves)


def _has_marks(rows: Sequence[Row], tests: Sequence[int]) -> bool:
    """Whether most rows hold one kind of mark, and leave some tests without it."""
    marked = stated = 0
    for row in top_rows(rows):
        cells = {row.cell(position) for position in tests}
        if kinds := cells - words.DASHES - {""}:
            stated += 1
            marked += len(kinds) == 1 and kinds <= words.MARKS and cells != kinds
    return 3 * marked >= 2 * stated > 0


def cut_lists(frame: Frame, vocabulary: Vocabulary, choices: Choices, source: str) -> Cut:
    """For a parameter or a value in each row. A row with no name goes on with the one above."""
    columns = _settled(_guess_lists(frame, vocabulary), frame, choices, source)
    (names, *_), values = _having(columns, NAMES), _having(columns, VALUES)
    cut = Cut([], [], columns=columns)
    chosen = _chosen_rows(frame, names, choices)
    texts = {row.number: [*filter(None, map(row.own.get, values))] for row in frame.body}
    spread = sum(len(cells) > 1 for cells in texts.values())
    if frame.layout == PARAMETERS_IN_ROWS and 2 * spread < len(texts):
        texts, marks = _split(texts)
        if marks:
            cut.remarks.append(f"values are split at {listed([repr(mark) for mark in marks])}.")
    lists: dict[str, tuple[str, list[int], list[str]]] = {}
    name = ""
    for row in frame.body:
        name = row.cell(names) or name
        if chosen.get(row.number) == LEFT_OUT:
            cut.left_out[row.number] = ""
        elif frame.header and row.cells == frame.header.cells:
            cut.left_out[row.number] = "seems to be the header again"
        elif not texts[row.number]:
            cut.left_out[row.number] = "has no values"
        else:
            _, numbers, cells = lists.setdefault(
                fold(name).rstrip(".:"), (name.rstrip(":"), [], [])
            )
            numbers.append(row.number)
            cells += texts[row.number]
    height = max((len(cells) for *_, cells in lists.values()), default=0)
    check_size(height, len(lists), source)
    for name, numbers, cells in lists.values():
        part = next((chosen[n] for n in numbers if chosen.get(n)), "")
        cut.fields.append(Field(numbers, name, cells + [""] * (height - len(cells)), part))
    cut.tests = list(range(1, height + 1))
    return cut


def _split(texts: dict[int, list[str]]) -> tuple[dict[int, list[str]], list[str]]:
    """Each row's first cell as several values, and the separators that were found."""
    marks = {
        number: next((mark for mark in _SEPARATORS if mark in cells[0]), "")
        for number, cells in texts.items()
        if cells
    }
    # A bare slash is part of a value, such as TCP/IP, where the table has another separator.
    if sum("/" in texts[n][0] for n in marks if not marks[n]) > sum(map(bool, marks.values())):
        marks = {n: mark or "/" * ("/" in texts[n][0]) for n, mark in marks.items()}
    split = dict(texts)
    for number, mark in marks.items():
        if mark:
            pieces = re.split(re.escape(mark) + r"(?![^()]{0,80}\))", texts[number][0])
            first = filter(None, (piece.strip().rstrip(",;") for piece in pieces))
            split[number] = [*first, *texts[number][1:]]
    return split, sorted({mark.strip(" ") for mark in marks.values() if mark})


def _guess_lists(frame: Frame, vocabulary: Vocabulary) -> dict[int, str]:
    top, used, header = top_rows(frame.body), _used(frame), frame.header
    names, count = names_column(top, vocabulary)
    if header and (side := list_header(header)) is not None:
        titles = {at: header.cell(at) for at in used if at != side}
        first = min((at for at in titles if words.says(words.VALUES, titles[at])), default=side)
        values = [
            at
            for at, title in titles.items()
            if at >= first and (not title or words.says(words.VALUES, title))
        ]
        names = side
    else:
        names = names if count else next((at for at in used if _may_name(top, at)), 0)
        values = [at for at in used if at > names and not _describes(frame, at)]
    return dict.fromkeys(used, LEFT_OUT) | dict.fromkeys(values, VALUES) | {names: NAMES}


def _used(frame: Frame) -> list[int]:
    return sorted({position for row in frame.body for position in row.own})


def _describes(frame: Frame, position: int) -> bool:
    return bool(frame.header and words.says(words.ABOUT_A_TEST, frame.header.cell(position)))


def _settled(guess: dict[int, str], frame: Frame, choices: Choices, source: str) -> dict[int, str]:
    """Each column's part, by its number. `guess` goes by positions."""
    header = frame.header or Row(0, ())
    width = max(used_width(row.cells) for row in (header, *frame.body))
    check_size(len(frame.body), width, source)
    titles = {position + 1: header.cell(position) for position in range(width)}
    parts = COLUMN_PARTS[frame.layout]
    chosen = by_number(choices.get("columns"), titles, "column", parts)
    single = {NAMES, VALUES} - {parts[0]}
    replaced = single.intersection(chosen.values())
    columns = {
        at + 1: LEFT_OUT if part in replaced else part for at, part in guess.items()
    } | chosen
    for part in single:
        if len(_having(columns, part)) > 1:
            raise OptionError(f"Only one column can hold the {part}.")
    if not _having(columns, NAMES) or not _having(columns, parts[0]):
        message = (
            f"this layout needs a column of names, and beside it {parts[0].rstrip('s')}s. "
            "Choose another layout, or say which column is which."
        )
        raise TableError(Problem(message, source))
    return columns


def _having(columns: dict[int, str], part: str) -> list[int]:
    return sorted(number - 1 for number, its in columns.items() if its == part)


def _chosen_rows(frame: Frame, names: int, choices: Choices) -> dict[int, str]:
    titles = {row.number: row.cell(names) for row in frame.body}
    return by_number(choices.get("rows"), titles, "row", ROW_PARTS[frame.layout])
