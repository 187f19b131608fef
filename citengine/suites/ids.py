"""Test IDs. A test keeps its number from suite to suite, and no other test ever gets it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from citengine.analysis.renames import find_renames
from citengine.formats.tables.spelling import fold
from citengine.model import Model
from citengine.suites.suite import BaseSuite, Suite

ID_COLUMN = "Test ID"


def id_label(test_id: int | None) -> str:
    return f"T{test_id}" if test_id else ""


def assign_ids(suite: Suite, earlier: Iterable[BaseSuite] = (), last_id: int = 0) -> Suite:
    """The suite with an ID for each test. One that has an ID keeps it.

    A test that is in an `earlier` suite gets its ID from the first that has it, and they are read
    no further than is needed. New IDs start after `last_id`, and after any that was seen.
    """
    ids = {index: test_id for index, test_id in enumerate(suite.ids) if test_id}
    taken, suites = set(ids.values()), iter(earlier)
    while len(ids) < len(suite) and (old := next(suites, None)):
        before = _Before(old, suite)
        last_id = max([last_id, *filter(None, old.ids)])
        for index, test_id in (*before.named_by_seeds(), *before.identical()):
            if test_id and index not in ids and test_id not in taken:
                ids[index] = test_id
                taken.add(test_id)
    fresh = count(max([last_id, *taken]) + 1)
    return replace(suite, ids=tuple(ids.get(index) or next(fresh) for index in range(len(suite))))


class _Before:
    """An earlier suite beside a new one. Its methods offer (position in the new suite, ID)."""

    def __init__(self, old: BaseSuite, suite: Suite) -> None:
        self._suite, self._old, self._ids = suite, old, old.ids or (None,) * len(old)
        self._renames = find_renames(Model("", old.parameters), suite.model)
        position = {name: p for p, name in enumerate(suite.model.names)}
        names = (self._renames.parameters.get(name, name) for name in self._old.names)
        self._shared = {position[name]: was for was, name in enumerate(names) if name in position}

    def named_by_seeds(self) -> Iterator[tuple[int, int | None]]:
        """A seed may bring its ID, as long as it still says what that test said."""
        suite, column = self._suite, id_column(self._suite.extra_columns)
        if column is None or not self._shared:
            return
        by_label = {id_label(test_id): index for index, test_id in enumerate(self._ids)}
        released = {(repair.index, repair.parameter): repair.old for repair in suite.repairs}

        def agrees(index: int, old_index: int, p: int) -> bool:
            parameter, old = suite.model.parameters[p], self._shared[p]
            said = released.get((index, parameter.name))
            if p in suite.seeds[index].kept:
                said = parameter.labels[suite.rows[index][p]]
            was = self._old.parameters[old].labels[self._old.rows[old_index][old]]
            return said in (was, self._renames.values.get(parameter.name, {}).get(was, was))

        for index, cells in enumerate(suite.extra_cells[: len(suite.seeds)]):
            old_index = by_label.get(cells[column])
            if old_index is not None and all(agrees(index, old_index, p) for p in self._shared):
                yield index, self._ids[old_index]

    def identical(self) -> Iterator[tuple[int, int | None]]:
        """Tests with the same parameters, renamed or not, and the very same values."""
        if self._renames.added or self._renames.removed:
            return
        columns = []
        for p, parameter in enumerate(self._suite.model.parameters):
            code_of = {text: code for code, text in enumerate(parameter.labels)}
            old = self._shared[p]
            codes = [code_of.get(text) for text in self._old.parameters[old].labels]
            columns.append([codes[row[old]] for row in self._old.rows])
        unclaimed = defaultdict(list)
        for row, test_id in zip(zip(*columns, strict=True), self._ids, strict=True):
            unclaimed[row].append(test_id)
        for index, row in enumerate(self._suite.rows):
            if unclaimed.get(row):
                yield index, unclaimed[row].pop(0)


def id_column(titles: Sequence[str]) -> int | None:
    return next((c for c, title in enumerate(titles) if fold(title) == fold(ID_COLUMN)), None)


def extras_with_ids(suite: BaseSuite) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The titles and the cells of the extra columns as users see them: led by any IDs."""
    blank = ("",) * len(suite.extra_columns)
    rows = [*suite.extra_cells, *[blank] * (len(suite) - len(suite.extra_cells))]
    if not suite.ids:
        return suite.extra_columns, rows
    return with_ids(suite.names, suite.extra_columns, rows, list(map(id_label, suite.ids)))


def with_ids(
    parameters: Sequence[str],
    titles: Sequence[str],
    rows: Sequence[Sequence[str]],
    labels: Sequence[str],
) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """Extra columns, led by a column of these IDs. A column of that name stays if it says more."""
    titles, own = list(titles), id_column(titles)
    taken = {fold(name) for name in (*parameters, *titles)}

    def unused(title: str) -> str:
        while fold(title) in taken:
            title += "_"
        return title

    columns = list(range(len(titles)))
    if own is not None:
        if all(row[own] in ("", label) for row, label in zip(rows, labels, strict=True)):
            columns.remove(own)
        else:
            titles[own] = unused(f"{ID_COLUMN} (seed)")
    header = (unused(ID_COLUMN) if own is None else ID_COLUMN, *(titles[c] for c in columns))
    pairs = zip(labels, rows, strict=True)
    return header, [(label, *(row[c] for c in columns)) for label, row in pairs]
