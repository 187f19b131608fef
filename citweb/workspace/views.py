"""The workspace page, and what it asks while it has no socket."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citengine.languages import language_of
from citweb.access import needs, shown_run
from citweb.editor.conversion import WRITABLE
from citweb.examples import starter_model
from citweb.files.status import files_html
from citweb.models import Project, Role
from citweb.runs.forms import RunForm
from citweb.runs.status import status_context
from citweb.workspace import messages


@require_safe
@never_cache
@needs(Role.VIEW)
def workspace(request: HttpRequest, project: Project) -> HttpResponse:
    # In one query, so that the revision is that of the text.
    project.refresh_from_db(fields=["revision", "model_text", "seeds"])
    context = {
        "starter": starter_model(),
        "language": language_of(project.model_text),
        "languages": WRITABLE,
        "form": RunForm.shown(project, project.runs.first()),
        "files": files_html(project),
        "first_tab": "suite"
        if shown_run(request, project) or not project.seeds["rows"]
        else "seeds",
    }
    status = status_context(project, request.GET.get("run", ""))
    return render(request, "workspace/page.html", context | status)


@require_safe
@never_cache
@needs(Role.VIEW)
def revision(request: HttpRequest, project: Project) -> HttpResponse:
    """What a program needs before it saves."""
    return JsonResponse({"revision": project.revision})


@require_POST
@needs(Role.VIEW)
def message(request: HttpRequest, project: Project) -> HttpResponse:
    return JsonResponse({"answer": messages.answer(project, messages.parse(request.body))})
