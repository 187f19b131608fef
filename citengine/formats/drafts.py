"""A first model, from a table that lists each parameter's values or holds existing tests."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from citengine import limits
from citengine.errors import Problem, TableError
from citengine.formats.ctwedge.tokens import typed, writable
from citengine.formats.ctwedge.writer import braced, typed_range
from citengine.formats.models import parse_model
from citengine.formats.tables import match_tests
from citengine.formats.tables.cells import unguard
from citengine.formats.tables.columns import Header, quoted
from citengine.formats.tables.spelling import ANY_VALUE, fold
from citengine.model.tests import Table
from citengine.wording import listed

_ABOUT_A_TEST = re.compile(
    r"#|(test ?)?(case ?)?id|(test ?case|test|tc) ?(#|no|nr|number|name|title)|test ?case"
    r"|description|notes?|comments?|remarks?|(test )?steps to \w+|test steps"
    r"|expected( (results?|outcomes?|outputs?|behaviou?r|values?))?|actual (results?|outcomes?)"
)
# These may as well name a parameter, so the cells decide.
_MAYBE_ABOUT_A_TEST = re.compile(r"title|name|summary|scenario|test|case|tc|no|nr|key|row|steps")
_VERDICTS = frozenset(["pass", "passed", "fail", "failed", "blocked", "skipped", "not run", "ok"])
_NUMBERED = re.compile(r"(\D*)([0-9]{1,9})")
_WHOLE_NUMBER = re.compile(rf"(0|-?[1-9][0-9]{{0,{limits.INTEGER_DIGITS - 1}}})(?:[.,]00?)?")
_BOOLEAN_WORDS = (
    {"true", "false", "yes", "no"},
    {"wahr", "falsch"},
    {"vrai", "faux"},
    {"vero", "verdadero", "verdadeiro", "falso"},
    {"waar", "onwaar"},
)
_BOOLEAN_LETTERS = ({"y", "n"}, {"t", "f"})


@dataclass(frozen=True)
class Draft:
    """`text` is a model without constraints, and has every value in its parameters' columns.

    `holds_tests` says that the rows look like tests, which would do as seeds, and not like lists
    of values. `left_out` names the columns that became no parameter, and `notes` says why.
    """

    text: str
    holds_tests: bool
    left_out: tuple[str, ...]
    notes: tuple[Problem, ...]


def draft_model(table: Table, name: str) -> Draft:
    by_column = list(zip(*table.rows, strict=True)) or [()] * len(table.header)
    columns = [[unguard(c.strip()) for c in cs if c.strip() not in ANY_VALUE] for cs in by_column]
    holds_tests = _holds_tests(table.header, columns)
    notes, left_out = list(table.notes), []
    declared: dict[str, str] = {}
    about = Header(
        [title.strip() for title in table.header], table.source, table.header_row
    ).problem

    for position, cells in enumerate(columns):
        title = writable(unguard(table.header[position].strip()))
        if not title and not cells:
            continue
        if reason := _why_left_out(title, cells, holds_tests, position):
            left_out.append(title)
            notes.append(about(position, f"is left out: {reason}.", "note"))
            continue
        if title in declared:
            raise TableError(about(position, "repeats an earlier header. Rename one of them."))
        declared[title], merged = _domain(cells, holds_tests)
        if merged:
            others = listed([quoted(text) for text in merged])
            notes.append(
                about(position, f"has other spellings, which count once: {others}.", "note")
            )
    if not declared:
        message = "no column can be a parameter. Put names in the first row, and values below them."
        raise TableError(Problem(message, table.source), *notes)

    lines = [f"  {typed(title)} : {domain}" for title, domain in declared.items()]
    heading = f"Model {typed(writable(name.strip()) or 'Draft')}"
    text = "\n".join([heading, "", "Parameters:", *lines, "", "Constraints:", ""])
    # This refuses what no model could match, such as a header that could be either of two names.
    match_tests(parse_model(text, table.source), table)
    return Draft(text, holds_tests, tuple(left_out), tuple(notes))


def _holds_tests(header: Sequence[str], columns: Sequence[Sequence[str]]) -> bool:
    """Lists of values have no reason to repeat one, and tests can hardly avoid it."""
    repeats = [
        len(set(cells)) < len(cells)
        for title, cells in zip(header, columns, strict=True)
        if cells and not _ABOUT_A_TEST.fullmatch(_words(title))
    ]
    return any(repeats) and 3 * sum(repeats) >= len(repeats)


def _words(title: str) -> str:
    return " ".join(re.split(r"[\s_.:-]+", fold(title))).strip()


def _why_left_out(title: str, cells: Sequence[str], holds_tests: bool, position: int) -> str | None:
    if not title:
        return "it has no header"
    if not cells:
        return "it has no values"
    distinct = set(cells)
    words = _words(title)
    unique = len(distinct) == len(cells)
    wordy = any(len(cell.split()) > 2 for cell in distinct)
    if (
        _ABOUT_A_TEST.fullmatch(words)
        or (_MAYBE_ABOUT_A_TEST.fullmatch(words) and unique and (holds_tests or wordy))
        or (words in ("result", "status", "outcome") and set(map(fold, distinct)) <= _VERDICTS)
        or (holds_tests and position == 0 and _counts_rows(cells))
    ):
        return "it seems to describe the tests, and not to be a parameter"
    if len(distinct) > limits.VALUES:
        return f"it has {len(distinct):,} values, and the limit is {limits.VALUES:,}"
    return None


def _counts_rows(cells: Sequence[str]) -> bool:
    """Whether the cells run like TC-1, TC-2, TC-3, for longer than a parameter's values might."""
    parts = [match.groups() for cell in cells if (match := _NUMBERED.fullmatch(cell))]
    return len(parts) == len(cells) >= (3 if parts and parts[0][0] else 8) and all(
        a[0] == b[0] and int(a[1]) + 1 == int(b[1]) for a, b in pairwise(parts)
    )


def _domain(cells: Sequence[str], holds_tests: bool) -> tuple[str, list[str]]:
    """The declaration of these values, and the spellings that it takes for another's."""
    distinct = list(dict.fromkeys(cells))
    folded = set(map(fold, distinct))
    if folded in _BOOLEAN_LETTERS or any(folded <= words for words in _BOOLEAN_WORDS):
        return "Boolean", []
    numbers = [int(match[1]) for cell in distinct if (match := _WHOLE_NUMBER.fullmatch(cell))]
    if len(numbers) == len(distinct):
        rising = sorted(set(numbers))
        # Three numbers with gaps between them read better as a list.
        is_list = len(rising) == 3 and rising[-1] - rising[0] > 2
        return (None if is_list else typed_range(rising)) or braced(map(str, rising)), []
    values, merged = distinct, []
    # A list that has both 'a' and 'A' means two values. Tests that have both mean one.
    if (
        holds_tests
        or len(distinct) < len(cells)
        or any(writable(text) != text for text in distinct)
    ):
        uses, spellings = Counter(cells), defaultdict(list)
        for text in distinct:
            spellings[fold(text)].append(text)
        values = [max(each, key=lambda t: (uses[t], t.istitle())) for each in spellings.values()]
        merged = sorted(set(distinct).difference(values))
    return braced(typed(writable(text)) for text in values), merged
