"""A finished run's suite, for pages and downloads."""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db.models import F

from citengine.generation.suite import Suite
from citweb.models import Run, Snapshot
from citweb.runs.documents import Evolution, load_evolution, load_results, load_suite
from citweb.runs.ids import extras_with_ids


class Result(NamedTuple):
    """`extra_titles` and `extras` are the extra columns as users see them, led by the IDs."""

    suite: Suite
    ids: list[int]
    evolution: Evolution | None
    expected: dict[str, list[str | None]]
    extra_titles: tuple[str, ...]
    extras: list[tuple[str, ...]]


def result_of(run: Run) -> Result:
    return _load(run.id)


# A suite never changes, and turning a page should not mean reading 50,000 tests again.
@lru_cache(maxsize=4)
def _load(run_id: UUID) -> Result:
    snapshot = Snapshot.objects.defer("seeds").get(run=run_id)
    suite, ids = load_suite(snapshot.suite, snapshot.model_text), snapshot.suite["ids"]
    evolution, expected = load_evolution(snapshot.suite), load_results(snapshot.suite)
    return Result(suite, ids, evolution, expected, *extras_with_ids(suite, ids))


def changed_since(run: Run) -> list[str]:
    """Which of "model" and "seeds" are no longer what the run was given."""
    snapshot = Snapshot.objects.filter(run=run)
    return [
        part
        for part, field in {"model": "model_text", "seeds": "seeds"}.items()
        if not snapshot.filter(**{field: F(f"run__project__{field}")}).exists()
    ]


class Tally(NamedTuple):
    """What became of the tests of the run numbered `source`."""

    source: int
    kept: int
    repaired: int
    added: int
    dropped: int


def tally(result: Result) -> Tally | None:
    if result.evolution is None:
        return None
    source, carried, dropped_ids = result.evolution
    repaired = sum(bool(seed.released) for seed in result.suite.seeds[:carried])
    return Tally(
        source, carried - repaired, repaired, len(result.suite) - carried, len(dropped_ids)
    )
