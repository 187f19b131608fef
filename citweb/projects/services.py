"""The ways in which a project comes to be."""

from functools import partial
from pathlib import PurePath

from django.contrib.auth.models import User
from django.db import transaction

from citengine import ModelError
from citengine.languages import model_text
from citweb import limits, workers
from citweb.access import visible_projects
from citweb.models import Project, Seeds, no_seeds
from citweb.projects.file.reading import is_project_file, read_project
from citweb.projects.file.storing import fill_project
from citweb.web.errors import RequestError
from citweb.web.text import storable

UNTITLED = "Untitled project"


def new_project(user: User | None, name: str, text: str, seeds: Seeds) -> Project:
    """Its name gets a number if it is taken."""
    taken = set(visible_projects(user).values_list("name", flat=True))
    stem = name[: limits.NAME_LENGTH - 8]
    names = (stem if n == 1 else f"{stem} {n}" for n in range(1, len(taken) + 2))
    name = next(name for name in names if name not in taken)
    return Project.objects.create(owner=user, name=name, model_text=text, seeds=seeds)


def open_file(user: User | None, name: str, data: bytes) -> Project:
    """Imports a project file, and takes any other file for a model."""
    if is_project_file(name, data):
        return _import(user, name, data)
    not_text = RequestError(
        f"{name} is not text in UTF-8, UTF-16 or Windows-1252. "
        "For a spreadsheet, use Start from a table."
    )
    try:
        text = model_text(data, name)
    except ModelError as error:
        raise not_text from error
    if "\0" in text:
        raise not_text
    return new_project(user, PurePath(name).stem, storable(text), no_seeds())


def _import(user: User | None, file_name: str, data: bytes) -> Project:
    content = workers.ask(partial(read_project, data, file_name))
    name = " ".join(storable(content["name"]).split()) or UNTITLED
    with transaction.atomic():
        project = new_project(user, name, "", no_seeds())
        fill_project(project, content)
    return project
