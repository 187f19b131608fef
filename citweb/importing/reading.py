"""Reading a table, in a worker: as tests for a model, or as the draft of one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import Any, NamedTuple

import citengine
from citengine import CitError, Problem, TableError
from citengine.model import Model
from citengine.tables import Draft, Line, Preview, Table, fold, preview_table
from citweb.models import Seeds, no_seeds
from citweb.seeds.table import as_table
from citweb.web.problems import MODEL_SOURCE

LAYOUTS_OF_TESTS = ("tests-in-rows", "tests-in-columns")


class Brought(NamedTuple):
    """A file's bytes or a paste, its name in messages, and the user's corrections."""

    data: bytes | str
    source: str
    choices: Mapping[str, Any]

    @property
    def name(self) -> str:
        return PurePath(self.source).stem if isinstance(self.data, bytes) else ""

    def read(self, model: Model | None = None, seeds: Seeds | None = None) -> Preview:
        """Rows that bring no header go under that of the seeds which they join."""
        for under in _headers(seeds or no_seeds(), model):
            found = preview_table(self.data, model, self.source, self.choices, under=under)
            if found.choices.get("header_row") != 0 or len(found.columns) <= len(under):
                break
        return found


def usable_model(text: str) -> Model | None:
    """A table can be read while the model is unfinished."""
    with suppress(CitError):
        return citengine.parse_model(text, MODEL_SOURCE)
    return None


def tests_in(found: Preview) -> Table:
    """They need not fit the model, which may yet change."""
    table = table_in(found)
    if table.layout not in LAYOUTS_OF_TESTS:
        raise TableError(
            "This table seems to list values, and no tests. If it has tests, change the layout. "
            "To make a model of it, use “Start from a table” on the home page."
        )
    if not table.rows:
        raise TableError("No tests were found. Give a row of column names, then a row per test.")
    # The grid knows a parameter's column by its name, where the engine also takes `Paper size`.
    names = {line.number: line.name for line in parameter_lines(found)}
    written = set(map(fold, table.header))
    header = tuple(
        names[number] if number in names and fold(names[number]) not in written else title
        for number, title in zip(table.column_numbers, table.header, strict=True)
    )
    return replace(table, header=header)


def draft_of(found: Preview, name: str) -> tuple[Draft, Table]:
    return citengine.draft(table := table_in(found), name), table


def parameter_lines(found: Preview) -> list[Line]:
    return [line for line in (*found.columns, *found.rows) if line.part == "parameter"]


def table_in(found: Preview) -> Table:
    if found.table is None:
        raise TableError(found.error or Problem("No table was found."))
    return found.table


def _headers(seeds: Seeds, model: Model | None) -> list[tuple[str, ...]]:
    """The grid gives every parameter a column, which the user's own sheet may not have."""
    table = as_table(seeds)
    if table is None:
        return [()]
    names = set(map(fold, model.names if model else ()))
    columns = zip(table.header, zip(*table.rows, strict=True), strict=True)
    own = tuple(title for title, cells in columns if any(cells) or fold(title) not in names)
    return list(dict.fromkeys([own, table.header]))
