"""IDs for a suite that lives in a file, where they are text and may follow a team's own scheme."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from citengine.errors import OptionError, Problem, Span
from citengine.model import Model
from citengine.suites.ids import ID_COLUMN, id_column, id_label, tidy_id
from citengine.suites.suite import Suite

_NUMBERED = re.compile(r"((?:.*[^0-9])?)([0-9]{1,15})")


class Scheme(NamedTuple):
    """`TC-007` has the prefix `TC-` and three digits."""

    prefix: str = "T"
    digits: int = 1

    @classmethod
    def of(cls, labels: Iterable[str]) -> "Scheme":
        """The one that most of these follow."""
        found = [each.groups() for each in map(_NUMBERED.fullmatch, labels) if each]
        if not found:
            return cls()
        prefix = Counter(prefix for prefix, _ in found).most_common(1)[0][0]
        return cls(prefix, min(len(number) for own, number in found if own == prefix))

    def label(self, number: int) -> str:
        return f"{self.prefix}{number:0{self.digits}}"

    def number(self, label: str) -> int | None:
        found = _NUMBERED.fullmatch(label)
        follows = found and _key(f"{found[1]}1") == _key(f"{self.prefix}1")
        return int(found[2]) if found and follows else None

    def highest(self, labels: Iterable[str]) -> int:
        return max(filter(None, map(self.number, labels)), default=0)


def labels_of(suite: Suite) -> list[str]:
    """Each test's ID as its file has it, or an empty text."""
    if suite.ids:
        return list(map(id_label, suite.ids))
    if (column := id_column(suite.extra_columns)) is None:
        return [""] * len(suite)
    return [suite.extras(index)[suite.extra_columns[column]] for index in range(len(suite))]


def takes_id_column(model: Model) -> bool:
    """Whether a parameter or a result has that column's name."""
    return id_column([*model.names, *(result.name for result in model.results)]) is not None


def numbered(
    suite: Suite,
    last_id: int = 0,
    source: str = "",
    old: Mapping[int, str] | None = None,
    by_values: Mapping[tuple[str | None, ...], str] | None = None,
) -> Suite:
    """The suite with an ID for each test. One in its `Test ID` column stays, unless it is a repeat.

    IDs of a team's own are only in that column. Those such as `T12` are the suite's `ids` too.
    `old` has the IDs of the tests that were carried over, by row, which no seed's replaces.
    `by_values` has those of an earlier suite, for the tests that would otherwise get a new one.
    """
    if takes_id_column(suite.model):
        raise OptionError(f"'{ID_COLUMN}' is the column of the tests' IDs. Rename the model's.")
    had = labels_of(suite)
    for index, seed in enumerate(suite.seeds):
        if old and seed.carried and old.get(seed.row):
            had[index] = old[seed.row]
    if by_values:
        had = [was or by_values.get((*suite.texts(at).values(),), "") for at, was in enumerate(had)]
    gone = {
        seed.row: text
        for seed in suite.dropped
        for title, text in seed.cells.items()
        if id_column([title]) is not None
    }
    scheme = Scheme.of(every := [*had, *gone.values(), *(by_values or {}).values()])
    first = {_key(label): index for index, label in reversed(list(enumerate(had)))}
    fresh = map(scheme.label, count(max(last_id, scheme.highest(every)) + 1))
    labels = [was if was and first[_key(was)] == at else next(fresh) for at, was in enumerate(had)]
    repeats = (
        Problem(
            f"An earlier test has the ID {was} too, as after a merge. This one is now {label}.",
            source,
            Span.at(seed.row),
            "warning",
        )
        for was, label, seed in zip(had, labels, suite.seeds, strict=False)
        if was not in ("", label)
    )
    if labels == list(map(id_label, ids := tuple(map(scheme.number, labels)))):
        changes = (
            replace(change, test_id=scheme.number(gone.get(change.row or 0, "")))
            if change.index is None
            else replace(change, test_id=ids[change.index])
            for change in suite.changes
        )
        suite = replace(suite, ids=ids, changes=tuple(changes))
    return replace(_with_labels(suite, labels), notes=(*suite.notes, *repeats))


def _with_labels(suite: Suite, labels: Sequence[str]) -> Suite:
    if (column := id_column(suite.extra_columns)) is None:
        return suite
    title = suite.extra_columns[column]
    rows = (suite.extras(index) | {title: label} for index, label in enumerate(labels))
    return replace(suite, extra_cells=tuple(tuple(row.values()) for row in rows))


def _key(label: str) -> str:
    """Two IDs that a report of outcomes could not tell apart are one."""
    return tidy_id(label).casefold()
