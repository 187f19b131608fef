"""Which column holds which parameter, and what the other columns are called."""

from collections.abc import Sequence
from itertools import count
from typing import Literal, NamedTuple

from citengine.errors import Problem, Span, TableError, did_you_mean, nearest
from citengine.formats.tables.spelling import Words
from citengine.model import Model

# Looking for near names compares each extra column with each parameter, and is slow.
_NEAR_NAME_COMPARISONS = 25_000

Severity = Literal["error", "warning", "note"]


class Columns(NamedTuple):
    """Columns count from 0. `extras` names the columns that are no parameter's."""

    of_parameters: list[int | None]
    extras: dict[int, str]
    notes: list[Problem]


class Header:
    """`row` is its number in the user's file, where that is known."""

    def __init__(self, titles: Sequence[str], source: str, row: int | None) -> None:
        self.titles, self._source, self._row = titles, source, row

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
        return Columns(of_parameters, extras, self._near_names(others, model) + notes)

    def _parameter_columns(self, model: Model) -> list[int | None]:
        names = Words(model.names)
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
                message = f"names the same parameter as column {earlier + 1}. Remove one of them."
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
                stem = f"{title} (column {column + 1})" if title else f"Column {column + 1}"
                names = (stem + "_" * length for length in count())
                name = next(name for name in names if name not in reserved)
                fault = "repeats an earlier header" if title else "has no header"
                notes.append(self.problem(column, f"{fault}, and is kept as '{name}'.", "warning"))
            given.add(name)
            extras[column] = name
        return extras, notes

    def _near_names(self, others: list[int], model: Model) -> list[Problem]:
        message = "is no parameter, and is kept as an extra column."
        return [
            self.problem(column, f"{message} Did you mean '{name}'?", "warning")
            for column in others[: _NEAR_NAME_COMPARISONS // len(model.names)]
            if (name := nearest(self.titles[column], model.names))
        ]

    def _no_parameter(self, model: Model) -> TableError:
        titles = [title for title in self.titles if title]
        hint = next(filter(None, (did_you_mean(title, model.names) for title in titles[:5])), "")
        message = (
            f"no column is a parameter: the header has {_some(titles)}, "
            f"and the model has {_some(model.names)}."
        )
        remedy = " Put the parameters' names in the first row."
        return TableError(Problem(message + (hint or remedy), self._source, self._span(0)))

    def problem(self, column: int, message: str, severity: Severity = "error") -> Problem:
        title = self.titles[column]
        subject = f"column {column + 1}, {quoted(title)}," if title else f"column {column + 1}"
        return Problem(f"{subject} {message}", self._source, self._span(column), severity)

    def _span(self, column: int) -> Span | None:
        return None if self._row is None else Span.at(self._row, column + 1)


def quoted(text: str) -> str:
    """A user's cell in a message, on one short line."""
    shown = " ".join(text[:61].splitlines())
    return f"'{shown}'" if len(text) <= 60 else f"'{shown[:59]}…'"


def _some(words: Sequence[str]) -> str:
    more = f" and {len(words) - 5} more" if len(words) > 5 else ""
    return (", ".join(map(quoted, words[:5])) or "no names") + more
