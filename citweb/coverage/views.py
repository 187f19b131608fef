"""The coverage panel: the tests to review, and their review."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citengine.exports import drawing_data
from citweb import workers
from citweb.access import needs, shown_run
from citweb.coverage import forms, others
from citweb.coverage.keys import Choice, key_of
from citweb.coverage.reviews import review_of
from citweb.importing.forms import brought_in
from citweb.importing.tasks import read_tests
from citweb.models import Project, Role
from citweb.seeds.table import as_table
from citweb.suites.services import suite_of

DEFAULT_STRENGTH = 2


@require_safe
@never_cache
@needs(Role.VIEW)
def panel(request: HttpRequest, project: Project) -> HttpResponse:
    """All that is known without a worker, to show while the review is made."""
    choice, context = _chosen(request, project)
    if not context["has_tests"]:
        return render(request, "coverage/empty.html", context)
    context["compiling"] = workers.compiling()
    suite = context["suite"]
    is_as_made = choice.tests is choice.percent is None and not choice.negatives
    if suite and suite.strength == choice.strength and is_as_made:
        context["report"] = suite.report
        # The stored figure may count carried-over tests as well.
        if not context["has_carried"]:
            context |= _shares(suite.report.covered, suite.covered_by_seeds)
    return render(request, "coverage/review.html", context)


@require_safe
@never_cache
@needs(Role.VIEW)
def review(request: HttpRequest, project: Project) -> HttpResponse:
    choice, context = _chosen(request, project)
    if not context["has_tests"]:
        return render(request, "coverage/empty.html", context)
    reviewed = review_of(project, choice, page_topic(request, project, "coverage"))
    found = reviewed.review
    is_cut, notes, losses = found.report.tests < found.uncut, found.report.notes, found.losses
    context |= {
        "key": key_of(choice),
        "revision": reviewed.revision,
        "review": found,
        "report": found.report,
        "is_cut": is_cut,
        # A cut has a banner of its own, for its losses and for what the last note says.
        "notes": [note for note in notes[:-1] if note not in losses] if is_cut else notes,
        "has_classes": any(parameter.classes for parameter in found.model.parameters),
        "has_conditions": any(parameter.absent is not None for parameter in found.model.parameters),
        "data": drawing_data(found),
    }
    if context["suite"]:
        context |= _shares(found.report.covered, found.curve.by_seeds[-1])
    return render(request, "coverage/review.html", context)


@require_POST
@needs(Role.VIEW)
def other(request: HttpRequest, project: Project) -> HttpResponse:
    """Keeps a pasted or uploaded suite, and leaves the model and the seeds as they are."""
    replaces = forms.OtherForm(request.POST).checked()["replaces"]
    table = workers.ask(partial(read_tests, brought_in(request), project.model_text))
    return JsonResponse({"other": others.keep(project, table, replaces).id.hex})


@require_POST
@needs(Role.VIEW)
def remove_other(request: HttpRequest, project: Project) -> HttpResponse:
    others.remove(project, forms.RemoveForm(request.POST).checked()["other"])
    return HttpResponse(status=204)


def page_topic(request: HttpRequest, project: Project, subject: str) -> str:
    """A question replaces only its own page's last one, since a person may have several tabs."""
    return project.topic(f"{subject} {request.GET.get('asker', '')[:40]}")


def _shares(covered: int, by_seeds: int) -> dict[str, int]:
    return {"by_seeds": by_seeds, "added": covered - by_seeds}


def _chosen(request: HttpRequest, project: Project) -> tuple[Choice, dict[str, Any]]:
    """What is asked for, with the defaults settled, and what a template needs to name it."""
    asked = forms.ReviewForm(request.GET).checked()
    kind = asked["source"] or "suite"
    run = shown_run(request, project) if kind == "suite" else None
    other = others.find(project, asked["other"]) if kind == "other" else None
    suite = suite_of(run) if run else None
    choice = Choice(
        source=kind,
        run=run.number if run else None,
        other=other.id if other else None,
        strength=asked["strength"] or (suite.strength if suite else DEFAULT_STRENGTH),
        tests=asked["tests"],
        percent=asked["percent"],
        negatives=asked["negatives"],
    )
    return choice, {
        "project": project,
        "kind": kind,
        "has_tests": bool(as_table(project.seeds) if kind == "seeds" else run or other),
        "strength": choice.strength,
        "run": run,
        "suite": suite,
        "has_carried": suite and any(seed.carried for seed in suite.seeds),
        "other": other,
        "own_others": list(others.own(project)) if kind == "other" else [],
        "is_gone": asked["other"] and not other,
    }
