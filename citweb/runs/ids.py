"""A new suite's IDs, which depend on all of its project's earlier suites."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import UUID

from citengine import Problem, Rename, Suite
from citengine.suites import ID_COLUMN, assign_ids, id_label
from citengine.suites.stored import StoredSuite
from citengine.tables import fold
from citengine.wording import counted
from citweb.models import Project, Run, Snapshot, Status
from citweb.suites.changes import STARTED_AFRESH


def earlier_suites(project_id: UUID) -> Iterator[StoredSuite]:
    """Newest first. Each is read only if it is asked for."""
    done = Run.objects.filter(project=project_id, status=Status.DONE)
    for run_id in list(done.values_list("id", flat=True)):
        yield StoredSuite.load(Snapshot.objects.values_list("suite", flat=True).get(run=run_id))


def with_ids(suite: Suite, project_id: UUID, renames: Sequence[Rename]) -> Suite:
    """It stores nothing, so a preview gives the IDs that its run will."""
    last_id = Project.objects.values_list("last_test_id", flat=True).get(id=project_id)
    return assign_ids(suite, earlier_suites(project_id), last_id, renames)


def with_lost_tests_noted(suite: Suite, project_id: UUID) -> Suite:
    """For Generate, which carries nothing over: the last suite may already have been executed."""
    last = next(earlier_suites(project_id), None)
    if last is None or not (lost := set(map(id_label, set(last.ids) - set(suite.ids)))):
        return suite
    messages = [
        f"{STARTED_AFRESH}, and left out {len(lost):,} of the previous suite's "
        f"{counted(len(last), 'test')}. To keep a suite's tests, open it in History and update it."
    ]
    for index, seed in enumerate(suite.seeds):
        named = (
            text for title, text in suite.extras(index).items() if fold(title) == fold(ID_COLUMN)
        )
        if (label := next(named, "")) in lost and not seed.in_model:
            messages.append(
                f"Seed row {seed.row} no longer says what {label} said, so it is now "
                f"{id_label(suite.ids[index])}. An update would have kept the ID."
            )
    return replace(suite, notes=(*(Problem(m, severity="note") for m in messages), *suite.notes))
