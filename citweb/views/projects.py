"""The home page, and what is done to a project as a whole."""

from pathlib import PurePath
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from citengine import ModelError
from citengine.languages import model_text
from citweb import limits
from citweb.access import account_of, get_project, visible_projects
from citweb.examples import EXAMPLES, starter_model
from citweb.forms import NameForm
from citweb.models import UNFINISHED, Project, Run, Status
from citweb.refusals import RefusalError
from citweb.runs import lifecycle
from citweb.seeds import Seeds, no_seeds
from citweb.text import storable

UNTITLED = "Untitled project"


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    suites = Run.objects.filter(project=OuterRef("id"), status=Status.DONE)
    projects = visible_projects(request).select_related("owner")
    projects = projects.annotate(
        tests=Subquery(suites.values("tests")[:1]), strength=Subquery(suites.values("strength")[:1])
    )
    return render(
        request,
        "projects/home.html",
        {"projects": projects, "examples": EXAMPLES},
    )


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    return redirect(new_project(request, UNTITLED, starter_model(), no_seeds()))


@require_POST
def open_example(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in EXAMPLES:
        raise Http404
    example = EXAMPLES[slug]
    return redirect(new_project(request, example.title, example.model_text, example.seeds))


@require_POST
def open_file(request: HttpRequest) -> HttpResponse:
    file = request.FILES.get("file")
    if file is None:
        raise RefusalError("Choose a model file to open.")
    name = file.name or "Model"
    refusal = RefusalError(
        f"{name} is not text in UTF-8, UTF-16 or Windows-1252. "
        "For a spreadsheet, use Start from a table."
    )
    try:
        text = model_text(file.read(), name)
    except ModelError as error:
        raise refusal from error
    if "\0" in text:
        raise refusal
    return redirect(new_project(request, PurePath(name).stem, storable(text), no_seeds()))


@require_POST
def duplicate(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    return redirect(
        new_project(request, f"Copy of {project.name}", project.model_text, project.seeds)
    )


@require_POST
def rename(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    project.name = NameForm(request.POST).checked()["name"]
    project.save(update_fields=["name"])
    return HttpResponse(status=204)


@require_POST
def delete(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    for run in project.runs.filter(status__in=UNFINISHED):
        lifecycle.cancel(run)
    project.delete()
    return redirect("home")


def new_project(request: HttpRequest, name: str, model_text: str, seeds: Seeds) -> Project:
    """Its name gets a number if it is taken."""
    taken = set(visible_projects(request).values_list("name", flat=True))
    stem = name[: limits.NAME_LENGTH - 8]
    names = (stem if n == 1 else f"{stem} {n}" for n in range(1, len(taken) + 2))
    name = next(name for name in names if name not in taken)
    return Project.objects.create(
        owner=account_of(request), name=name, model_text=model_text, seeds=seeds
    )
