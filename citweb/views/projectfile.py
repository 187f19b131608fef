"""Exporting a whole project, and importing one."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from citweb import workers
from citweb.access import get_project
from citweb.projectfile.reading import is_project_file, read_project
from citweb.projectfile.schema import EXTENSION
from citweb.projectfile.storing import export_project, fill_project
from citweb.seeds import no_seeds
from citweb.text import storable
from citweb.views import projects
from citweb.views.downloads import download


@require_safe
def export(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    return download(export_project(project), "application/octet-stream", project.name, EXTENSION)


@require_POST
def open_file(request: HttpRequest) -> HttpResponse:
    """Opens a project file, and takes any other file for a model."""
    if file := request.FILES.get("file"):
        name, data = file.name or "The file", file.read()
        if is_project_file(name, data):
            return _import(request, name, data)
        file.seek(0)
    return projects.open_file(request)


def _import(request: HttpRequest, file_name: str, data: bytes) -> HttpResponse:
    content = workers.current().ask(partial(read_project, data, file_name))
    name = " ".join(storable(content["name"]).split()) or projects.UNTITLED
    with transaction.atomic():
        project = projects.new_project(request, name, "", no_seeds())
        fill_project(project, content)
    return redirect(project)
