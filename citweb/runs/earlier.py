"""A project's earlier suites, and an index that says which of them are worth reading.

Each run brings the index up to date as it starts, so an imported or upgraded project needs nothing
special. A suite that is not in the index yet is always worth reading.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max

from citengine import Rename, Suite, find_renames
from citengine.model import Model
from citengine.suites.stored import StoredSuite
from citweb.models import Run, Shape, Sighting, Snapshot, Status

# Values in one query.
_BATCH = 900


class EarlierSuites:
    """For one run or preview. Suites come newest first, and each is read only if asked for."""

    def __init__(self, project_id: UUID) -> None:
        self.project_id = project_id
        self._sightings = Sighting.objects.filter(project=project_id)
        self._done = Run.objects.filter(project=project_id, status=Status.DONE)
        # Known first, since a run may add to the index while a preview reads it.
        self._indexed = self._sightings.aggregate(last=Max("run_number", default=0))["last"]
        self._read = lru_cache(maxsize=2)(self._load)

    def last(self) -> StoredSuite | None:
        number = self._done.values_list("number", flat=True).first()
        return None if number is None else self._read(number)

    def holding(self, test_ids: Iterable[int]) -> Iterator[StoredSuite]:
        """At least the last suite in which each of these IDs had each of its sets of cells."""
        numbers = {*self._not_indexed(), *self._look_up("run_number", "test_id", test_ids)}
        return map(self._read, sorted(numbers, reverse=True))

    def ids_like(self, suite: Suite, renames: Sequence[Rename]) -> set[int]:
        """The IDs in the index that ever had the cells of one of these tests, by any name."""
        columns = _columns(suite)
        shapes = Shape.objects.filter(project=self.project_id, width=len(columns))
        spellings = []
        for stored in shapes.values_list("parameters", flat=True):
            found = find_renames(
                Model("", StoredSuite.load_parameters(stored)), suite.model, renames
            )
            if not found.added and (found.parameters, found.values) not in spellings:
                spellings.append((found.parameters, found.values))
        digests = (d for each in spellings for d in _digests(_as_they_were(columns, *each)))
        return set(self._look_up("test_id", "digest", digests))

    def index(self) -> None:
        """Only for a run, since a project has one at a time."""
        for number in reversed(self._not_indexed()):
            suite = self._read(number)
            parameters = suite.dump_parameters()
            sightings = [
                Sighting(project_id=self.project_id, test_id=n, digest=digest, run_number=number)
                for n, digest in zip(suite.ids, _digests(_columns(suite)), strict=False)
                if n
            ]
            with transaction.atomic():
                Shape.objects.get_or_create(
                    project_id=self.project_id,
                    digest=_digest([each | {"span": None} for each in parameters]),
                    defaults={"width": len(parameters), "parameters": parameters},
                )
                Sighting.objects.bulk_create(
                    sightings,
                    _BATCH,
                    update_conflicts=True,
                    unique_fields=["project", "test_id", "digest"],
                    update_fields=["run_number"],
                )
            self._indexed = number

    def _not_indexed(self) -> list[int]:
        return list(self._done.filter(number__gt=self._indexed).values_list("number", flat=True))

    def _look_up(self, wanted: str, known: str, values: Iterable[int]) -> Iterator[int]:
        each = list(set(values))
        for start in range(0, len(each), _BATCH):
            some = self._sightings.filter(**{f"{known}__in": each[start : start + _BATCH]})
            yield from some.values_list(wanted, flat=True)

    def _load(self, number: int) -> StoredSuite:
        suites = Snapshot.objects.values_list("suite", flat=True)
        return StoredSuite.load(suites.get(run__project=self.project_id, run__number=number))


def _columns(suite: Suite | StoredSuite) -> dict[str, list[str]]:
    return {name: suite.column(position) for position, name in enumerate(suite.names)}


def _as_they_were(
    columns: Mapping[str, list[str]], names: Mapping[str, str], values: Mapping[str, dict[str, str]]
) -> dict[str, list[str]]:
    """Before these renames."""
    old_names, old = {new: name for name, new in names.items()}, {}
    for name, cells in columns.items():
        old_values = {new: value for value, new in values.get(name, {}).items()}
        old[old_names.get(name, name)] = [old_values.get(cell, cell) for cell in cells]
    return old


def _digests(columns: Mapping[str, list[str]]) -> Iterator[int]:
    """One for each test, whatever the order of the columns."""
    names = sorted(columns)
    header = _digest(names)
    return (_digest([header, row]) for row in zip(*map(columns.__getitem__, names), strict=True))


def _digest(data: Any) -> int:
    text = json.dumps(data, sort_keys=True)
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)
