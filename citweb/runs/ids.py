"""Test IDs. A test keeps its number from suite to suite, and no other test ever gets it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from citengine import find_renames
from citengine.formats.tables.spelling import fold
from citengine.generation.suite import Suite
from citweb.runs.documents import Document, load_suite

ID_COLUMN = "Test ID"


def id_label(test_id: int) -> str:
    return f"T{test_id}"


def assign_ids(
    suite: Suite, known: Mapping[int, int], earlier: Iterable[Document], last_id: int
) -> list[int]:
    """`known` has the IDs that are settled, by position. New IDs start after `last_id`."""
    ids, taken = dict(known), set(known.values())
    documents = iter(earlier)
    while len(ids) < len(suite) and (document := next(documents, None)):
        before = _Before(document, suite)
        for index, test_id in (*before.named_by_seeds(), *before.identical()):
            if index not in ids and test_id not in taken:
                ids[index] = test_id
                taken.add(test_id)
    fresh = count(last_id + 1)
    return [ids.get(index) or next(fresh) for index in range(len(suite))]


class _Before:
    """An earlier suite beside a new one. Its methods offer (position in the new suite, ID)."""

    def __init__(self, document: Document, suite: Suite) -> None:
        self._suite, self._old, self._ids = suite, load_suite(document, ""), document["ids"]
        self._renames = find_renames(self._old.model, suite.model)
        position = {name: p for p, name in enumerate(suite.model.names)}
        names = (self._renames.parameters.get(name, name) for name in self._old.model.names)
        self._shared = {position[name]: old for old, name in enumerate(names) if name in position}

    def named_by_seeds(self) -> Iterator[tuple[int, int]]:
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
            was = self._old.model.parameters[old].labels[self._old.rows[old_index][old]]
            return said in (was, self._renames.values.get(parameter.name, {}).get(was, was))

        for index, seed in enumerate(suite.seeds):
            old_index = by_label.get(seed.extras[column])
            if old_index is not None and all(agrees(index, old_index, p) for p in self._shared):
                yield index, self._ids[old_index]

    def identical(self) -> Iterator[tuple[int, int]]:
        """Tests with the same parameters, renamed or not, and the very same values."""
        if self._renames.added or self._renames.removed:
            return
        columns = []
        for p, parameter in enumerate(self._suite.model.parameters):
            code_of = {text: code for code, text in enumerate(parameter.labels)}
            old = self._shared[p]
            codes = [code_of.get(text) for text in self._old.model.parameters[old].labels]
            columns.append([codes[row[old]] for row in self._old.rows])
        unclaimed = defaultdict(list)
        for row, test_id in zip(zip(*columns, strict=True), self._ids, strict=True):
            unclaimed[row].append(test_id)
        for index, row in enumerate(self._suite.rows):
            if unclaimed.get(row):
                yield index, unclaimed[row].pop(0)


def id_column(titles: Sequence[str]) -> int | None:
    return next((c for c, title in enumerate(titles) if fold(title) == fold(ID_COLUMN)), None)


def extras_with_ids(
    suite: Suite, ids: Sequence[int]
) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    rows = [seed.extras for seed in suite.seeds]
    rows += [("",) * len(suite.extra_columns)] * (len(suite) - len(rows))
    return with_ids(suite.model.names, suite.extra_columns, rows, list(map(id_label, ids)))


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
