"""Starting and stopping runs."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from citengine.exports import EXPORTS, changes_csv
from citweb.access import get_run, needs
from citweb.models import Project, Role, RunKind, Status
from citweb.runs import services
from citweb.runs.answers import Answers
from citweb.runs.forms import RunForm
from citweb.seeds import services as seeds
from citweb.suites.downloads import file_stem
from citweb.suites.services import suite_of
from citweb.web.errors import StaleRevisionError
from citweb.web.files import download
from citweb.web.forms import revision_in


@require_POST
@needs(Role.EDIT)
def generate(request: HttpRequest, project: Project) -> HttpResponse:
    return _start(request, project, RunForm(request.POST).options())


@require_POST
@needs(Role.EDIT)
def carry_over(request: HttpRequest, project: Project, number: int, kind: RunKind) -> HttpResponse:
    parent = get_run(project, number, status=Status.DONE)
    # What an update does to IDs depends on every earlier run, and a run makes no revision.
    if request.POST.get("latest") not in (None, str(services.latest_number(project))):
        raise StaleRevisionError
    options = services.carrying(parent, kind, RunForm(request.POST).options())
    return _start(request, project, options)


@require_POST
@needs(Role.EDIT)
def use_as_seeds(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    run, answers = (
        get_run(project, number, status=Status.DONE),
        Answers.posted(request.POST, project),
    )
    seeds.use_as_seeds(project, revision_in(request.POST), run, answers.renames)
    return HttpResponseClientRefresh()


@require_safe
@needs(Role.VIEW)
def download_changes(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    run = get_run(project, number, status=Status.DONE)
    data = changes_csv(suite_of(run))
    return download(data, EXPORTS["csv"].media_type, file_stem(project, run, "Changes"), "csv")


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


def _start(request: HttpRequest, project: Project, options: dict[str, Any]) -> HttpResponse:
    """A page whose seeds were renamed on the way is told to load them."""
    revision = revision_in(request.POST)
    _, now = services.start(project, revision, options, Answers.posted(request.POST, project))
    return HttpResponse(status=204) if now == revision else HttpResponseClientRefresh()
