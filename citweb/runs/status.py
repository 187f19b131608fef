"""The banners above the panels: how the latest run stands, and whether its suite is current."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from citweb import workers
from citweb.access import finished_run, needs, shown_run
from citweb.history.services import latest_change
from citweb.models import Cause, Project, Role, Status
from citweb.runs.outdated import changed_since, edited_since
from citweb.web.problems import load_problem
from citweb.workers.jobs import as_it_stands

PHASES = ("preparing", "building", "shrinking", "verifying")


def status_context(project: Project, viewed: str) -> dict[str, Any]:
    """`viewed` is the number of the run whose suite is shown, or nothing for the latest."""
    run = latest = shown = project.runs.first()
    if run and run.status != Status.DONE:
        latest = shown = finished_run(project, "")
    if viewed:
        with suppress(Http404):
            shown = finished_run(project, viewed)
    run = run and as_it_stands(run)
    replaced = latest_change(project)
    changed = changed_since(project, shown) if shown and run and not run.unfinished else []
    if replaced and replaced.cause == Cause.SUITE_AS_SEEDS and changed == ["seeds"]:
        changed = []
    return {
        "project": project,
        "run": run,
        "shown": shown,
        "phases": PHASES,
        "problems": [load_problem(problem) for problem in run.problems] if run else [],
        "edited_since_failure": run and run.status == Status.FAILED and bool(edited_since(run)),
        "changed": changed,
        "is_earlier": shown != latest,
        "replaced": replaced,
        "compiling": workers.compiling(),
    }


@require_safe
@never_cache
@needs(Role.VIEW)
def status(request: HttpRequest, project: Project) -> HttpResponse:
    shown_run(request, project)  # It refuses a run that has no suite.
    return render(request, "runs/status.html", status_context(project, request.GET.get("run", "")))
