"""A first model, from a pasted or uploaded table of values or of existing tests."""

from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from citengine.tables import Draft, Table
from citweb import workers
from citweb.access import account_of, needs
from citweb.history.services import replace
from citweb.importing.forms import brought_in
from citweb.importing.reading import Brought
from citweb.importing.tasks import read_draft
from citweb.models import Cause, Project, Role, Seeds, no_seeds
from citweb.projects.services import UNTITLED, new_project
from citweb.seeds.table import appended
from citweb.web.errors import RequestError
from citweb.web.forms import revision_in
from citweb.web.text import storable


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    draft, table = _drafted(brought_in(request))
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
    draft, table = _drafted(brought := brought_in(request))
    seeds = _seeds(request, no_seeds(), table)
    project = new_project(
        account_of(request), brought.name or UNTITLED, storable(draft.text), seeds
    )
    return JsonResponse({"url": project.get_absolute_url()})


@require_POST
@needs(Role.EDIT)
def fill(request: HttpRequest, project: Project) -> HttpResponse:
    """Replaces a project's model. Its seeds stay, above any new ones."""
    revision = revision_in(request.GET)
    draft, table = _drafted(brought_in(request))
    seeds = _seeds(request, project.seeds, table)
    change = "The model was drafted from a table."
    replace(project, revision, Cause.DRAFT, change, model_text=storable(draft.text), seeds=seeds)
    return JsonResponse({"url": project.get_absolute_url()})


def _drafted(brought: Brought) -> tuple[Draft, Table]:
    if isinstance(brought.data, str) and not brought.data.strip():
        raise RequestError("Paste a table, or choose a file.")
    return workers.ask(partial(read_draft, brought))


def _seeds(request: HttpRequest, seeds: Seeds, table: Table) -> Seeds:
    return appended(seeds, table) if "as_seeds" in request.POST else seeds
