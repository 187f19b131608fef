"""The model, for programs. The text is the request's body, so no form encoding touches it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from citweb.access import needs
from citweb.editor import checks
from citweb.history.services import edit
from citweb.models import Project, Role
from citweb.web.forms import revision_in
from citweb.web.text import storable


@require_POST
@needs(Role.EDIT)
def save(request: HttpRequest, project: Project) -> HttpResponse:
    revision = edit(project, revision_in(request.GET), "model_text", _text(request))
    return JsonResponse({"revision": revision})


@require_POST
@needs(Role.VIEW)
def syntax(request: HttpRequest, project: Project) -> HttpResponse:
    return JsonResponse(checks.syntax(project, _text(request)))


@require_POST
@needs(Role.VIEW)
def meaning(request: HttpRequest, project: Project) -> HttpResponse:
    return JsonResponse(checks.meaning(project, _text(request)))


@require_POST
@needs(Role.VIEW)
def measures(request: HttpRequest, project: Project) -> HttpResponse:
    return HttpResponse(checks.measures(project, _text(request)))


def _text(request: HttpRequest) -> str:
    return storable(request.body.decode(errors="replace"))
