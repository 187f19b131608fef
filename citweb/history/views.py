"""The history panel, and going back to one of its entries."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from citweb import limits
from citweb.access import get_run, needs, shown_run
from citweb.history import services
from citweb.history.diff import MOST_LINES, diff
from citweb.models import PARTS, Cause, Part, Project, Role, Run, Snapshot, Status, Version
from citweb.suites.services import model_text_of, suite_of, tally
from citweb.web.forms import Form, RevisionForm
from citweb.web.problems import load_problem
from citweb.workers.jobs import as_it_stands

ENTRIES_PER_PAGE = 50
SEED_ROWS, SEED_COLUMNS = 20, 60


class RestoreForm(RevisionForm):
    with_seeds = forms.BooleanField(required=False)


class RunNameForm(Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, required=False)


@require_safe
@never_cache
@needs(Role.VIEW)
def panel(request: HttpRequest, project: Project) -> HttpResponse:
    runs = list(map(as_it_stands, project.runs.select_related("parent")))
    only_runs = "only_runs" in request.GET
    entries: list[Run | Version] = [*runs, *(() if only_runs else project.versions.defer(*PARTS))]
    entries.sort(key=lambda entry: entry.created, reverse=True)
    page = Paginator(entries, ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    edits = project.versions.filter(cause=Cause.EDIT, model_text=None)
    context = {
        "project": project,
        "page": page,
        "shown": shown_run(request, project),
        "has_runs": bool(runs),
        "only_runs": only_runs,
        "edits_of_seeds": set(edits.values_list("revision", flat=True)),
    }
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
    if version.cause == Cause.EDIT:
        part: Part = "seeds" if version.model_text is None else "model_text"
        context["diff_made"] = diff(getattr(version, part), services.after(project, version, part))
    return render(request, "history/version.html", context)


@require_POST
@needs(Role.EDIT)
def name_run(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    name = " ".join(RunNameForm(request.POST).checked()["name"].split())
    project.runs.filter(id=get_run(project, number).id).update(name=name)
    project.notify()
    return HttpResponse(status=204)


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
    """A part that the entry does not hold counts as the same."""
    text = project.model_text if past.model_text is None else past.model_text
    header, rows = (past.seeds["header"], past.seeds["rows"]) if past.seeds else ([], [])
    return {
        "project": project,
        "has_model": past.model_text is not None,
        "model_differs": text != project.model_text,
        "seeds_differ": past.seeds is not None and past.seeds != project.seeds,
        "diff_since": diff(text, project.model_text),
        "most_lines": MOST_LINES,
        "seed_count": len(rows),
        "seed_header": header[:SEED_COLUMNS],
        "seed_rows": [row[:SEED_COLUMNS] for row in rows[:SEED_ROWS]],
    }
