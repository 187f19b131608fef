"""The seeds panel. A question brings the grid with it, and is answered for the stored model."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from citweb import seed_questions, workers
from citweb.access import get_project
from citweb.forms import Form, RevisionForm
from citweb.refusals import RefusalError
from citweb.seeds import parse_seeds


class CoverageForm(Form):
    strength = forms.IntegerField(min_value=1)


@require_POST
def save(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    revision = RevisionForm(request.GET).checked()["revision"]
    return JsonResponse({"revision": project.revise(revision, seeds=parse_seeds(request.body))})


@require_POST
def read(request: HttpRequest, project_id: UUID) -> HttpResponse:
    """Answers with the grid plus the rows of a file or a paste. Saving them is the page's job."""
    project = get_project(request, project_id)
    if not (grid := request.FILES.get("grid")):
        raise RefusalError("The seeds to add to were not sent.")
    question = partial(seed_questions.add_table, project.model_text, grid.read())
    if file := request.FILES.get("file"):
        question = partial(question, file.read(), file.name or "file")
    else:
        question = partial(question, request.POST.get("text", ""), "paste")
    return JsonResponse(workers.current().ask(question))


@require_POST
def review(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    return _answer(partial(seed_questions.review, project.model_text, request.body))


@require_POST
def coverage(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    strength = CoverageForm(request.GET).checked()["strength"]
    # Asked now, the worker would compile the same kernels a second time.
    if workers.current().compiling:
        return JsonResponse(
            {"unanswered": "Coverage follows once the engine is ready.", "retry": True}
        )
    return _answer(partial(seed_questions.coverage, project.model_text, request.body, strength))


def _answer(question: Callable[[], dict[str, Any]]) -> HttpResponse:
    try:
        return JsonResponse(workers.current().ask(question))
    except workers.NoAnswerError as error:
        return JsonResponse({"unanswered": str(error)})
