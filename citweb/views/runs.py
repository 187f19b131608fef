"""Starting, watching and stopping runs."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from citweb import limits, workers
from citweb.access import get_project, get_run, shown_run
from citweb.forms import RevisionForm, RunForm
from citweb.history import versions
from citweb.models import Cause, Kind, Project, Run, Status
from citweb.problems import load_problem
from citweb.refusals import RefusalError
from citweb.runs import lifecycle
from citweb.runs.results import changed_since

PHASES = ("preparing", "building", "shrinking", "verifying")


def status_context(request: HttpRequest, project: Project) -> dict[str, Any]:
    run, shown = project.runs.first(), shown_run(request, project)
    latest = project.runs.filter(status=Status.DONE).first() if request.GET.get("run") else shown
    replaced = versions.latest_change(project)
    changed = changed_since(shown) if shown and run and not run.unfinished else []
    if replaced and replaced.cause == Cause.SUITE_AS_SEEDS and changed == ["seeds"]:
        changed = []
    return {
        "project": project,
        "run": run,
        "shown": shown,
        "phases": PHASES,
        "problems": [load_problem(problem) for problem in run.problems] if run else [],
        "changed": changed,
        "is_earlier": shown != latest,
        "replaced": replaced,
        "compiling": workers.current().compiling,
    }


@require_safe
@never_cache
def status(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    return render(request, "runs/status.html", status_context(request, project))


@require_POST
def generate(request: HttpRequest, project_id: UUID) -> HttpResponse:
    return _start(request, get_project(request, project_id), RunForm(request.POST).options())


@require_POST
def update(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    parent = get_run(request, project_id, number, status=Status.DONE)
    return _carry_over(request, parent, Kind.UPDATE, parent.strength)


@require_POST
def raise_strength(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    parent = get_run(request, project_id, number, status=Status.DONE)
    if parent.strength >= limits.STRENGTH:
        raise RefusalError(f"The highest strength is {limits.STRENGTH}.")
    return _carry_over(request, parent, Kind.RAISE, parent.strength + 1)


@require_POST
def shrink(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    lifecycle.shrink_further(get_run(request, project_id, number, status=Status.DONE))
    return HttpResponse(status=204)


@require_POST
def retry(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    lifecycle.retry(get_run(request, project_id, number, status=Status.INTERRUPTED))
    return HttpResponse(status=204)


@require_POST
def stop(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    lifecycle.stop_and_keep(get_run(request, project_id, number))
    return HttpResponse(status=204)


@require_POST
def cancel(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    lifecycle.cancel(get_run(request, project_id, number))
    return HttpResponse(status=204)


def _carry_over(request: HttpRequest, parent: Run, kind: Kind, strength: int) -> HttpResponse:
    options = RunForm(request.POST).options()
    # To repair old tests is what was asked for, so a conflict is no reason to stop.
    if options["on_conflict"] == "error":
        options["on_conflict"] = "repair"
    lineage = {"kind": kind, "parent": parent, "strength": strength}
    return _start(request, parent.project, options | lineage)


def _start(request: HttpRequest, project: Project, options: dict[str, Any]) -> HttpResponse:
    """A page whose seeds were renamed on the way is told to load them."""
    revision = RevisionForm(request.POST).checked()["revision"]
    lifecycle.check_idle(project)
    renamed = versions.follow_renames(project, revision)
    lifecycle.generate(project, renamed, options)
    return HttpResponse(status=204) if renamed == revision else HttpResponseClientRefresh()
