"""Tests that the user brings, as seeds or as a suite to verify."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from citengine.errors import Problem
from citengine.model.expressions import Value, label

if TYPE_CHECKING:
    from citengine.model.system import Model


@dataclass(frozen=True)
class Table:
    """Text cells under a header, not yet matched to a model. Every row is as long as the header.

    `row_numbers` gives each row's number in the user's file, and `header_row` the header's.
    A table that was read from a file has each column's number there too, and the part that it was
    given, which is empty where that is open. In a `layout` whose names run down the side, those
    numbers are of the file's rows, and a test's number is that of its column.
    """

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    row_numbers: tuple[int, ...]
    source: str = ""
    notes: tuple[Problem, ...] = ()
    header_row: int = 1
    column_numbers: tuple[int, ...] = ()
    parts: tuple[str, ...] = ()
    layout: str = "tests-in-rows"


@dataclass(frozen=True)
class GivenTest:
    """One row, matched to a model.

    `codes` has one entry for each parameter. It is FREE for an empty cell, and for text that
    names no value: `unknown` keeps that text, by the parameter's position. So does `members`, for
    a cell that names a member of a class. `implied` has the empty cells that were taken as N/A.
    `breaks` is the name of the constraint that the test is meant to break. One that is `altered`
    has been given other values than its row had.
    """

    row: int
    codes: tuple[int, ...]
    unknown: dict[int, str] = field(default_factory=dict)
    extras: tuple[str, ...] = ()
    breaks: str = ""
    members: dict[int, Value] = field(default_factory=dict)
    implied: frozenset[int] = frozenset()
    altered: bool = False

    def value(self, model: "Model", position: int) -> Value | None:
        """None for N/A, and for a cell that names no value."""
        parameter, code = model.parameters[position], self.codes[position]
        if code not in parameter.present:
            return None
        return self.members.get(position, parameter.values[code])

    def text(self, model: "Model", position: int) -> str | None:
        """As the model writes it, or as the user did if it names no value. None if it is empty."""
        if (code := self.codes[position]) < 0:
            return self.unknown.get(position)
        return label(self.members.get(position, model.parameters[position].values[code]))


@dataclass(frozen=True)
class GivenTests:
    """`columns` gives each parameter's column in the table, from 1, or None if it has none."""

    tests: tuple[GivenTest, ...]
    columns: tuple[int | None, ...]
    extra_columns: tuple[str, ...] = ()
    source: str = ""
    notes: tuple[Problem, ...] = ()
