"""Tables in JSON: an object for each test, with its cells by name."""

import json
import re
from collections.abc import Iterator
from typing import Any

from citengine import limits
from citengine.errors import Problem, Span, TableError
from citengine.formats.projects import FORMAT as PROJECT_FORMAT
from citengine.formats.tables.cells import cell_text
from citengine.formats.tables.columns import quoted
from citengine.formats.tables.grid import Grid, Row, check_limit, check_size
from citengine.formats.tables.spelling import Vocabulary, any_value, numbers

FORMAT, VERSION = "citengine-suite", 1
_A_PROJECT = "this is a project, where a table is expected. Download its suite in the IDE."

# No header of a CSV file starts like this, even that of a parameter named "[x]".
_START = re.compile(
    r"""\s*+ (?://.*+\s*+)*+  # JSON has no comments, but then the message should say so.
    (?: \[\s*\]\s*\Z | \[\s*\[ | (?:\[\s*)? \{\s* (?: " | '[^']*'\s*: | \}\s*,\s*\{ ) )""",
    re.VERBOSE,
)
_SPACE = re.compile(r"\s*")
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str, vocabulary: Vocabulary, source: str) -> Grid:
    """A test's row is its place in the list, from 1."""
    check_limit(text.count(","), limits.TABLE_CELLS, "cells", source)
    tests = _tests(list(_documents(text, source)), source)
    # Tests may spell a name differently, and still share its column.
    titles: dict[str, str] = {}
    open_cells: dict[str, str] = {}
    rows: list[dict[str, str]] = []
    for number, test in enumerate(tests, 1):
        if not isinstance(test, dict):
            fault = 'must be an object that names its cells, such as {"browser": "Edge"}.'
            raise _bad_test(number, fault, source)
        row: dict[str, str] = {}
        for key, value in test.items():
            if key not in titles:
                titles[key] = key
                if len(found := vocabulary.names.find(key)) == 1:
                    parameter = vocabulary.parameters[found[0]]
                    if parameter.name not in test and parameter.name not in row:
                        titles[key] = parameter.name
                    open_cells[key] = any_value(parameter)
                check_size(len(tests), len(titles), source)
            if titles[key] in row:
                raise _bad_test(number, f"names {quoted(titles[key])} twice.", source)
            if isinstance(value, list | dict):
                fault = f"has several values for {quoted(key)}. A cell holds one."
                raise _bad_test(number, fault, source)
            row[titles[key]] = open_cells.get(key, "") if value is None else cell_text(value)
        if _NOT_TEXT.search("".join([*row, *row.values()])):
            raise _bad_test(number, r"holds a \u escape that is no character.", source)
        rows.append(row)
    header = tuple(dict.fromkeys(titles.values()))
    cells = (tuple(row.get(title, "") for title in header) for row in rows)
    return Grid([Row(number, row) for number, row in enumerate(cells, 1)], {}, names=header)


def _documents(text: str, source: str) -> Iterator[Any]:
    """JSON Lines has one on each line. Numbers stay text, so that 1.10 is not 1.1."""

    def distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                message = f"an object names {quoted(key)} twice. Remove one of them."
                raise TableError(Problem(message, source))
            members[key] = value
        return members

    decoder = json.JSONDecoder(
        object_pairs_hook=distinct,
        parse_int=str,
        parse_float=str,
        parse_constant={"Infinity": "Infinity", "-Infinity": "-Infinity"}.get,
    )
    end = 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            document, end = decoder.raw_decode(text, space.end())
            yield document
    except json.JSONDecodeError as cause:
        message = f"this is not valid JSON: {cause.msg.removesuffix(' at').lower()}."
        raise TableError(Problem(message, source, Span.at(cause.lineno, cause.colno))) from cause
    except RecursionError as cause:
        raise TableError(Problem("this JSON is nested too deeply for a table.", source)) from cause


def _tests(documents: list[Any], source: str) -> list[Any]:
    whole = documents[0]
    if len(documents) > 1:
        return documents
    if isinstance(whole, list):
        return whole
    if whole.get("format") == PROJECT_FORMAT:
        raise TableError(Problem(_A_PROJECT, source))
    if not isinstance(tests := whole.get("tests"), list):
        return documents
    if whole.get("format") == FORMAT and numbers(str(whole.get("version"))) != {VERSION}:
        message = "this suite was exported by a later release. Upgrade, or export it as CSV."
        raise TableError(Problem(message, source))
    return tests


def _bad_test(number: int, fault: str, source: str) -> TableError:
    return TableError(Problem(f"test {number} {fault}", source))
