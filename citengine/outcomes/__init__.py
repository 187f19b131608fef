"""Reading what happened when tests were executed: a filled test plan, a CSV, or JUnit XML."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from citengine import limits
from citengine.errors import Problem, TableError
from citengine.formats.files import Text, read_bytes, read_text
from citengine.formats.syntax.markup import root_tag
from citengine.formats.tables import load_table, read_table
from citengine.formats.tables.choices import Choices, checked
from citengine.formats.tables.grid import check_limit
from citengine.formats.tables.statuses import Status, status_columns, status_of
from citengine.model import Model
from citengine.outcomes.junit import ROOTS, junit_outcomes
from citengine.outcomes.records import Outcome, Outcomes
from citengine.outcomes.tables import edited_values, table_outcomes, table_tests

__all__ = [
    "Outcome",
    "Outcomes",
    "Status",
    "edited_values",
    "load_outcomes",
    "load_tests",
    "read_junit",
    "read_outcomes",
    "status_columns",
    "status_of",
    "table_outcomes",
]

# What may come before an XML file's "<", in UTF-8 or UTF-16.
_LEAD = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def load_outcomes(
    path: str | os.PathLike[str],
    model: Model | None = None,
    *,
    status_column: str | None = None,
    words: Mapping[str, str] | None = None,
    ids: Iterable[str] = (),
    **choices: Unpack[Choices],
) -> Outcomes:
    data, source = read_bytes(Path(path), limits.TABLE_BYTES, TableError), os.fspath(path)
    return read_outcomes(
        data, model, source, status_column=status_column, words=words, ids=ids, **choices
    )


def load_tests(path: str | os.PathLike[str], model: Model, **choices: Unpack[Choices]) -> Outcomes:
    """The ID and the values of each test in a table, with no status."""
    return table_tests(load_table(path, model, **choices), model)


def read_outcomes(
    data: bytes | str,
    model: Model | None = None,
    source: str = "",
    *,
    status_column: str | None = None,
    words: Mapping[str, str] | None = None,
    ids: Iterable[str] = (),
    **choices: Unpack[Choices],
) -> Outcomes:
    """Reads any table that `read_table` does, or JUnit XML. With a model, rows bring their values.

    `words` says what a team's own status words mean, as in `{"Done": "passed"}`. `ids` are
    those of the tests, by which JUnit's cases are known in a scheme other than `T7`.
    """
    if read := read_junit(data, source, checked(choices).get("encoding"), ids):
        return read
    table = read_table(data, model, source, **choices)
    return table_outcomes(table, model, status_column, words or {})


def read_junit(
    data: bytes | str, source: str = "", encoding: str | None = None, ids: Iterable[str] = ()
) -> Outcomes | None:
    """None if it is no XML, and so may be a table."""
    check_limit(len(data), limits.TABLE_BYTES, "bytes", source)
    if isinstance(data, str):
        text = Text(data.removeprefix("\ufeff"), "")
    elif data.lstrip(_LEAD).startswith(b"<"):
        text = read_text(data, source, TableError, encoding)
    else:
        text = Text("", "")
    root = root_tag(text.text)
    if root in ROOTS:
        read = junit_outcomes(text.text, source, ids)
        return replace(read, notes=(*text.notes, *read.notes))
    if root and f"</{root}>" in text.text:
        message = (
            f"this XML starts with <{root}>, and JUnit's with <testsuite>. Export it as JUnit."
        )
        raise TableError(Problem(message, source))
    return None
