"""The suite panel: a page of tests, and what happened to the seeds."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from citengine.tables import fold
from citweb.access import get_run, needs, shown_run
from citweb.models import Project, Role, Status
from citweb.suites.changes import head_context
from citweb.suites.columns import columns_of
from citweb.suites.selection import Selection
from citweb.suites.services import suite_of
from citweb.suites.table import shown_columns, table_context

MOST_OFFERS = 200
FILTER_GROUPS = {
    "origin": "Test",
    "result": "Expected results",
    "value": "Parameters",
    "extra": "Other columns",
}


@require_safe
@never_cache
@needs(Role.VIEW)
def panel(request: HttpRequest, project: Project) -> HttpResponse:
    run = shown_run(request, project)
    if run is None:
        return render(request, "suites/empty.html", {"project": project})
    suite = suite_of(run)
    context: dict[str, Any] = {
        "project": project,
        "run": run,
        **head_context(run, suite),
        "filter_groups": [
            (title, [column for column in shown_columns(suite) if column.kind == kind])
            for kind, title in FILTER_GROUPS.items()
        ],
    }
    return render(request, "suites/panel.html", context | table_context(suite, request.GET))


@require_safe
@needs(Role.VIEW)
def tests(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    """The panel's table alone, after a search, a filter, a sort or the turn of a page."""
    suite = suite_of(get_run(project, number, status=Status.DONE))
    return render(request, "suites/tests.html", table_context(suite, request.GET))


@require_safe
@needs(Role.VIEW)
def values(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    """What one `column` can be filtered by, of the values that hold the text `find`."""
    columns = columns_of(suite_of(get_run(project, number, status=Status.DONE)))
    if (column := columns.get(request.GET.get("column", ""))) is None:
        raise Http404
    offers = Selection.of(request.GET).offers(columns, column)
    if wanted := fold(request.GET.get("find", "")):
        offers = [offer for offer in offers if wanted in fold(f"{offer.group} {offer.text}")]
    context = {"column": column, "offers": offers[:MOST_OFFERS], "more": len(offers[MOST_OFFERS:])}
    return render(request, "suites/values.html", context)
