"""A new suite's IDs, which depend on all of its project's earlier suites."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from citengine import Problem, Rename, Suite
from citengine.suites import ID_COLUMN, assign_ids, id_label
from citengine.suites.stored import StoredSuite
from citengine.tables import fold
from citengine.wording import counted
from citweb.models import Project
from citweb.runs.earlier import EarlierSuites
from citweb.suites.changes import STARTED_AFRESH

_LABEL = re.compile(r"\bT([0-9]{1,16})\b")


def named_ids(rows: Iterable[Iterable[str]]) -> set[int]:
    """Whatever in these cells could be an ID."""
    return {int(digits) for row in rows for digits in _LABEL.findall(" ".join(row))}


def with_ids(suite: Suite, earlier: EarlierSuites, renames: Sequence[Rename]) -> Suite:
    """It stores nothing, so a preview gives the IDs that its run will."""
    last_id = Project.objects.values_list("last_test_id", flat=True).get(id=earlier.project_id)
    ids = {
        *filter(None, suite.ids),
        *named_ids(suite.extra_cells),
        *earlier.ids_like(suite, renames),
    }
    return assign_ids(suite, earlier.holding(ids), last_id, renames)


def with_lost_tests_noted(suite: Suite, last: StoredSuite | None) -> Suite:
    """For Generate, which carries nothing over: the last suite may already have been executed."""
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
