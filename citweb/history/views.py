"""The history panel, and going back to one of its entries."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from citweb.access import get_run, needs, shown_run
from citweb.history import services
from citweb.history.diff import MOST_LINES, diff
from citweb.models import Project, Role, Run, Snapshot, Status, Version
from citweb.suites.services import model_text_of, suite_of, tally
from citweb.web.forms import RevisionForm
from citweb.web.problems import load_problem
from citweb.workers.jobs import as_it_stands

ENTRIES_PER_PAGE = 50
SEED_ROWS, SEED_COLUMNS = 20, 60


class RestoreForm(RevisionForm):
    with_seeds = forms.BooleanField(required=False)


@require_safe
@never_cache
@needs(Role.VIEW)
def panel(request: HttpRequest, project: Project) -> HttpResponse:
    runs = map(as_it_stands, project.runs.select_related("parent"))
    entries: list[Run | Version] = [*runs, *project.versions.defer("model_text", "seeds")]
    entries.sort(key=lambda entry: entry.created, reverse=True)
    page = Paginator(entries, ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"project": project, "page": page, "shown": shown_run(request, project)}
    return render(request, "history/panel.html", context)


@require_safe
@never_cache
@needs(Role.VIEW)
def run_details(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    run = get_run(project, number)
    snapshot = Snapshot.objects.defer("suite").get(run=run)
    context = _compared(project, snapshot)
    if before := run.parent or project.runs.filter(number__lt=number).first():
        context |= {
            "before": before,
            "diff_before": diff(model_text_of(before), snapshot.model_text),
        }
    context |= {
        "run": run,
        "problems": [load_problem(problem) for problem in run.problems],
        "tally": tally(suite_of(run)) if run.status == Status.DONE else None,
    }
    return render(request, "history/run.html", context)


@require_safe
@never_cache
@needs(Role.VIEW)
def version_details(request: HttpRequest, project: Project, revision: int) -> HttpResponse:
    version = get_object_or_404(project.versions, revision=revision)
    context = _compared(project, version) | {"version": version}
    return render(request, "history/version.html", context)


@require_POST
@needs(Role.EDIT)
def restore_run(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    run = get_run(project, number)
    return _restore(request, project, Snapshot.objects.defer("suite").get(run=run))


@require_POST
@needs(Role.EDIT)
def restore_version(request: HttpRequest, project: Project, revision: int) -> HttpResponse:
    return _restore(request, project, get_object_or_404(project.versions, revision=revision))


def _restore(request: HttpRequest, project: Project, past: Snapshot | Version) -> HttpResponse:
    asked = RestoreForm(request.POST).checked()
    services.restore(project, asked["revision"], past, asked["with_seeds"])
    return HttpResponseClientRefresh()


def _compared(project: Project, past: Snapshot | Version) -> dict[str, Any]:
    header, rows = past.seeds["header"], past.seeds["rows"]
    return {
        "project": project,
        "model_differs": past.model_text != project.model_text,
        "seeds_differ": past.seeds != project.seeds,
        "diff_since": diff(past.model_text, project.model_text),
        "most_lines": MOST_LINES,
        "seed_count": len(rows),
        "seed_header": header[:SEED_COLUMNS],
        "seed_rows": [row[:SEED_COLUMNS] for row in rows[:SEED_ROWS]],
    }
