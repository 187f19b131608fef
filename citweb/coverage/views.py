"""The coverage panel: a review, the views into it, and what can be done with it."""

from functools import partial
from typing import Any

import numpy as np
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from citengine.coverage import MissingPage
from citengine.exports import FORMATS, drawing_data
from citengine.suites.stored import StoredSuite
from citweb import workers
from citweb.access import needs, require_role, shown_run
from citweb.coverage import completing, forms, sources, tasks
from citweb.coverage.listing import listed_test, listed_tuples
from citweb.coverage.reviews import recall, review_of
from citweb.models import Project, Role, no_seeds
from citweb.runs.forms import RunForm
from citweb.seeds.table import as_table
from citweb.seeds.tasks import read_tests
from citweb.web.errors import RequestError
from citweb.web.files import download, file_or_paste

DEFAULT_STRENGTH = 2
MISSING_PER_PAGE = 50
TESTS_PER_PAGE = 20


@require_safe
@never_cache
@needs(Role.VIEW)
def panel(request: HttpRequest, project: Project) -> HttpResponse:
    """All that is known without a worker, to show while the review is made."""
    asked = forms.ReviewForm(request.GET).checked()
    source = _source(request, project, asked)
    if source is None:
        return render(request, "coverage/empty.html", {"kind": asked["source"] or "suite"})
    context = _context(source, asked) | {"compiling": workers.compiling()}
    if isinstance(suite := source.tests, StoredSuite) and (
        suite.strength == context["strength"] and asked["tests"] is asked["percent"] is None
    ):
        context |= {"report": suite.report, "by_seeds": suite.covered_by_seeds}
        context["added"] = suite.report.covered - suite.covered_by_seeds
    return render(request, "coverage/review.html", context)


@require_safe
@never_cache
@needs(Role.VIEW)
def review(request: HttpRequest, project: Project) -> HttpResponse:
    asked = forms.ReviewForm(request.GET).checked()
    source = _source(request, project, asked)
    if source is None:
        return render(request, "coverage/empty.html", {"kind": asked["source"] or "suite"})
    context = _context(source, asked)
    reviewed = review_of(project, source, context["strength"], asked["tests"], asked["percent"])
    found = reviewed.review
    is_cut = found.report.tests < found.uncut
    context |= {
        "project": project,
        "key": reviewed.key,
        "review": found,
        "report": found.report,
        "by_seeds": found.curve.by_seeds[-1],
        "added": found.report.covered - found.curve.by_seeds[-1],
        "is_cut": is_cut,
        # The last note of a cut suite is about the cut, which has a banner of its own.
        "notes": found.report.notes[:-1] if is_cut else found.report.notes,
        "data": drawing_data(found),
    }
    return render(request, "coverage/review.html", context)


@require_POST
@needs(Role.VIEW)
def other(request: HttpRequest, project: Project) -> HttpResponse:
    """Takes a pasted or uploaded suite, and leaves the project as it is."""
    table = workers.ask(partial(read_tests, *file_or_paste(request), project.model_text))
    return JsonResponse({"other": sources.remember_other(project, table)})


@require_safe
@needs(Role.VIEW)
def matrix(request: HttpRequest, project: Project, key: str) -> HttpResponse:
    """Row by row: each pair's state, or else the three arrays of `PairCounts`, little-endian."""
    found = recall(project, key).review
    asked = forms.MatrixForm(request.GET).checked()
    if found.matrix is None:
        raise RequestError(found.why_no_matrix)
    if max(asked["row"] or 0, asked["column"] or 0) >= len(found.model.parameters):
        raise Http404
    if asked["values"]:
        cells = found.matrix.by_value(asked["row"], asked["column"], asked["after"]).states
    else:
        counts = np.array(found.matrix.by_parameter(asked["after"]))
        cells = counts.astype(np.min_scalar_type(counts.max()).newbyteorder("<"))
    return HttpResponse(cells.tobytes(), content_type="application/octet-stream")


@require_safe
@needs(Role.VIEW)
def pair(request: HttpRequest, project: Project, key: str) -> HttpResponse:
    reviewed = recall(project, key)
    asked, found = forms.PairForm(request.GET).checked(), reviewed.review
    sides = (asked["row"], asked["row_value"]), (asked["column"], asked["column_value"])
    detail, quotes = workers.ask(partial(tasks.explain, reviewed.packed, *sides))
    page = Paginator(detail.tests, TESTS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "sides": [
            (found.model.names[p], found.model.parameters[p].marked_label(v)) for p, v in sides
        ],
        "has_negatives": bool(found.model.negative_cells),
        "detail": detail,
        "quotes": quotes,
        "page": page,
        "tests": [listed_test(reviewed, number) for number in page],
    }
    return render(request, "coverage/pair.html", context)


@require_safe
@needs(Role.VIEW)
def missing(request: HttpRequest, project: Project, key: str) -> HttpResponse:
    reviewed, asked = recall(project, key), forms.MissingForm(request.GET).checked()

    def listed_on(number: int) -> MissingPage:
        choice = asked["parameter"], asked["value"], (number - 1) * MISSING_PER_PAGE
        question = partial(tasks.missing, reviewed.packed, *choice, MISSING_PER_PAGE)
        return workers.ask(question, project.topic("missing"))

    listed = listed_on(asked["page"] or 1)
    page = Paginator(range(listed.total), MISSING_PER_PAGE).get_page(asked["page"])
    if listed.total and not listed.tuples:
        listed = listed_on(page.number)
    context = {
        "tuples": listed_tuples(reviewed.review.model, listed.tuples),
        "page": page,
        "report": reviewed.review.report,
    }
    return render(request, "coverage/missing.html", context)


@require_safe
@needs(Role.VIEW)
def invalid(request: HttpRequest, project: Project, key: str) -> HttpResponse:
    reviewed = recall(project, key)
    pages = Paginator(reviewed.review.report.invalid_tests, TESTS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    tests = [(listed_test(reviewed, test.index + 1), test.reason) for test in page]
    return render(request, "coverage/invalid.html", {"page": page, "tests": tests})


@require_http_methods(["GET", "POST"])
@never_cache
@needs(Role.VIEW)
def complete(request: HttpRequest, project: Project, key: str) -> HttpResponse:
    """GET says what would happen to the seeds, and POST does it."""
    require_role(project, Role.EDIT if request.method == "POST" else Role.VIEW)
    project.refresh_from_db(fields=["revision", "model_text", "seeds"])
    reviewed = recall(project, key)
    if request.method == "POST":
        asked, options = forms.CompleteForm(request.POST).checked(), RunForm(request.POST).options()
        kept = no_seeds() if asked["seeds"] == "replace" else project.seeds
        completing.complete(project, reviewed, kept, asked["revision"], options)
        return HttpResponse(status=204)
    seeds = as_table(project.seeds)
    joining = seeds and reviewed.source.kind != "seeds"
    others = completing.joined(project, reviewed, project.seeds)[1] if joining else 0
    context = {
        "kind": reviewed.source.kind,
        "report": reviewed.review.report,
        "others": others,
        "among": len(seeds.rows) - others if seeds else 0,
    }
    return render(request, "coverage/complete.html", context)


@require_safe
@needs(Role.VIEW)
def download_review(
    request: HttpRequest, project: Project, key: str, extension: str
) -> HttpResponse:
    """The tests up to the cut or, as HTML, the report."""
    reviewed = recall(project, key)
    found = reviewed.review
    if extension not in FORMATS:
        raise Http404
    name = f"{project.name} coverage" if extension == "html" else project.name
    if found.report.tests < found.uncut:
        name += f" (first {found.report.tests} of {found.uncut} tests)"
    data = workers.ask(partial(tasks.export_review, reviewed.packed, extension))
    return download(data, FORMATS[extension].media_type, name, extension)


def _source(request: HttpRequest, project: Project, asked: dict[str, Any]) -> sources.Source | None:
    match asked["source"]:
        case "seeds":
            return sources.seeds(project)
        case "other":
            return sources.other(project, asked["other"])
    return sources.generated(shown_run(request, project))


def _context(source: sources.Source, asked: dict[str, Any]) -> dict[str, Any]:
    suite = source.tests if isinstance(source.tests, StoredSuite) else None
    strength = asked["strength"] or (suite.strength if suite else DEFAULT_STRENGTH)
    return {"source": source, "suite": suite, "strength": strength}
