"""The page that holds a project's panels."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from citengine.languages import LANGUAGES, language_of
from citweb.access import get_project, shown_run
from citweb.examples import starter_model
from citweb.forms import RunForm
from citweb.views.runs import status_context


@require_safe
@never_cache
def workspace(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    # In one query, so that the revision is that of the text.
    project.refresh_from_db(fields=["revision", "model_text", "seeds"])
    context = {
        "starter": starter_model(),
        "language": language_of(project.model_text),
        "languages": LANGUAGES,
        "form": RunForm.like(project.runs.filter(parent=None).first()),
        "first_tab": "suite"
        if shown_run(request, project) or not project.seeds["rows"]
        else "seeds",
    }
    return render(request, "workspace/page.html", status_context(request, project) | context)


@require_safe
@never_cache
def revision(request: HttpRequest, project_id: UUID) -> HttpResponse:
    """For a tab whose user has chosen to overwrite another tab's changes."""
    return JsonResponse({"revision": get_project(request, project_id).revision})
