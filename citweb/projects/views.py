"""The home page, and what is done to a project as a whole."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citengine.projects import EXTENSION
from citweb import limits
from citweb.access import account_of, needs, visible_projects
from citweb.examples import EXAMPLES, starter_model
from citweb.models import Project, Role, Run, Status, no_seeds
from citweb.projects import saving, services
from citweb.projects.file.storing import export_project
from citweb.projects.services import UNTITLED, new_project
from citweb.web.errors import RequestError
from citweb.web.files import download
from citweb.web.forms import Form
from citweb.web.text import storable

PAGE_SIZE = 20


class NameForm(Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH)


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    suites = Run.objects.filter(project=OuterRef("id"), status=Status.DONE)
    user = account_of(request)
    query = storable(request.GET.get("q", ""))[: limits.NAME_LENGTH].strip()
    projects = services.found_projects(user, query).annotate(
        tests=Subquery(suites.values("tests")[:1]), strength=Subquery(suites.values("strength")[:1])
    )
    context = {
        "has_projects": visible_projects(user).exists(),
        "page": Paginator(projects, PAGE_SIZE).get_page(request.GET.get("page")),
        "query": query,
        "examples": EXAMPLES,
    }
    return render(request, "projects/home.html", context)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    return redirect(new_project(account_of(request), UNTITLED, starter_model(), no_seeds()))


@require_POST
def open_example(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in EXAMPLES:
        raise Http404
    example = EXAMPLES[slug]
    return redirect(
        new_project(account_of(request), example.title, example.model_text, example.seeds)
    )


@require_POST
def open_file(request: HttpRequest) -> HttpResponse:
    if (file := request.FILES.get("file")) is None:
        raise RequestError("Choose a model file to open.")
    return redirect(services.open_file(account_of(request), file.name or "Model", file.read()))


@require_POST
@needs(Role.VIEW)
def duplicate(request: HttpRequest, project: Project) -> HttpResponse:
    user, name = account_of(request), f"Copy of {project.name}"
    return redirect(new_project(user, name, project.model_text, project.seeds))


@require_POST
@needs(Role.EDIT)
def rename(request: HttpRequest, project: Project) -> HttpResponse:
    saving.rename(project, NameForm(request.POST).checked()["name"])
    return HttpResponse(status=204)


@require_POST
@needs(Role.OWN)
def delete(request: HttpRequest, project: Project) -> HttpResponse:
    services.delete(project)
    return redirect(reverse("home", query=request.GET))


@require_safe
@needs(Role.VIEW)
def export(request: HttpRequest, project: Project) -> HttpResponse:
    return download(export_project(project), "application/octet-stream", project.name, EXTENSION)
