"""The tests that can be reviewed: a run's suite, the seeds, or another suite of the user's."""

from typing import NamedTuple

from django.http import Http404

from citengine.suites.stored import StoredSuite
from citengine.tables import Table
from citweb.access import get_run
from citweb.coverage import others
from citweb.coverage.keys import Choice
from citweb.models import Project, Status
from citweb.seeds.table import as_table
from citweb.suites.services import model_text_of, suite_of


class Source(NamedTuple):
    kind: str
    model_text: str
    tests: StoredSuite | Table
    run_number: int | None = None


def load(project: Project, choice: Choice) -> Source:
    """A run has its own model. Other tests get the project's, whose revision is read with it."""
    if choice.source == "suite":
        run = get_run(project, choice.run or 0, status=Status.DONE)
        return Source("suite", model_text_of(run), suite_of(run), run.number)
    project.refresh_from_db(fields=["revision", "model_text", "seeds"])
    if choice.source == "seeds":
        table = as_table(project.seeds)
    else:
        other = others.find(project, choice.other)
        table = others.table_of(other) if other else None
    if table is None:
        raise Http404
    return Source(choice.source, project.model_text, table)
