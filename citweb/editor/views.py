"""The model panel. The text travels as the request's body, so no form encoding touches it."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from citengine import LimitError
from citweb import limits, workers
from citweb.access import needs
from citweb.editor.tasks import check_meaning, check_syntax, measure_model
from citweb.models import Project, Role
from citweb.web.forms import revision_in
from citweb.web.text import storable
from citweb.workers import PoolName

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@require_POST
@needs(Role.EDIT)
def save(request: HttpRequest, project: Project) -> HttpResponse:
    revision = revision_in(request.GET)
    return JsonResponse({"revision": project.revise(revision, model_text=_text(request))})


@require_POST
@needs(Role.VIEW)
def syntax(request: HttpRequest, project: Project) -> HttpResponse:
    """The quick first look. Even a short text can expand to much, so a worker takes it."""
    text = _text(request)
    pool: PoolName = "meaning" if len(text) > limits.QUICK_PARSE_CHARACTERS else "syntax"
    return _checked(partial(check_syntax, text), project, pool)


@require_POST
@needs(Role.VIEW)
def meaning(request: HttpRequest, project: Project) -> HttpResponse:
    return _checked(partial(check_meaning, _text(request)), project, "meaning")


@require_POST
@needs(Role.VIEW)
def measures(request: HttpRequest, project: Project) -> HttpResponse:
    topic = project.topic("measures")
    try:
        found = workers.ask(partial(measure_model, _text(request)), topic, kernels=True)
    except (workers.NoAnswerError, LimitError) as error:
        return render(request, "editor/measures.html", {"unanswered": str(error)})
    if found is None:
        return render(request, "editor/measures.html", {"has_errors": True})
    figures = {name: _figure(found[name]) for name in ("size", "valid_tests")}
    return render(request, "editor/measures.html", found | {"figures": figures})


def _text(request: HttpRequest) -> str:
    return storable(request.body.decode(errors="replace"))


def _checked(question: Callable[[], Any], project: Project, pool: PoolName) -> HttpResponse:
    try:
        return JsonResponse(workers.ask(question, project.topic("model"), pool=pool))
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
