"""A new suite's IDs, which depend on all of its project's earlier suites."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from citengine import Rename, Suite
from citengine.suites import assign_ids
from citengine.suites.stored import StoredSuite
from citweb.models import Project, Run, Snapshot, Status


def earlier_suites(project_id: UUID) -> Iterator[StoredSuite]:
    """Newest first. Each is read only if it is asked for."""
    done = Run.objects.filter(project=project_id, status=Status.DONE)
    for run_id in list(done.values_list("id", flat=True)):
        yield StoredSuite.load(Snapshot.objects.values_list("suite", flat=True).get(run=run_id))


def with_ids(suite: Suite, project_id: UUID, renames: Sequence[Rename]) -> Suite:
    """It stores nothing, so a preview gives the IDs that its run will."""
    last_id = Project.objects.values_list("last_test_id", flat=True).get(id=project_id)
    return assign_ids(suite, earlier_suites(project_id), last_id, renames)
