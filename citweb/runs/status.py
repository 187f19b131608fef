"""The banners above the panels: how the latest run stands, and whether its suite is current."""

from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from citweb import workers
from citweb.access import needs, shown_run
from citweb.history.services import latest_change
from citweb.models import Cause, Project, Role, Run, Snapshot, Status
from citweb.web.problems import load_problem
from citweb.workers.jobs import as_it_stands

PHASES = ("preparing", "building", "shrinking", "verifying")


def status_context(request: HttpRequest, project: Project) -> dict[str, Any]:
    run, shown = project.runs.first(), shown_run(request, project)
    run = run and as_it_stands(run)
    latest = project.runs.filter(status=Status.DONE).first() if request.GET.get("run") else shown
    replaced = latest_change(project)
    changed = changed_since(shown) if shown and run and not run.unfinished else []
    if replaced and replaced.cause == Cause.SUITE_AS_SEEDS and changed == ["seeds"]:
        changed = []
    return {
        "project": project,
        "run": run,
        "shown": shown,
        "phases": PHASES,
        "problems": [load_problem(problem) for problem in run.problems] if run else [],
        "changed": changed,
        "is_earlier": shown != latest,
        "replaced": replaced,
        "compiling": workers.compiling(),
    }


@require_safe
@never_cache
@needs(Role.VIEW)
def status(request: HttpRequest, project: Project) -> HttpResponse:
    return render(request, "runs/status.html", status_context(request, project))


def changed_since(run: Run) -> list[str]:
    """Which of "model" and "seeds" are no longer what the run was given."""
    snapshot = Snapshot.objects.filter(run=run)
    return [
        part
        for part, field in {"model": "model_text", "seeds": "seeds"}.items()
        if not snapshot.filter(**{field: F(f"run__project__{field}")}).exists()
    ]
