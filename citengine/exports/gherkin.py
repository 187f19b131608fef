"""A Gherkin feature. Tests that have the same steps are the examples of one Scenario Outline."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from citengine.analysis.breaking import BREAKS
from citengine.exports.handout import Handout, one_line, planned_tests
from citengine.exports.listing import Listing
from citengine.exports.marks import INVALID, own_title
from citengine.steps.binding import Slot, Text, slots
from citengine.steps.filling import Steps, Wording
from citengine.suites import ID_COLUMN

_KEYWORD = re.compile(r"(?:Given|When|Then|And|But) \S")
_BRACKETED = re.compile(r"<([^<>]*)>")
_ESCAPES = str.maketrans({"\\": "\\\\", "|": "\\|", "\n": "\\n", "\r": "\\n"})
# The title and the tag of each kind of examples, by the column that says what is wrong.
_KINDS = {
    "": ("Valid inputs", ""),
    INVALID: ("Invalid inputs", "@invalid-input"),
    BREAKS: ("Broken rules", "@breaks-rule"),
}
_WIDEST_PADDED = 40


def write_gherkin(listing: Listing, steps: Steps, title: str, run: str, date: str) -> bytes:
    model = listing.model
    handout, name = Handout(model, planned_tests(listing), steps), one_line(title or model.name)
    invalid = own_title(INVALID, model)
    outlines: dict[tuple[Wording, ...], dict[str, list[Mapping[str, str]]]] = {}
    for index, wordings in enumerate(handout.whole_wordings):
        kind = (
            BREAKS if handout.tests[index].broken_rule else INVALID * bool(handout.invalid[index])
        )
        row = {**handout.cells[index], invalid: handout.invalid[index]}
        outlines.setdefault(wordings, defaultdict(list))[kind].append(row)

    remarks = [", ".join(filter(None, [run, date])), listing.caveat, *handout.binding.problems]
    lines = ["# language: en", *(f"# {one_line(str(r))}" for r in remarks if r), f"Feature: {name}"]
    for number, (wordings, kinds) in enumerate(outlines.items(), 1):
        texts = [text for wording in wordings for text in wording]
        used = [ID_COLUMN, *(slot for text in texts for slot in slots(text))]
        shown = [*used, *model.names]
        rows = [row for each in kinds.values() for row in each]
        titles = _titles([*shown, invalid, BREAKS], texts, rows)
        variant = f", variant {number}" * (len(outlines) > 1)
        lines += ["", f"  Scenario Outline: <{titles[ID_COLUMN]}> {name}{variant}"]
        lines += _steps(wordings, titles)
        for kind in filter(kinds.__contains__, _KINDS):
            heading, tag = _KINDS[kind]
            columns = dict.fromkeys([*shown, *filter(None, [invalid if kind == INVALID else kind])])
            cells = [[row.get(column, "") for column in columns] for row in kinds[kind]]
            lines += ["", *[f"    {tag}"] * bool(tag), f"    Examples: {heading}"]
            lines += _table([[titles[column] for column in columns], *cells])
    return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")


def _titles(
    columns: Sequence[str], texts: Sequence[Text], rows: Sequence[Mapping[str, str]]
) -> dict[str, str]:
    """Gherkin cannot escape `<name>`, so no column gets a name that the text has in brackets.

    Some parsers also take a column's name for a regular expression.
    """
    prose = [one_line(piece) for text in texts for piece in text if isinstance(piece, str)]
    prose += {cell for row in rows for cell in row.values() if "<" in cell}
    taken, titles = {name for text in prose for name in _BRACKETED.findall(text)}, {}
    for column in dict.fromkeys(columns):
        title = re.sub(r"[^\w -]", "_", one_line(column)) or "_"
        while title in taken:
            title += "_"
        taken.add(title)
        titles[column] = title
    return titles


def _steps(wordings: Sequence[Wording], titles: Mapping[str, str]) -> Iterator[str]:
    last = ""
    for wording in wordings:
        for keyword, text in zip(("When", "Then"), wording, strict=True):
            line = one_line(
                "".join(f"<{titles[p.name]}>" if isinstance(p, Slot) else p for p in text)
            )
            if _KEYWORD.match(line):
                yield f"    {line}"
                last = last if line.startswith(("And", "But")) else line.split()[0]
            elif line:
                yield f"    {'And' if keyword == last else keyword} {line}"
                last = keyword


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [[cell.replace("\r\n", "\n").translate(_ESCAPES) for cell in row] for row in rows]
    widths = [min(max(map(len, column)), _WIDEST_PADDED) for column in zip(*cells, strict=True)]
    for row in cells:
        yield f"      | {' | '.join(map(str.ljust, row, widths))} |"
