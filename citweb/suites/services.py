"""A finished run's suite."""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from citengine.suites.stored import StoredSuite
from citweb.models import Run, Snapshot


def suite_of(run: Run) -> StoredSuite:
    return _load(run.id)


def model_text_of(run: Run) -> str:
    return Snapshot.objects.only("model_text").get(run=run).model_text


# A suite never changes, and turning a page should not mean reading 50,000 tests again.
@lru_cache(maxsize=4)
def _load(run_id: UUID) -> StoredSuite:
    return StoredSuite.load(Snapshot.objects.values_list("suite", flat=True).get(run=run_id))


class Tally(NamedTuple):
    """What became of the tests of the run numbered `source`."""

    source: int
    kept: int
    repaired: int
    added: int
    dropped: int


def tally(suite: StoredSuite) -> Tally | None:
    if (evolution := suite.evolution) is None:
        return None
    carried, dropped = evolution.carried, len(evolution.dropped_ids)
    repaired = sum(bool(seed.released) for seed in suite.seeds[:carried])
    return Tally(evolution.source, carried - repaired, repaired, len(suite) - carried, dropped)
