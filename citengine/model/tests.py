"""Tests that the user brings, as seeds or as a suite to verify."""

from dataclasses import dataclass, field

from citengine.errors import Problem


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
    names no value: `unknown` keeps that text, by the parameter's position. `breaks` is the name of
    the constraint that the test is meant to break, if any.
    """

    row: int
    codes: tuple[int, ...]
    unknown: dict[int, str] = field(default_factory=dict)
    extras: tuple[str, ...] = ()
    breaks: str = ""


@dataclass(frozen=True)
class GivenTests:
    """`columns` gives each parameter's column in the table, from 1, or None if it has none."""

    tests: tuple[GivenTest, ...]
    columns: tuple[int | None, ...]
    extra_columns: tuple[str, ...] = ()
    source: str = ""
    notes: tuple[Problem, ...] = ()
