"""The seeds panel. A question brings the grid with it, and is answered for the stored model."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from citweb import workers
from citweb.access import get_run, needs
from citweb.models import Project, Role, Status
from citweb.seeds import services, tasks
from citweb.seeds.table import parse_seeds
from citweb.web.errors import RequestError
from citweb.web.files import file_or_paste
from citweb.web.forms import Form, revision_in


class CoverageForm(Form):
    strength = forms.IntegerField(min_value=1)


@require_POST
@needs(Role.EDIT)
def save(request: HttpRequest, project: Project) -> HttpResponse:
    revision = revision_in(request.GET)
    return JsonResponse({"revision": project.revise(revision, seeds=parse_seeds(request.body))})


@require_POST
@needs(Role.EDIT)
def read(request: HttpRequest, project: Project) -> HttpResponse:
    """Answers with the grid plus the rows of a file or a paste. Saving them is the page's job."""
    if not (grid := request.FILES.get("grid")):
        raise RequestError("The seeds to add to were not sent.")
    question = partial(tasks.add_table, project.model_text, grid.read(), *file_or_paste(request))
    return JsonResponse(workers.ask(question))


@require_POST
@needs(Role.VIEW)
def status(request: HttpRequest, project: Project) -> HttpResponse:
    return _answer(partial(tasks.status, project.model_text, request.body))


@require_POST
@needs(Role.VIEW)
def coverage(request: HttpRequest, project: Project) -> HttpResponse:
    strength = CoverageForm(request.GET).checked()["strength"]
    # The grid asks again by itself, so its requests need not pile up meanwhile.
    if workers.compiling():
        return JsonResponse(
            {"unanswered": "Coverage follows once the engine is ready.", "retry": True}
        )
    return _answer(partial(tasks.coverage, project.model_text, request.body, strength))


@require_POST
@needs(Role.EDIT)
def use_as_seeds(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    run = get_run(project, number, status=Status.DONE)
    services.use_as_seeds(project, revision_in(request.POST), run)
    return HttpResponseClientRefresh()


def _answer(question: Callable[[], dict[str, Any]]) -> HttpResponse:
    try:
        return JsonResponse(workers.ask(question))
    except workers.NoAnswerError as error:
        return JsonResponse({"unanswered": str(error)})
