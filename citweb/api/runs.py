"""Starting and following runs, and downloading their suites."""

import time
from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.db import close_old_connections
from django.http import HttpResponse
from ninja import Path, Query, Router, Status
from pydantic import BaseModel, Field

from citengine.exports import EXPORTS
from citengine.suites import tally
from citweb import limits, models
from citweb.access import finished_run, get_run
from citweb.api.bodies import Options
from citweb.api.errors import ApiError, NotJsonError, Remark, remarks
from citweb.api.guard import Request
from citweb.api.new_runs import NewName, NewRun, answers_in, options_in
from citweb.models import Project, RunKind
from citweb.runs import services
from citweb.runs.forms import RunForm
from citweb.seeds.services import doubtful_renames
from citweb.suites.downloads import suite_download
from citweb.suites.services import suite_of
from citweb.web.problems import load_problem
from citweb.workers.jobs import as_it_stands

router = Router(tags=["Runs and suites"])

_LOOK_SECONDS = 0.2
_RUN = "/projects/{uuid:project_id}/runs/{int:number}"


class Patience(Options):
    wait: int = Field(0, ge=0, le=limits.WAIT_SECONDS)


class ExportOptions(Options):
    mark_invalid: bool = Field(False, description="Put ~ before each invalid input in a table.")


class RunSummary(BaseModel):
    number: int
    name: str
    kind: RunKind
    parent: int | None = Field(description="The run whose suite it starts from.")
    author: str
    status: models.Status
    unfinished: bool
    phase: str | None = Field(description="While it is running.")
    tests: int | None = Field(description="The size of its suite, or the size so far.")
    options: dict[str, Any]
    created: datetime
    finished: datetime | None


class RunList(BaseModel):
    runs: list[RunSummary]


class WholeRun(RunSummary):
    problems: list[Remark] = Field(description="Why it failed, or the notes on its suite.")
    changes: dict[str, int] | None = Field(description="How many tests an update kept, and so on.")


class StartedRun(RunSummary):
    revision: int = Field(description="The project's. It rises if the seeds follow a new name.")
    possible_renames: list[NewName] = Field(description="Not taken as such, unless in renames.")


@router.get("/projects/{uuid:project_id}/runs", response=RunList)
def list_runs(request: Request, project_id: UUID) -> RunList:
    """The latest comes first."""
    runs = request.project.runs.select_related("parent")
    return RunList(runs=[RunSummary(**_summary(as_it_stands(run))) for run in runs])


@router.post("/projects/{uuid:project_id}/runs", response={202: StartedRun})
def start_run(request: Request, project_id: UUID, body: NewRun | None = None) -> Status[StartedRun]:
    """It answers at once. A model's errors are the run's, which then fails."""
    if request.body and body is None:
        raise NotJsonError
    project, body = request.project, body or NewRun.model_validate({})
    if body.kind == "generate" and body.parent:
        raise ApiError(422, "Only a run of the kind update or raise has a parent.")
    parent = None if body.kind == "generate" else suite_run(project, body.parent)
    options, answers = options_in(body, project, parent), answers_in(body, project)
    services.check_idle(project)
    guesses = doubtful_renames(project, answers.renames, parent)
    run, revision = services.start(project, body.revision or project.revision, options, answers)
    possible = [NewName(**each._asdict()) for each in guesses if each not in answers.renames]
    return Status(202, StartedRun(**_summary(run), revision=revision, possible_renames=possible))


@router.get(_RUN, response=WholeRun)
def read_run(
    request: Request, project_id: UUID, number: int, patience: Query[Patience]
) -> WholeRun:
    """It answers once the run has ended, or else after `wait` seconds."""
    deadline = time.monotonic() + patience.wait
    while (run := _run(request.project, number)).unfinished and time.monotonic() < deadline:
        # Those who wait must not use up PostgreSQL's pool.
        close_old_connections()
        time.sleep(_LOOK_SECONDS)
    return _whole(run)


@router.post(f"{_RUN}/cancel", response=WholeRun)
def cancel_run(request: Request, project_id: UUID, number: int) -> WholeRun:
    """A run that has ended stays as it is."""
    services.cancel(get_run(request.project, number))
    return _whole(_run(request.project, number))


@router.get(
    "/projects/{uuid:project_id}/suites/{run}/{export}",
    openapi_extra={"responses": {200: {"content": {e.media_type: {} for e in EXPORTS.values()}}}},
)
def download_suite(
    request: Request,
    project_id: UUID,
    run: Annotated[str, Path(pattern="^(latest|[1-9][0-9]{0,8})$")],
    export: Literal[*EXPORTS],  # type: ignore[valid-type]
    options: Query[ExportOptions],
) -> HttpResponse:
    """`run` is a run's number, or `latest` for the last that made a suite."""
    chosen = suite_run(request.project, None if run == "latest" else int(run))
    response = suite_download(request.project, chosen, export, options.mark_invalid)
    response["Citweb-Run"] = chosen.number
    return response


def suite_run(project: Project, number: int | None) -> models.Run:
    """The run of this number, or else the latest that has a suite."""
    run = _run(project, number) if number else finished_run(project, "")
    if run is None:
        raise ApiError(409, "This project has no suite yet. Start a run.", code="no_suite")
    if run.status != models.Status.DONE:
        raise ApiError(409, f"Run {number} has no suite: it is {run.status}.", code="no_suite")
    return run


def _run(project: Project, number: int) -> models.Run:
    return as_it_stands(get_run(project, number))


def _summary(run: models.Run) -> dict[str, Any]:
    progress = run.progress if run.status == models.Status.RUNNING else {}
    same = ("number", "name", "kind", "author", "status", "unfinished", "created", "finished")
    return {name: getattr(run, name) for name in same} | {
        "parent": run.parent and run.parent.number,
        "phase": progress.get("phase"),
        "tests": progress.get("tests", run.tests),
        "options": RunForm.options_of(run),
    }


def _whole(run: models.Run) -> WholeRun:
    problems, changes = [load_problem(problem) for problem in run.problems], None
    if run.status == models.Status.DONE:
        suite = suite_of(run)
        problems, changes = list(suite.notes), tally(suite)._asdict() if suite.evolution else None
    return WholeRun(**_summary(run), problems=remarks(problems), changes=changes)
