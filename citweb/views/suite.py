"""The suite panel: a page of tests, what happened to the seeds, and downloads."""

from typing import Any, NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from citengine.exports import FORMATS, export
from citengine.generation.suite import Origin, Repair, Suite
from citweb.access import get_project, get_run, shown_run
from citweb.models import Status
from citweb.runs.lifecycle import SHRINK_SECONDS
from citweb.runs.results import suite_of
from citweb.views.downloads import download

TESTS_PER_PAGE = 100
CELLS_PER_PAGE = 6_000


class Cell(NamedTuple):
    label: str
    origin: Origin
    repair: Repair | None


class Row(NamedTuple):
    number: int
    is_seed: bool
    cells: list[Cell]
    extras: list[str]


@require_safe
def panel(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    run = shown_run(request, project)
    if run is None:
        return render(request, "suite/empty.html")
    suite = suite_of(run)
    per_page = max(5, min(TESTS_PER_PAGE, CELLS_PER_PAGE // len(suite.model.parameters)))
    page = Paginator(range(len(suite)), per_page).get_page(request.GET.get("page"))
    context: dict[str, Any] = {
        "project": project,
        "run": run,
        "suite": suite,
        "page": page,
        "rows": _rows(suite, list(page)),
        "shrink_seconds": SHRINK_SECONDS,
    }
    return render(request, "suite/panel.html", context)


@require_safe
def download_suite(
    request: HttpRequest, project_id: UUID, number: int, extension: str
) -> HttpResponse:
    run = get_run(request, project_id, number, status=Status.DONE)
    if extension not in FORMATS:
        raise Http404
    data = export(suite_of(run), extension)
    return download(data, FORMATS[extension].media_type, run.project.name, extension)


def _rows(suite: Suite, indexes: list[int]) -> list[Row]:
    repairs = {(repair.index, repair.parameter): repair for repair in suite.repairs}

    def cell(index: int, position: int) -> Cell:
        parameter = suite.model.parameters[position]
        label = parameter.labels[suite.rows[index][position]]
        return Cell(label, suite.origin(index, position), repairs.get((index, parameter.name)))

    return [
        Row(
            number=index + 1,
            is_seed=index < len(suite.seeds),
            cells=[cell(index, position) for position in range(len(suite.model.parameters))],
            extras=list(suite.extras(index).values()),
        )
        for index in indexes
    ]
