"""The seeds panel."""

import json
from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from citweb import workers
from citweb.access import get_project
from citweb.analysis import read_tests
from citweb.forms import RevisionForm
from citweb.refusals import RefusalError
from citweb.seeds import appended, seeds_from_json


@require_POST
def save(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    revision = RevisionForm(request.GET).checked()["revision"]
    try:
        seeds = seeds_from_json(json.loads(request.body))
    except (ValueError, RecursionError) as error:
        raise RefusalError("Seeds must be sent as JSON.") from error
    return JsonResponse({"revision": project.revise(revision, seeds=seeds)})


@require_POST
def read(request: HttpRequest, project_id: UUID) -> HttpResponse:
    """Answers with the seeds plus the rows of a file or a paste. Saving them is the page's job."""
    project = get_project(request, project_id)
    if file := request.FILES.get("file"):
        question = partial(read_tests, file.read(), file.name or "file", project.model_text)
    else:
        question = partial(read_tests, request.POST.get("text", ""), "paste", project.model_text)
    table = workers.current().ask(question)
    if not table.rows:
        raise RefusalError("No tests were found. Give a row of column names, then a row per test.")
    return JsonResponse(
        {
            "seeds": appended(project.seeds, table),
            "added": len(table.rows),
            "notes": [note.message for note in table.notes],
        }
    )
