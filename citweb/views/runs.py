"""Starting, watching and stopping runs."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citweb import workers
from citweb.access import get_project, get_run, shown_run
from citweb.forms import RevisionForm, RunForm
from citweb.models import Project, Status
from citweb.problems import load_problem
from citweb.runs import lifecycle
from citweb.runs.results import changed_since

PHASES = ("preparing", "building", "shrinking", "verifying")


def status_context(request: HttpRequest, project: Project) -> dict[str, Any]:
    run, shown = project.runs.first(), shown_run(request, project)
    return {
        "project": project,
        "run": run,
        "shown": shown,
        "phases": PHASES,
        "problems": [load_problem(problem) for problem in run.problems] if run else [],
        "changed": changed_since(shown) if shown and run and not run.unfinished else [],
        "compiling": workers.current().compiling,
    }


@require_safe
@never_cache
def status(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    return render(request, "runs/status.html", status_context(request, project))


@require_POST
def generate(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    revision = RevisionForm(request.POST).checked()["revision"]
    lifecycle.generate(project, revision, RunForm(request.POST).options())
    return HttpResponse(status=204)


@require_POST
def shrink(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    lifecycle.shrink_further(get_run(request, project_id, number, status=Status.DONE))
    return HttpResponse(status=204)


@require_POST
def stop(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    lifecycle.stop_and_keep(get_run(request, project_id, number))
    return HttpResponse(status=204)


@require_POST
def cancel(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    lifecycle.cancel(get_run(request, project_id, number))
    return HttpResponse(status=204)
