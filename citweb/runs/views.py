"""Starting and stopping runs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from citweb.access import get_run, needs
from citweb.models import Project, Role, RunKind, Status
from citweb.runs import services
from citweb.runs.forms import RunForm
from citweb.web.forms import revision_in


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
