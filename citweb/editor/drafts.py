"""A first model, from a pasted or uploaded table of values or of existing tests."""

from functools import partial
from pathlib import PurePath

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from citengine.tables import Draft, Table
from citweb import workers
from citweb.access import account_of, needs
from citweb.editor.tasks import draft_from
from citweb.history.services import replace
from citweb.models import Cause, Project, Role, Seeds, no_seeds
from citweb.projects.services import UNTITLED, new_project
from citweb.seeds.table import appended
from citweb.web.errors import RequestError
from citweb.web.forms import revision_in
from citweb.web.text import storable


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    draft, table = _drafted(request)
    return JsonResponse(
        {
            "text": draft.text,
            "notes": [note.message for note in draft.notes],
            "rows": len(table.rows),
            "holds_tests": draft.holds_tests,
        }
    )


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    draft, table = _drafted(request)
    seeds = _seeds(request, no_seeds(), table)
    project = new_project(
        account_of(request), _name(request) or UNTITLED, storable(draft.text), seeds
    )
    return JsonResponse({"url": project.get_absolute_url()})


@require_POST
@needs(Role.EDIT)
def fill(request: HttpRequest, project: Project) -> HttpResponse:
    """Replaces a project's model. Its seeds stay, above any new ones."""
    revision = revision_in(request.GET)
    draft, table = _drafted(request)
    seeds = _seeds(request, project.seeds, table)
    change = "The model was drafted from a table."
    replace(project, revision, Cause.DRAFT, change, model_text=storable(draft.text), seeds=seeds)
    return JsonResponse({"url": project.get_absolute_url()})


def _drafted(request: HttpRequest) -> tuple[Draft, Table]:
    if file := request.FILES.get("file"):
        question = partial(draft_from, file.read(), file.name or "file", _name(request))
    elif (text := request.POST.get("text", "")).strip():
        question = partial(draft_from, text, "", "")
    else:
        raise RequestError("Paste a table, or choose a file.")
    return workers.ask(question)


def _name(request: HttpRequest) -> str:
    file = request.FILES.get("file")
    return PurePath(file.name or "").stem if file else ""


def _seeds(request: HttpRequest, seeds: Seeds, table: Table) -> Seeds:
    return appended(seeds, table) if "as_seeds" in request.POST else seeds
