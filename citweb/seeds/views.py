"""The seeds panel's addresses."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from citweb.access import needs
from citweb.history.services import edit
from citweb.models import Project, Role
from citweb.seeds import checks
from citweb.seeds.table import parse_seeds
from citweb.web.forms import Form, revision_in


class CoverageForm(Form):
    strength = forms.IntegerField(min_value=1)


@require_POST
@needs(Role.EDIT)
def save(request: HttpRequest, project: Project) -> HttpResponse:
    revision = edit(project, revision_in(request.GET), "seeds", parse_seeds(request.body))
    return JsonResponse({"revision": revision})


@require_POST
@needs(Role.VIEW)
def status(request: HttpRequest, project: Project) -> HttpResponse:
    return JsonResponse(checks.status(project, request.body))


@require_POST
@needs(Role.VIEW)
def coverage(request: HttpRequest, project: Project) -> HttpResponse:
    strength = CoverageForm(request.GET).checked()["strength"]
    return JsonResponse(checks.coverage(project, request.body, strength))
