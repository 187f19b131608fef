"""Finding projects, and the ways in which one comes to be."""

import re
from functools import partial
from itertools import count
from pathlib import PurePath

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from citengine import ModelError
from citengine.languages import LANGUAGES, language_of, model_text, require_model_text
from citengine.projects import is_project_file
from citweb import limits, workers
from citweb.access import visible_projects
from citweb.history.services import replace
from citweb.models import Cause, Project, Seeds, no_seeds
from citweb.projects.converting import NATIVE, change_from, opened
from citweb.projects.file.reading import read_project
from citweb.projects.file.storing import fill_project
from citweb.web.errors import RequestError
from citweb.web.text import storable

UNTITLED = "Untitled project"


def found_projects(user: User | None, query: str) -> QuerySet[Project]:
    """Those that have each of these words in their name, the last edited first."""
    projects = visible_projects(user).select_related("owner").order_by("-edited", "id")
    for word in query.split():
        # SQLite's `icontains` knows the letter case of ASCII only.
        projects = projects.filter(name__iregex=re.escape(word))
    return projects


def new_project(
    user: User | None, name: str, text: str, seeds: Seeds, in_form: bool = True
) -> Project:
    name = _free_name(visible_projects(user), name[: limits.NAME_LENGTH])
    in_form &= language_of(text) == NATIVE
    return Project.objects.create(
        owner=user, name=name, model_text=text, seeds=seeds, opens_in_form=in_form
    )


def _free_name(projects: QuerySet[Project], name: str) -> str:
    """A name that is taken gets a number. After another number, that goes in brackets."""
    if not projects.filter(name=name).exists():
        return name
    stem = re.sub(r"(?<=\d) \(\d+\)$", "", name)[: limits.NAME_LENGTH - 12]
    taken = set(projects.filter(name__startswith=f"{stem} ").values_list("name", flat=True))
    names = (f"{stem} ({n})" if stem[-1:].isdigit() else f"{stem} {n}" for n in count(2))
    return next(name for name in names if name not in taken)


@transaction.atomic
def delete(project: Project) -> None:
    """A run's worker notices, and stops."""
    # Locked, or a round could gain an outcome after its others have gone.
    list(project.rounds.select_for_update().order_by("number"))
    project.notify()
    project.delete()


def open_file(user: User | None, name: str, data: bytes) -> Project:
    """Imports a project file, and takes any other file for a model."""
    if is_project_file(name, data):
        return _import(user, name, data)
    return _open_model(user, name, model_in(name, data))


def model_in(name: str, data: bytes) -> str:
    """The text of a model file, which may have errors."""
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
    require_model_text(text := storable(text), name)
    return text


def _open_model(user: User | None, file_name: str, text: str) -> Project:
    """One in a language that is only read is converted, and its own text goes to the history."""
    language = language_of(text)
    native = None if LANGUAGES[language].write else workers.ask(partial(opened, text))
    project = new_project(user, PurePath(file_name).stem, text, no_seeds(), in_form=False)
    if native:
        replace(project, project.revision, Cause.CONVERT, change_from(language), model_text=native)
    return project


def _import(user: User | None, file_name: str, data: bytes) -> Project:
    content = workers.ask(partial(read_project, data, file_name))
    name = " ".join(storable(content["name"]).split()) or UNTITLED
    with transaction.atomic():
        project = new_project(user, name, "", no_seeds(), in_form=False)
        fill_project(project, content)
    return project
