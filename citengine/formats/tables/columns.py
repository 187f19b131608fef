"""Which column holds which parameter, and what the other columns are called."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

from citengine.errors import Problem, Span, TableError, did_you_mean, nearest
from citengine.formats.tables import words
from citengine.formats.tables.choices import NOTE, TESTS_IN_ROWS
from citengine.formats.tables.spelling import Names
from citengine.model import Model
from citengine.model.tests import Table
from citengine.wording import listed

# Looking for near names compares each extra column with each parameter, and is slow.
_NEAR_NAME_COMPARISONS = 25_000
# Our own names for a column that is no parameter's, or no longer.
SET_ASIDE = re.compile(r" \((given|removed|old|note)\)_*\Z")

Severity = Literal["error", "warning", "note"]


class Columns(NamedTuple):
    """Columns count from 0. `extras` names the columns that are no parameter's."""

    of_parameters: list[int | None]
    extras: dict[int, str]
    notes: list[Problem]


class Header:
    """A table's titles, and their places in the user's file if it is `placed` in one."""

    def __init__(self, table: Table, placed: bool = True) -> None:
        self.titles, self._table, self._placed = table.header, table, placed
        self.numbers = table.column_numbers or range(1, len(table.header) + 1)
        # In the other layouts, a column of the table is a row of the file.
        self._noun = "column" if table.layout == TESTS_IN_ROWS else "row"

    def match(self, model: Model, used: Sequence[bool]) -> Columns:
        """`used` tells which columns hold anything: one with no title and no cell is ignored."""
        of_parameters = self._parameter_columns(model)
        taken = set(of_parameters)
        others = [
            column
            for column, title in enumerate(self.titles)
            if column not in taken and (title.strip() or used[column])
        ]
        if others and taken == {None}:
            raise self._no_parameter(model)
        extras, notes = self._name_extras(others, model)
        held = zip(model.names, of_parameters, strict=True)
        missing = [name for name, column in held if column is None or not used[column]]
        return Columns(of_parameters, extras, [*self._unknown(others, missing, model), *notes])

    def _parameter_columns(self, model: Model) -> list[int | None]:
        names = Names(model.names)
        exact = set(model.names).intersection(self.titles)
        columns: list[int | None] = [None] * len(model.names)
        for column, title in enumerate(self.titles):
            found = names.find(title)
            if len(found) > 1:
                options = " or ".join(f"'{model.names[position]}'" for position in found)
                message = f"could be the parameter {options}. Write it as the model does."
                raise TableError(self.problem(column, message))
            if not found or (title not in exact and model.names[found[0]] in exact):
                continue
            if (earlier := columns[found[0]]) is not None:
                place = f"{self._noun} {self.numbers[earlier]}"
                message = f"names the same parameter as {place}. Remove one of them."
                raise TableError(self.problem(column, message))
            columns[found[0]] = column
        return columns

    def _name_extras(self, others: list[int], model: Model) -> tuple[dict[int, str], list[Problem]]:
        reserved = {title.strip() for title in self.titles}.union(model.names)
        given: set[str] = set()
        extras, notes = {}, []
        for column in others:
            name = title = self.titles[column].strip()
            if not title or title in given or title in model.names:
                number = self.numbers[column]
                stem = f"{title} ({self._noun} {number})" if title else made_up_name(number)
                names = (stem + "_" * length for length in count())
                name = next(name for name in names if name not in reserved)
                fault = "repeats an earlier header" if title else "has no header"
                notes.append(self.problem(column, f"{fault}, and is kept as '{name}'.", "warning"))
            given.add(name)
            extras[column] = name
        return extras, notes

    def _unknown(self, others: list[int], missing: list[str], model: Model) -> Iterator[Problem]:
        """A word on each extra column that may have been meant as a parameter."""
        message = "is no parameter, and is kept as an extra column."
        lack = f" It covers nothing, and no column holds {listed(missing, 5)}." if missing else ""
        parts, results = self._table.parts, Names([r.name.removeprefix("$") for r in model.results])
        for index, column in enumerate(others):
            title = self.titles[column].strip()
            if (
                not title
                or (parts and parts[column] == NOTE)
                or results.find(title.removeprefix("$"))
                or words.says(words.ABOUT_A_TEST, title)
                or SET_ASIDE.search(title)
            ):
                continue
            affordable = index < _NEAR_NAME_COMPARISONS // len(model.names)
            if affordable and (name := nearest(title, missing)):
                yield self.problem(column, f"{message} Did you mean '{name}'?", "warning")
            elif not words.says(words.MAYBE_ABOUT_A_TEST, title):
                yield self.problem(column, message + lack, "warning" if lack else "note")

    def _no_parameter(self, model: Model) -> TableError:
        titles = [title for title in self.titles if title]
        hint = next(filter(None, (did_you_mean(title, model.names) for title in titles[:5])), "")
        message = (
            f"no column is a parameter: the header has {_some(titles)}, "
            f"and the model has {_some(model.names)}."
        )
        remedy = " Put the parameters' names in the first row."
        return TableError(Problem(message + (hint or remedy), self._table.source, self._span(0)))

    def problem(self, column: int, message: str, severity: Severity = "error") -> Problem:
        title = self.titles[column]
        place = f"{self._noun} {self.numbers[column]}"
        subject = f"{place}, {quoted(title)}," if title else place
        return Problem(f"{subject} {message}", self._table.source, self._span(column), severity)

    def _span(self, column: int) -> Span | None:
        row = self._table.header_row if self._noun == "column" else 1
        return self.cell(row, column) if self._placed else None

    def cell(self, test: int, column: int) -> Span:
        """Where a cell is in the file, given the number of its test."""
        if self._noun == "column":
            return Span.at(test, self.numbers[column])
        return Span.at(self.numbers[column], test)


def made_up_name(number: int) -> str:
    return f"Column {number}"


def model_order_note(source: str, row: int) -> Problem:
    message = "the table has no header, so its columns are read in the model's order."
    return Problem(message, source, Span.at(row), "note")


def quoted(text: str) -> str:
    """A user's cell in a message, on one short line."""
    shown = " ".join(text[:61].splitlines())
    return f"'{shown}'" if len(text) <= 60 else f"'{shown[:59]}…'"


def _some(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - 5} more" if len(texts) > 5 else ""
    return (", ".join(map(quoted, texts[:5])) or "no names") + more
