"""The model panel. The text travels as the request's body, so no form encoding touches it."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from citweb import limits, workers
from citweb.access import get_project
from citweb.analysis import review_model
from citweb.forms import RevisionForm
from citweb.text import storable
from citweb.views.downloads import download


@require_POST
def save(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    revision = RevisionForm(request.GET).checked()["revision"]
    return JsonResponse({"revision": project.revise(revision, model_text=_text(request))})


@require_POST
def syntax(request: HttpRequest, project_id: UUID) -> HttpResponse:
    """The quick first look. A long model gets none, and waits for `analysis`."""
    get_project(request, project_id)
    text = _text(request)
    if len(text) > limits.QUICK_PARSE_CHARACTERS:
        return JsonResponse({"problems": [], "outline": None})
    return JsonResponse(review_model(text, solve=False))


@require_POST
def analysis(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    question = partial(review_model, _text(request), solve=True)
    try:
        return JsonResponse(workers.current().ask(question, topic=f"model {project.id}"))
    except workers.NoAnswerError as error:
        return JsonResponse({"unanswered": str(error)})


@require_safe
def download_model(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    return download(project.model_text.encode(), "text/plain; charset=utf-8", project.name, "ctw")


def _text(request: HttpRequest) -> str:
    return storable(request.body.decode(errors="replace"))
