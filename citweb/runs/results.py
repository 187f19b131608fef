"""A finished run's suite, for pages and downloads."""

from functools import lru_cache
from uuid import UUID

from django.db.models import F

from citengine.generation.suite import Suite
from citweb.models import Run, Snapshot
from citweb.runs.documents import load_suite


def suite_of(run: Run) -> Suite:
    return _load(run.id)


# A suite never changes, and turning a page should not mean reading 50,000 tests again.
@lru_cache(maxsize=4)
def _load(run_id: UUID) -> Suite:
    snapshot = Snapshot.objects.defer("seeds").get(run=run_id)
    return load_suite(snapshot.suite, snapshot.model_text)


def changed_since(run: Run) -> list[str]:
    """Which of "model" and "seeds" are no longer what the run was given."""
    snapshot = Snapshot.objects.filter(run=run)
    return [
        part
        for part, field in {"model": "model_text", "seeds": "seeds"}.items()
        if not snapshot.filter(**{field: F(f"run__project__{field}")}).exists()
    ]
