"""The suite panel: a page of tests, what happened to the seeds, and downloads."""

from functools import partial
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

import citengine
from citengine.exports import FORMATS, export
from citengine.suites import Origin, Repair, extras_with_ids, id_label
from citengine.suites.stored import StoredSuite
from citweb import limits, workers
from citweb.access import get_run, needs, shown_run
from citweb.models import SHRINK_SECONDS, Project, Role, Status
from citweb.suites.changes import MOST_CHANGES, changes_of
from citweb.suites.services import model_text_of, suite_of, tally
from citweb.web.files import download
from citweb.web.problems import MODEL_SOURCE

TESTS_PER_PAGE = 100
CELLS_PER_PAGE = 6_000


class Cell(NamedTuple):
    label: str
    origin: Origin
    repair: Repair | None
    is_negative: bool
    is_free: bool


class Row(NamedTuple):
    number: int
    test_id: str
    is_seed: bool
    cells: list[Cell]
    expected: list[str | None]
    extras: tuple[str, ...]


@require_safe
@needs(Role.VIEW)
def panel(request: HttpRequest, project: Project) -> HttpResponse:
    run = shown_run(request, project)
    if run is None:
        return render(request, "suites/empty.html")
    suite = suite_of(run)
    (_, *extra_titles), extras = extras_with_ids(suite)
    per_page = max(5, min(TESTS_PER_PAGE, CELLS_PER_PAGE // len(suite.parameters)))
    asked = request.GET.get("page", "")
    # Django takes a number below 1 for the last page.
    page = Paginator(range(len(suite)), per_page).get_page(asked if asked.lstrip("0") >= "1" else 1)
    repaired = len({repair.index for repair in suite.repairs})
    context: dict[str, Any] = {
        "project": project,
        "run": run,
        "suite": suite,
        "page": page,
        "expected_titles": [result.name for result in suite.results],
        "has_free_cells": any(suite.free),
        "extra_titles": extra_titles,
        "rows": _rows(suite, extras, list(page)),
        "tally": tally(suite),
        "changes": changes_of(suite),
        "repaired": repaired,
        "has_more_changes": max(repaired, len(suite.dropped)) > MOST_CHANGES,
        "formats": {key: each.title for key, each in FORMATS.items()},
        "can_raise": run.strength < min(limits.STRENGTH, len(suite.parameters)),
        "shrink_seconds": SHRINK_SECONDS,
    }
    return render(request, "suites/panel.html", context)


@require_safe
@needs(Role.VIEW)
def download_suite(
    request: HttpRequest, project: Project, number: int, extension: str
) -> HttpResponse:
    run = get_run(project, number, status=Status.DONE)
    if extension not in FORMATS:
        raise Http404
    question = partial(suite_file, suite_of(run), model_text_of(run), extension)
    data = workers.ask(question, kernels=FORMATS[extension].shows_coverage)
    return download(data, FORMATS[extension].media_type, project.name, extension)


def suite_file(suite: StoredSuite, model_text: str, extension: str) -> bytes:
    return export(suite.with_model(citengine.parse_model(model_text, MODEL_SOURCE)), extension)


def _rows(suite: StoredSuite, extras: list[tuple[str, ...]], indexes: list[int]) -> list[Row]:
    shown = set(indexes)
    repairs = {(r.index, r.parameter): r for r in suite.repairs if r.index in shown}

    def cell(index: int, position: int) -> Cell:
        parameter, code = suite.parameters[position], suite.rows[index][position]
        return Cell(
            parameter.marked_label(code),
            suite.origin(index, position),
            repairs.get((index, parameter.name)),
            is_negative=code in parameter.negatives,
            is_free=bool(suite.free) and position in suite.free[index],
        )

    return [
        Row(
            number=index + 1,
            test_id=id_label(suite.ids[index]),
            is_seed=index < len(suite.seeds),
            cells=[cell(index, position) for position in range(len(suite.parameters))],
            expected=[result.cells[index] for result in suite.results],
            extras=extras[index][1:],
        )
        for index in indexes
    ]
