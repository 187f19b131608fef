"""The workspace page, and the socket that keeps it current."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from citengine.languages import language_of
from citweb.access import account_of, get_project, needs, shown_run
from citweb.editor.conversion import WRITABLE
from citweb.examples import starter_model
from citweb.models import Project, Role
from citweb.runs.forms import RunForm
from citweb.runs.status import status_context
from citweb.web import notifications
from citweb.web.sockets import ChangeSocket


class ProjectSocket(ChangeSocket):
    def allowed_groups(self) -> list[str]:
        project_id = self.scope["url_route"]["kwargs"]["project_id"]
        get_project(account_of(self.scope), project_id, Role.VIEW)
        return [notifications.ALL_PROJECTS, notifications.project_group(project_id)]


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
        "form": RunForm.like(project.runs.filter(parent=None).first()),
        "first_tab": "suite"
        if shown_run(request, project) or not project.seeds["rows"]
        else "seeds",
    }
    return render(request, "workspace/page.html", status_context(request, project) | context)


@require_safe
@never_cache
@needs(Role.VIEW)
def revision(request: HttpRequest, project: Project) -> HttpResponse:
    """For a tab whose user has chosen to overwrite another tab's changes."""
    return JsonResponse({"revision": project.revision})
