"""What a report is made of."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    """A number, and the format in which people see it."""

    value: float
    form: str


Cell = str | int | Figure | None


class Chart(NamedTuple):
    """A macro of charts.html, and what to call it with."""

    macro: str
    arguments: Mapping[str, object]


class Section(NamedTuple):
    """One that `is_long` has a row for each model or run, and starts folded on a page."""

    title: str
    note: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    chart: Chart | None = None
    is_long: bool = False


def figure(value: float | None, form: str = ",.1f") -> Figure | None:
    return None if value is None else Figure(value, form)


def seconds(value: float | None) -> Figure | None:
    return figure(value, ",.3f")


def size(value: float | None) -> Figure | int | None:
    """A mean of sizes, which is whole unless the repetitions differ."""
    return int(value) if value is not None and value == int(value) else figure(value)


def shown(cell: Cell) -> str:
    if isinstance(cell, Figure):
        return format(*cell)
    return "–" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell
