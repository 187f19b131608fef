"""The form's questions. A tab sends the text with each, and saves what it makes of the answer."""

from functools import partial
from typing import Any

from django.db import transaction

from citengine import Rename
from citweb import workers
from citweb.form import tasks
from citweb.history.services import locked
from citweb.models import Project
from citweb.web.errors import RequestError
from citweb.web.text import storable

# An update may ask about a rename that is older than so many others.
REMEMBERED = 1_000


def describe(text: str) -> dict[str, Any]:
    return workers.ask(partial(tasks.describe, text), pool=workers.parsing_pool(text))


def edit(text: str, operation: dict[str, Any]) -> dict[str, Any]:
    return workers.ask(partial(tasks.edit, text, operation), pool=workers.parsing_pool(text))


@transaction.atomic
def note_renames(project: Project, sent: list[Any]) -> None:
    """Each is an old name, the new one, and for a value its parameter."""
    known = locked(project).known_renames
    for each in sent[:REMEMBERED]:
        match each:
            case [str(old), str(new), str(parameter)]:
                known = _with(known, Rename(*map(storable, (old, new, parameter))))
            case _:
                raise RequestError("A rename is not understood. Reload the page.")
    Project.objects.filter(id=project.id).update(renames=known[:REMEMBERED])


def _with(known: tuple[Rename, ...], fresh: Rename) -> tuple[Rename, ...]:
    """Every earlier name leads straight to the present one, whichever of them a suite has."""
    found = [fresh]
    for old, new, parameter in known:
        if parameter == fresh.parameter and new == fresh.old:
            new = fresh.new
        elif parameter == fresh.old and not fresh.parameter:
            parameter = fresh.new
        if old != new:
            found.append(Rename(old, new, parameter))
    return tuple(dict.fromkeys(found))
