"""Starting, watching and stopping runs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from citweb import workers
from citweb.access import get_run, needs, shown_run
from citweb.history.services import latest_change
from citweb.models import Cause, Project, Role, RunKind, Status
from citweb.runs import services
from citweb.runs.forms import RunForm
from citweb.suites.services import changed_since
from citweb.web.forms import revision_in
from citweb.web.problems import load_problem
from citweb.workers.jobs import as_it_stands

PHASES = ("preparing", "building", "shrinking", "verifying")


def status_context(request: HttpRequest, project: Project) -> dict[str, Any]:
    run, shown = project.runs.first(), shown_run(request, project)
    run = run and as_it_stands(run)
    latest = project.runs.filter(status=Status.DONE).first() if request.GET.get("run") else shown
    replaced = latest_change(project)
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
        "compiling": workers.compiling(),
    }


@require_safe
@never_cache
@needs(Role.VIEW)
def status(request: HttpRequest, project: Project) -> HttpResponse:
    return render(request, "runs/status.html", status_context(request, project))


@require_POST
@needs(Role.EDIT)
def generate(request: HttpRequest, project: Project) -> HttpResponse:
    return _started(request, partial(services.start, project))


@require_POST
@needs(Role.EDIT)
def carry_over(request: HttpRequest, project: Project, number: int, kind: RunKind) -> HttpResponse:
    parent = get_run(project, number, status=Status.DONE)
    return _started(request, partial(services.carry_over, parent, kind))


@require_POST
@needs(Role.EDIT)
def shrink(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    services.shrink_further(get_run(project, number, status=Status.DONE))
    return HttpResponse(status=204)


@require_POST
@needs(Role.EDIT)
def retry(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    services.retry(get_run(project, number, status=Status.INTERRUPTED))
    return HttpResponse(status=204)


@require_POST
@needs(Role.EDIT)
def stop(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    services.stop_and_keep(get_run(project, number))
    return HttpResponse(status=204)


@require_POST
@needs(Role.EDIT)
def cancel(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    services.cancel(get_run(project, number))
    return HttpResponse(status=204)


def _started(request: HttpRequest, start: Callable[[int, dict[str, Any]], int]) -> HttpResponse:
    """A page whose seeds were renamed on the way is told to load them."""
    options, revision = RunForm(request.POST).options(), revision_in(request.POST)
    is_same = start(revision, options) == revision
    return HttpResponse(status=204) if is_same else HttpResponseClientRefresh()
