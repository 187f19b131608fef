"""A finished run's suite."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from citengine import suites
from citengine.steps import Template, find_steps
from citengine.suites.stored import StoredSuite
from citweb.models import Project, Run, Snapshot
from citweb.web.problems import MODEL_SOURCE


def suite_of(run: Run) -> StoredSuite:
    return _load(run.id)


def model_text_of(run: Run) -> str:
    return Snapshot.objects.only("model_text").get(run=run).model_text


def steps_of(project: Project) -> Template:
    """As they are now, for the model of any run."""
    renames = tuple((rename.old, rename.new) for rename in project.known_renames)
    return replace(find_steps(project.model_text, MODEL_SOURCE), renames=renames)


# A suite never changes, and turning a page should not mean reading 50,000 tests again.
@lru_cache(maxsize=4)
def _load(run_id: UUID) -> StoredSuite:
    return StoredSuite.load(Snapshot.objects.values_list("suite", flat=True).get(run=run_id))


class Tally(NamedTuple):
    """What became of the tests of the run numbered `source`: "3 kept", and so on."""

    source: int
    phrases: list[str]


def tally(suite: StoredSuite) -> Tally | None:
    if suite.evolution is None:
        return None
    return Tally(suite.evolution.source, suites.tally(suite).phrases())
