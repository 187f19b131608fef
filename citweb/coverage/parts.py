"""The views into a review, and what can be done with it. Each has the review's key in its route."""

from functools import partial, wraps
from typing import Any

import numpy as np
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from citengine.coverage import MissingPage
from citengine.exports import FORMATS
from citengine.wording import listed
from citweb import workers
from citweb.access import View, get_run, needs, require_role
from citweb.coverage import completing, forms, tasks
from citweb.coverage.keys import choice_in
from citweb.coverage.listing import cell_of, listed_test, listed_tuples
from citweb.coverage.reviews import Reviewed, review_of
from citweb.coverage.views import page_topic
from citweb.models import Project, Role, no_seeds
from citweb.runs.forms import RunForm
from citweb.seeds.table import as_table
from citweb.suites.downloads import file_stem
from citweb.web.errors import RequestError
from citweb.web.files import download

MISSING_PER_PAGE = 50
TESTS_PER_PAGE = 20


def of_review(view: View) -> View:
    """The view is given the review in place of its key.

    The answer says which revision was reviewed, so that a page never mixes the figures of two.
    """

    @never_cache
    @needs(Role.VIEW)
    @wraps(view)
    def recalled(request: HttpRequest, project: Project, key: str, **route: Any) -> HttpResponse:
        require_role(project, Role.EDIT if request.method == "POST" else Role.VIEW)
        reviewed = review_of(project, choice_in(key))
        response = view(request, project, reviewed, **route)
        response["Reviewed-Revision"] = reviewed.revision
        return response

    return recalled


@require_safe
@of_review
def matrix(request: HttpRequest, project: Project, reviewed: Reviewed) -> HttpResponse:
    """Row by row: each pair's state, or else the three arrays of `PairCounts`, little-endian."""
    found = reviewed.review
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
@of_review
def pair(request: HttpRequest, project: Project, reviewed: Reviewed) -> HttpResponse:
    asked, found = forms.PairForm(request.GET).checked(), reviewed.review
    sides = (asked["row"], asked["row_value"]), (asked["column"], asked["column_value"])
    detail, quotes = workers.ask(partial(tasks.explain, reviewed.packed, *sides))
    page = Paginator(detail.tests, TESTS_PER_PAGE).get_page(request.GET.get("page"))
    cells = [(found.model.parameters[position], code) for position, code in sides]
    context = {
        "sides": [cell_of(*cell) for cell in cells],
        "plain_sides": [(parameter.name, parameter.labels[code]) for parameter, code in cells],
        "may_forbid": project.role != Role.VIEW and not detail.reason,
        "broken_rules": [found.report.broken_rules[number - 1] for number in detail.rule_tests],
        "has_negatives": bool(found.model.negative_cells),
        "detail": detail,
        "quotes": quotes,
        "page": page,
        "tests": [listed_test(reviewed, number) for number in page],
    }
    return render(request, "coverage/pair.html", context)


@require_safe
@of_review
def missing(request: HttpRequest, project: Project, reviewed: Reviewed) -> HttpResponse:
    asked = forms.MissingForm(request.GET).checked()

    def listed_on(number: int) -> MissingPage:
        choice = asked["parameter"], asked["value"], (number - 1) * MISSING_PER_PAGE
        question = partial(tasks.missing, reviewed.packed, *choice, MISSING_PER_PAGE)
        return workers.ask(question, page_topic(request, project, "missing"))

    found = listed_on(asked["page"] or 1)
    page = Paginator(range(found.total), MISSING_PER_PAGE).get_page(asked["page"])
    if found.total and not found.tuples:
        found = listed_on(page.number)
    context = {
        "tuples": listed_tuples(reviewed.review.model, found.tuples),
        "page": page,
        "report": reviewed.review.report,
    }
    return render(request, "coverage/missing.html", context)


@require_safe
@of_review
def invalid(request: HttpRequest, project: Project, reviewed: Reviewed) -> HttpResponse:
    pages = Paginator(reviewed.review.report.invalid_tests, TESTS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    tests = [(listed_test(reviewed, test.index + 1), test.reason) for test in page]
    return render(request, "coverage/invalid.html", {"page": page, "tests": tests})


@require_http_methods(["GET", "POST"])
@of_review
def complete(request: HttpRequest, project: Project, reviewed: Reviewed) -> HttpResponse:
    """GET says what would happen to the seeds, and POST does it."""
    project.refresh_from_db(fields=["revision", "model_text", "seeds"])
    if request.method == "POST":
        asked, options = forms.CompleteForm(request.POST).checked(), RunForm(request.POST).options()
        kept = no_seeds() if asked["seeds"] == "replace" else project.seeds
        completing.complete(project, reviewed, kept, asked["revision"], options)
        return HttpResponse(status=204)
    seeds = as_table(project.seeds)
    joining = seeds and reviewed.source.kind != "seeds"
    others = completing.joined(project, reviewed, project.seeds).others if joining else 0
    given, names = reviewed.review.given, reviewed.review.model.names
    context = {
        "kind": reviewed.source.kind,
        "report": reviewed.review.report,
        "unheld": listed([n for n, at in zip(names, given.columns, strict=True) if at is None]),
        "extras": listed([f"“{title}”" for title in given.extra_columns]),
        "in_doubt": any(note.severity == "warning" for note in given.notes),
        "others": others,
        "among": len(seeds.rows) - others if seeds else 0,
    }
    return render(request, "coverage/complete.html", context)


@require_safe
@of_review
def download_review(
    request: HttpRequest, project: Project, reviewed: Reviewed, extension: str
) -> HttpResponse:
    """The tests up to the cut or, as HTML, the report."""
    found = reviewed.review
    if extension not in FORMATS:
        raise Http404
    number = reviewed.source.run_number
    name = file_stem(project, get_run(project, number)) if number else project.name
    if extension == "html":
        name += " - Coverage" if number else " coverage"
    if found.report.tests < found.uncut:
        name += f" (first {found.report.tests} of {found.uncut} tests)"
    data = workers.ask(partial(tasks.export_review, reviewed.packed, extension))
    return download(data, FORMATS[extension].media_type, name, extension)
