"""The coverage panel."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from citweb.access import get_project, shown_run
from citweb.runs.results import suite_of


@require_safe
def panel(request: HttpRequest, project_id: UUID) -> HttpResponse:
    run = shown_run(request, get_project(request, project_id))
    if run is None:
        return render(request, "coverage/empty.html")
    suite = suite_of(run)
    context = {
        "suite": suite,
        "report": suite.report,
        "added": suite.report.covered - suite.covered_by_seeds,
    }
    return render(request, "coverage/panel.html", context)
