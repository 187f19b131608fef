"""A first model, from a table that lists each parameter's values or holds existing tests."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from citengine.errors import Problem, TableError
from citengine.formats.ctwedge.tokens import typed, writable
from citengine.formats.ctwedge.writer import braced, typed_range
from citengine.formats.models import parse_model
from citengine.formats.syntax.literals import value_named
from citengine.formats.tables import match_tests
from citengine.formats.tables.cells import unguard
from citengine.formats.tables.choices import NOTE
from citengine.formats.tables.columns import Header, quoted
from citengine.formats.tables.parts import holds_tests, stated_cells, why_no_parameters
from citengine.formats.tables.spelling import fold
from citengine.model import Value, label
from citengine.model.tests import Table
from citengine.wording import listed

# Excel writes its Booleans to CSV in the user's language.
_BOOLEANS = (
    {"true", "false"},
    {"wahr", "falsch"},
    {"vrai", "faux"},
    {"vero", "falso"},
    {"verdadero", "falso"},
    {"verdadeiro", "falso"},
    {"waar", "onwaar"},
)
# With three digits after it, a comma may as well group thousands.
_DECIMAL_COMMA = re.compile(r"-?[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})|-?0,[0-9]{3}")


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
    columns = stated_cells(table)
    tests = holds_tests(table, columns)
    notes, left_out = list(table.notes), []
    declared: dict[str, str] = {}
    about = Header(replace(table, header=tuple(title.strip() for title in table.header))).problem

    reasons = why_no_parameters(table, columns)
    for position, (cells, reason) in enumerate(zip(columns, reasons, strict=True)):
        title = writable(unguard(table.header[position].strip()))
        if not title and not cells:
            continue
        if reason:
            left_out.append(title)
            # Why a column is a note has been said, unless the user made it one.
            if not (table.parts and table.parts[position] == NOTE):
                notes.append(about(position, f"is left out of the model: {reason}.", "note"))
            continue
        if title in declared:
            raise TableError(about(position, "repeats an earlier header. Rename one of them."))
        declared[title], changes = _domain(cells, tests)
        notes += [about(position, change, "note") for change in changes]
    if not declared:
        message = "no column can be a parameter. Put names in the first row, and values below them."
        raise TableError(Problem(message, table.source), *notes)

    lines = [f"  {typed(title)} : {domain}" for title, domain in declared.items()]
    heading = f"Model {typed(writable(name.strip()) or 'Draft')}"
    text = "\n".join([heading, "", "Parameters:", *lines, "", "Constraints:", ""])
    # This refuses what no model could match, such as a header that could be either of two names.
    match_tests(parse_model(text, table.source), table)
    return Draft(text, tests, tuple(left_out), tuple(notes))


def _domain(cells: Sequence[str], tests: bool) -> tuple[str, list[str]]:
    """The declaration of these values, and a word on each way in which it differs from them."""
    distinct = list(dict.fromkeys(cells))
    if (folded := set(map(fold, distinct))) in _BOOLEANS:
        translated = f"has {_some(distinct)}, which are read as true and false."
        return "Boolean", [translated] * (folded != _BOOLEANS[0])
    # A list that has both 'a' and 'A' means two values. Tests that have both mean one.
    merge = tests or len(distinct) < len(cells) or any(writable(t) != t for t in distinct)
    values = _spellings(cells) if merge else distinct
    merged = sorted(set(distinct).difference(values))
    changes = [f"has other spellings, which count once: {_some(merged)}."] * bool(merged)
    if twins := [text for text in values if text[-1] in ".,;:" and fold(text[:-1]) in folded]:
        changes.append(f"has values that differ from others only in a last sign: {_some(twins)}.")

    commas = [text for text in values if _DECIMAL_COMMA.fullmatch(text)]
    texts = [text.replace(",", ".") for text in values] if commas else values
    numbers = [number for text in texts if not isinstance(number := value_named(text, False), str)]
    if len(numbers) == len(values) == len(set(numbers)) and all(
        "," not in text for text in set(values).difference(commas)
    ):
        changes += [f"has decimal commas, which become points: {_some(commas)}."] * bool(commas)
        return _numeric(sorted(numbers)), changes
    if len(numbers) == len(values) > len(set(numbers)):
        changes.append("has one number written in several ways, so its values are text.")
    return braced(_text(writable(text)) for text in values), changes


def _spellings(cells: Sequence[str]) -> list[str]:
    """The commonest spelling of each value. allpairs writes `~flat` for a `flat` that it chose."""
    uses, spellings = Counter(cells), defaultdict(list)
    folded = set(map(fold, uses))
    for text in uses:
        key = fold(text)
        spellings[key[1:] if key[:1] == "~" and key[1:] in folded else key].append(text)
    return [
        max(each, key=lambda text: (text[0] != "~", uses[text], text.isascii(), text.istitle()))
        for each in spellings.values()
    ]


def _numeric(rising: Sequence[Value]) -> str:
    integers = [number for number in rising if isinstance(number, int)]
    # Three numbers with gaps between them read better as a list.
    is_list = len(integers) < len(rising) or (len(rising) == 3 and integers[2] - integers[0] > 2)
    return (None if is_list else typed_range(integers)) or braced(map(label, rising))


def _text(text: str) -> str:
    """Without quotes, true and false would be Booleans."""
    return f'"{text}"' if text.lower() in _BOOLEANS[0] else typed(text)


def _some(texts: Iterable[str]) -> str:
    return listed([quoted(text) for text in texts])
