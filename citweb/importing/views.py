"""Nothing is kept between requests: the page sends the table again with each correction."""

from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from citweb import workers
from citweb.access import needs
from citweb.importing import tasks
from citweb.importing.forms import brought_in, window_in
from citweb.importing.opening import preview_model
from citweb.models import Project, Role
from citweb.web.errors import RequestError


@require_POST
@needs(Role.VIEW)
def preview_tests(request: HttpRequest, project: Project) -> HttpResponse:
    given = brought_in(request), window_in(request), project.model_text, _grid(request)
    return JsonResponse(workers.ask(partial(tasks.preview_tests, *given)))


@require_POST
def preview_draft(request: HttpRequest) -> HttpResponse:
    given = brought_in(request), window_in(request)
    return JsonResponse(workers.ask(partial(tasks.preview_draft, *given)))


@require_POST
@needs(Role.EDIT)
def add_seeds(request: HttpRequest, project: Project) -> HttpResponse:
    """Answers with the grid plus the rows of a file or a paste. Saving them is the page's job."""
    if (grid := _grid(request)) is None:
        raise RequestError("The seeds to add to were not sent.")
    question = partial(tasks.add_seeds, brought_in(request), project.model_text, grid)
    return JsonResponse(workers.ask(question))


@require_POST
def preview_model_file(request: HttpRequest) -> HttpResponse:
    if (file := request.FILES.get("file")) is None:
        raise RequestError("Choose a model file to open.")
    encoding = request.POST.get("encoding") or None
    return JsonResponse(preview_model(file.read(), file.name or "Model", encoding))


def _grid(request: HttpRequest) -> bytes | None:
    file = request.FILES.get("grid")
    return file.read() if file else None
