"""Reads a table's rows as records, with errors that name the cell."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from citengine.errors import Problem, Span, TableError
from citengine.model.tests import Table
from citengine.wording import listed

Row = TypeVar("Row", bound=BaseModel)


def titles(table: Table) -> list[str]:
    return [title.strip().casefold() for title in table.header]


def require_columns(table: Table, names: Iterable[str], subject: str) -> None:
    header = titles(table)
    if lacking := [f"'{name}'" for name in names if name not in header]:
        message = f"{subject} need a column for {listed(lacking)}."
        raise TableError(Problem(message, table.source, Span.at(table.header_row)))


def validated(kind: type[Row], cells: Mapping[str, str], table: Table, number: int) -> Row:
    """`cells` are those of the row with this number, by their titles."""
    try:
        return kind.model_validate(cells)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        span = Span.at(number, titles(table).index(name) + 1)
        raise TableError(Problem(f"{name}: {fault['msg']}.", table.source, span)) from error
