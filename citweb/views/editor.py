"""The model panel. The text travels as the request's body, so no form encoding touches it."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from citengine import LimitError
from citweb import limits, workers
from citweb.access import get_project
from citweb.analysis import measure_model, review_meaning, review_syntax
from citweb.forms import RevisionForm
from citweb.models import Project
from citweb.text import storable

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@require_POST
def save(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    revision = RevisionForm(request.GET).checked()["revision"]
    return JsonResponse({"revision": project.revise(revision, model_text=_text(request))})


@require_POST
def syntax(request: HttpRequest, project_id: UUID) -> HttpResponse:
    """The quick first look. Even a short text can expand to much, so a worker takes it."""
    project, text, pool = get_project(request, project_id), _text(request), workers.current()
    ask = pool.check if len(text) > limits.QUICK_PARSE_CHARACTERS else pool.parse
    return _checked(ask, partial(review_syntax, text), project)


@require_POST
def meaning(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    return _checked(workers.current().check, partial(review_meaning, _text(request)), project)


@require_POST
def measures(request: HttpRequest, project_id: UUID) -> HttpResponse:
    topic = get_project(request, project_id).topic("measures")
    try:
        found = workers.current().ask(partial(measure_model, _text(request)), topic=topic)
    except (workers.NoAnswerError, LimitError) as error:
        return render(request, "editor/measures.html", {"unanswered": str(error)})
    if found is None:
        return render(request, "editor/measures.html", {"has_errors": True})
    figures = {name: _figure(found[name]) for name in ("size", "valid_tests")}
    return render(request, "editor/measures.html", found | {"figures": figures})


def _text(request: HttpRequest) -> str:
    return storable(request.body.decode(errors="replace"))


def _checked(
    ask: Callable[..., Any], question: Callable[[], Any], project: Project
) -> HttpResponse:
    try:
        return JsonResponse(ask(question, topic=project.topic("model")))
    except workers.NoAnswerError as error:
        return JsonResponse({"unanswered": str(error)})


def _figure(count: int | None) -> str | None:
    """A count of tests can have thousands of digits."""
    if count is None:
        return None
    if count < 10**12:
        return f"{count:,}"
    digits, exponent = f"{Decimal(count):.1e}".split("e+")
    return f"{digits} × 10{exponent.translate(_SUPERSCRIPTS)}"
