"""The tests that can be reviewed: a run's suite, the seeds, or another suite of the user's."""

from typing import NamedTuple
from uuid import uuid4

from citengine.suites.stored import StoredSuite
from citengine.tables import Table
from citweb.coverage.recent import Recent
from citweb.models import Project, Run
from citweb.seeds.table import as_table
from citweb.suites.services import model_text_of, suite_of

# Another suite is only looked at, so it is no part of the project.
_others: Recent[Table] = Recent(8)


class Source(NamedTuple):
    """`version` differs whenever the model or the tests do."""

    kind: str
    version: str
    model_text: str
    tests: StoredSuite | Table
    run: Run | None = None


def generated(run: Run | None) -> Source | None:
    if run is None:
        return None
    return Source("suite", str(run.id), model_text_of(run), suite_of(run), run)


def seeds(project: Project) -> Source | None:
    project.refresh_from_db(fields=["revision", "model_text", "seeds"])
    table = as_table(project.seeds)
    return Source("seeds", str(project.revision), project.model_text, table) if table else None


def other(project: Project, token: str) -> Source | None:
    project.refresh_from_db(fields=["revision", "model_text"])
    table = _others.get(project.id, token)
    version = f"{project.revision} {token}"
    return Source("other", version, project.model_text, table) if table else None


def remember_other(project: Project, table: Table) -> str:
    token = uuid4().hex
    _others.put(project.id, token, table)
    return token
