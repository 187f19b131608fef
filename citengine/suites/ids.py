"""Test IDs. A test keeps its number from suite to suite, and no other test ever gets it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from citengine.analysis.renames import Told, as_renames, find_renames
from citengine.formats.tables.spelling import fold
from citengine.model import Model
from citengine.suites.changes import (
    cell_differences,
    model_notes,
    repair_reasons,
    result_differences,
)
from citengine.suites.suite import BaseSuite, Change, Suite

ID_COLUMN = "Test ID"
_ID = re.compile(r"(?:t[ _-]?|#)?0*([1-9][0-9]{0,17})(?:\.0)?", re.IGNORECASE)
_NOT_AS_LATEST = "It is not as it was in the last suite that had it."


def id_label(test_id: int | None) -> str:
    return f"T{test_id}" if test_id else ""


def tidy_id(text: str) -> str:
    """`t7`, `T-007` and `7` are all `T7`. Any other ID stays as it is."""
    found = _ID.fullmatch(text.strip())
    return f"T{found[1]}" if found else text.strip()


def assign_ids(
    suite: Suite, earlier: Iterable[BaseSuite] = (), last_id: int = 0, renames: Told = ()
) -> Suite:
    """The suite with an ID for each test. One that has an ID keeps it.

    An ID stands for the values that it last had, so `earlier` has the newest suite first. It is
    read no further than is needed. A test with those values gets the ID, and `changes` tells of
    any that has the ID and other values, also of a parameter that was away for a while. New IDs
    start after `last_id`, and any that was seen.
    """
    ids = {index: test_id for index, test_id in enumerate(suite.ids) if test_id}
    taken, suites, told = set(ids.values()), iter(earlier), as_renames(renames)
    changes = {change.index: change for change in suite.changes if change.index is not None}
    removed = [change for change in suite.changes if change.index is None]
    # A test that is added in a removed one's place is not that test.
    taken.update(change.test_id for change in removed if change.test_id)
    seen: set[int | None] = {None}
    notes, result_cells = dict.fromkeys(suite.notes), cache(suite.result_cells)
    # For each test whose ID was seen: the parameters that the ID has had in no suite so far.
    unmet: dict[int, frozenset[str]] = {}
    while (len(ids) < len(suite) or not taken <= seen or any(unmet.values())) and (
        found := next(suites, None)
    ):
        old = EarlierSuite(found, suite.model, told)
        latest = {test_id: at for at, test_id in enumerate(found.ids) if test_id not in seen}
        seen.update(latest)
        for index, test_id in (*old.named_by_seeds(suite), *old.identical(suite)):
            if test_id and test_id in latest and index not in ids and test_id not in taken:
                ids[index] = test_id
                taken.add(test_id)
        differing = list(old.meet(suite, ids, unmet))
        if pairs := [(latest[test_id], at) for at, test_id in ids.items() if test_id in latest]:
            notes |= dict.fromkeys(model_notes(old.renames, found.extra_columns))
            differing += old.changes(suite, result_cells(), pairs)
            unmet |= dict.fromkeys((at for _, at in pairs), frozenset(old.renames.added))
        for at, change in differing:
            changes[at] = _combined(changes[at], change) if at in changes else change
    fresh = count(max([last_id, *taken, *filter(None, seen)]) + 1)
    every = tuple(ids.get(index) or next(fresh) for index in range(len(suite)))
    named = (replace(change, test_id=every[at]) for at, change in sorted(changes.items()))
    return replace(suite, ids=every, changes=(*named, *removed), notes=tuple(notes))


def _combined(told: Change, found: Change) -> Change:
    """An update of a suite that is not the latest has told how it differs from that one only."""
    cells = tuple(cell for cell in found.cells if cell not in told.cells)
    results = tuple(result for result in found.results if result not in told.results)
    if not cells and not results:
        return told
    return replace(
        told,
        kind=found.kind if told.kind == "kept" else told.kind,
        cells=told.cells + cells,
        results=told.results + results,
        reason=f"{told.reason} {_NOT_AS_LATEST}".strip(),
    )


class EarlierSuite:
    """An earlier suite, as a later model sees it."""

    def __init__(self, old: BaseSuite, model: Model, renames: Told) -> None:
        self._old, self._ids = old, old.ids or (None,) * len(old)
        self.renames = find_renames(Model("", old.parameters), model, renames)
        position = {name: p for p, name in enumerate(model.names)}
        # For each parameter that they share: the old tests' cells, under their new names.
        self._shared: dict[int, list[str]] = {}
        for was, parameter in enumerate(old.parameters):
            name = self.renames.parameters.get(parameter.name, parameter.name)
            if name in position:
                renamed = self.renames.values.get(name, {})
                self._shared[position[name]] = [renamed.get(t, t) for t in old.column(was)]
        self.shared = frozenset(self._shared)

    def texts(self, index: int) -> dict[int, str]:
        """A test's cells, by the positions that their parameters have now."""
        return {p: cells[index] for p, cells in self._shared.items()}

    def named_by_seeds(self, suite: Suite) -> Iterator[tuple[int, int | None]]:
        """A seed may bring its ID, as long as it still says what that test said."""
        column = id_column(suite.extra_columns)
        if column is None or not self._shared:
            return
        by_label = {id_label(test_id): index for index, test_id in enumerate(self._ids)}
        released = {(repair.index, repair.parameter): repair.old for repair in suite.repairs}

        columns = {p: suite.column(p) for p in self._shared}

        def agrees(index: int, p: int, was: str) -> bool:
            parameter, seed, now = suite.parameters[p], suite.seeds[index], columns[p][index]
            said = now if p in seed.kept else released.get((index, parameter.name), was)
            return was in (said, now)

        for index, cells in enumerate(suite.extra_cells[: len(suite.seeds)]):
            at = by_label.get(cells[column])
            if at is not None and all(agrees(index, *cell) for cell in self.texts(at).items()):
                yield index, self._ids[at]

    def identical(self, suite: Suite) -> Iterator[tuple[int, int | None]]:
        """Tests with the same parameters and the same values, renamed or not."""
        if self.renames.added or self.renames.removed:
            return
        columns = self._shared.values()
        unclaimed = defaultdict(list)
        for row, test_id in zip(zip(*columns, strict=True), self._ids, strict=True):
            unclaimed[row].append(test_id)
        for index, row in enumerate(zip(*map(suite.column, self._shared), strict=True)):
            if unclaimed.get(row):
                yield index, unclaimed[row].pop(0)

    def changes(
        self,
        suite: Suite,
        result_cells: Mapping[str, Sequence[str | None]],
        pairs: Iterable[tuple[int, int]],
    ) -> Iterator[tuple[int, Change]]:
        """For those pairs of an old position and a new one whose tests differ."""
        results, reasons = (self._old.result_cells(), result_cells), repair_reasons(suite)
        for was, at in pairs:
            cells = cell_differences(self._old.texts(was), suite.texts(at), self.renames)
            expected = result_differences(*results, was, at)
            if cells:
                reason = reasons.get(at, _NOT_AS_LATEST)
                yield at, Change("repaired", at, None, None, cells, expected, reason)
            elif expected:
                yield at, Change("kept", at, results=expected)

    def meet(
        self, suite: Suite, ids: Mapping[int, int], unmet: dict[int, frozenset[str]]
    ) -> Iterator[tuple[int, Change]]:
        """The tests that differ in their `unmet` parameters. Those that are here become met."""
        here = {self.renames.parameters.get(name, name) for name in self._old.names}
        position = {test_id: was for was, test_id in enumerate(self._ids)}
        for at, names in unmet.items():
            if ids[at] in position and names & here:
                unmet[at] = names - here
                texts = self._old.texts(position[ids[at]]), suite.texts(at)
                cells = cell_differences(*texts, replace(self.renames, guesses=()))
                if cells := tuple(cell for cell in cells if cell.name in names):
                    yield at, Change("repaired", at, cells=cells, reason=_NOT_AS_LATEST)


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
