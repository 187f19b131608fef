"""JSON for programs, and Markdown for wikis and tickets."""

import json
from collections.abc import Iterable

from citengine.analysis.report import LowerBound
from citengine.exports.listing import Listing
from citengine.formats.tables.markdown import escape_cell
from citengine.formats.tables.records import FORMAT, VERSION
from citengine.model import Value, label

_encode = json.JSONEncoder(ensure_ascii=False).encode


def write_json(listing: Listing) -> bytes:
    """A test takes one line, so that two suites can be compared line by line."""
    report = listing.report
    facts = {"format": FORMAT, "version": VERSION, "model": listing.model.name}
    for name in ("strength", "valid", "complete", "covered", "missing"):
        facts[name] = getattr(report, name)
    head = "".join(f"  {_encode(name)}: {_encode(fact)},\n" for name, fact in facts.items())
    keys = [f"{_encode(title)}: " for title in listing.header]
    tests = ",".join(
        "\n    {" + ", ".join(map(str.__add__, keys, row)) + "}"
        for row in listing.rows(_json_value, nothing="null", absent="null")
    )
    text = f'{{\n{head}  "tests": [{tests}\n  ]{_json_bound(listing.lower_bound)}\n}}\n'
    return text.encode(errors="backslashreplace")


def _json_bound(bound: LowerBound) -> str:
    """Only where it has tuples, so that an older suite's download stays as it was."""
    if not bound.exclusive:
        return ""
    tuples = ",".join(
        "\n    {" + ", ".join(f"{_encode(n)}: {_json_value(v)}" for n, v in cells.items()) + "}"
        for cells in bound.exclusive
    )
    return (
        f',\n  "lower_bound": {bound.size},\n  "lower_bound_reason": {_encode(bound.reason)},\n'
        f'  "lower_bound_tuples": [{tuples}\n  ]'
    )


def _json_value(value: Value) -> str:
    """A decimal keeps its digits, which a float would not."""
    return _encode(value) if isinstance(value, str) else label(value)


def write_markdown(listing: Listing) -> bytes:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    lines = [f"> {listing.caveat}\n\n"] if listing.caveat else []
    lines += [line(map(escape_cell, listing.header)), line("---" for _ in listing.header)]
    lines += map(line, listing.rows(lambda value: escape_cell(label(value))))
    return "".join(lines).encode(errors="backslashreplace")
