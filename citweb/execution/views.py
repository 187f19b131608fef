"""The Execution tab: a round's tests, and what is said of them."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citengine.exports import FORMATS
from citengine.steps import find_steps
from citweb.access import View, finished_run, needs
from citweb.execution import handing_out, outcomes, rounds
from citweb.execution.diagnosis import diagnosis_of
from citweb.execution.listing import page_of
from citweb.execution.progress import progress_of, report_of
from citweb.models import Project, Role, Round
from citweb.web.errors import RequestError
from citweb.web.files import download
from citweb.web.forms import Form

MOST_STEPPED = 50
SUSPECTS_SHOWN = 5


class PageForm(Form):
    round = forms.IntegerField(required=False, min_value=1)
    page = forms.IntegerField(required=False, min_value=1)
    test = forms.IntegerField(required=False, min_value=1)


class IdsForm(Form):
    ids = forms.JSONField()

    def clean_ids(self) -> list[int]:
        ids = self.cleaned_data["ids"]
        if not isinstance(ids, list) or not all(type(n) is int and 0 < n < 2**63 for n in ids):
            raise RequestError("Give the IDs as a list of numbers.")
        return ids


class WithdrawForm(IdsForm):
    restore = forms.BooleanField(required=False)


def of_round(role: Role) -> Callable[[View], View]:
    """For a round's view, which is given the round. Viewers read, and editors post."""

    def decorate(view: View) -> View:
        @needs(role)
        @wraps(view)
        def given(request: HttpRequest, project: Project, number: int, **route: Any) -> Any:
            return view(request, rounds.get_round(project, number), **route)

        return require_safe(never_cache(given)) if role == Role.VIEW else require_POST(given)

    return decorate


def fragment(request: HttpRequest, name: str, round_: Round, **context: Any) -> HttpResponse:
    context |= {"project": round_.project, "round": round_}
    return render(request, f"execution/{name}.html", context)


@require_safe
@never_cache
@needs(Role.VIEW)
def panel(request: HttpRequest, project: Project) -> HttpResponse:
    """The round that is asked for, or else the latest."""
    asked = PageForm(request.GET).checked()
    every = list(project.rounds.select_related("run"))
    shown = next((r for r in every if r.number == asked["round"]), every[0] if every else None)
    context = {"rounds": every, "round": shown, "latest": finished_run(project, "")}
    head = render_to_string("execution/head.html", context | {"project": project})
    if shown is None:
        return JsonResponse({"head": head, "round": None})
    show, find = request.GET.get("show", ""), request.GET.get("find", "")
    url = f"{project.get_absolute_url()}rounds/{shown.number}/"
    has_steps = bool(find_steps(project.model_text))
    facts = {
        "number": shown.number,
        "revision": shown.revision,
        "url": url,
        # It changes whenever a test's steps may have.
        "steps": f"{url} {shown.run.number} {project.model_text_revision}" if has_steps else "",
    }
    page = page_of(shown, show, find, asked["page"], asked["test"])
    return JsonResponse({"head": head, "round": facts | page})


@of_round(Role.EDIT)
def record(request: HttpRequest, round_: Round, test_id: int) -> HttpResponse:
    data = request.POST.dict()
    said = {name: data[name] for name in outcomes.FIELDS if name in data}
    seen = {name[5:]: text for name, text in data.items() if name.startswith("seen_")}
    outcome = outcomes.record(round_, test_id, said, seen)
    round_.refresh_from_db(fields=["revision"])
    return JsonResponse({"ids": [outcome.id] if outcome else [], "revision": round_.revision})


@of_round(Role.EDIT)
def withdraw(request: HttpRequest, round_: Round) -> HttpResponse:
    asked = WithdrawForm(request.POST).checked()
    outcomes.withdraw(round_, asked["ids"], restore=asked["restore"])
    return HttpResponse(status=204)


@of_round(Role.EDIT)
def remove(request: HttpRequest, round_: Round) -> HttpResponse:
    rounds.remove_tests(round_, IdsForm(request.POST).checked()["ids"])
    return HttpResponse(status=204)


@of_round(Role.VIEW)
def steps(request: HttpRequest, round_: Round) -> HttpResponse:
    asked = request.GET.getlist("test")[:MOST_STEPPED]
    ids = [int(text) for text in asked if text.isdecimal() and len(text) < 19]
    filled = handing_out.filled_steps(round_, ids)
    return JsonResponse({test_id: list(map(asdict, each)) for test_id, each in filled.items()})


@of_round(Role.VIEW)
def diagnosis(request: HttpRequest, round_: Round) -> HttpResponse:
    found = diagnosis_of(round_)
    findings, follow_ups = found.get("findings", []), found.get("follow_ups", [])
    suspects = [finding for finding in findings if not finding["confirmed"]]
    found |= {
        "causes": [finding for finding in findings if finding["confirmed"]],
        "suspects": suspects[:SUSPECTS_SHOWN],
        "other_suspects": suspects[SUSPECTS_SHOWN:],
        "only_covers": all(each["purpose"] == "cover" for each in follow_ups),
    }
    return fragment(request, "diagnosis", round_, **found)


@of_round(Role.VIEW)
def progress(request: HttpRequest, round_: Round) -> HttpResponse:
    return fragment(request, "progress", round_, **progress_of(round_)._asdict())


@of_round(Role.VIEW)
def plan(request: HttpRequest, round_: Round) -> HttpResponse:
    name = f"{round_.project.name} - {round_.name} - test plan"
    return download(handing_out.workbook_of(round_), FORMATS["xlsx"].media_type, name, "xlsx")


@of_round(Role.VIEW)
def report(request: HttpRequest, round_: Round) -> HttpResponse:
    name = f"{round_.project.name} - {round_.name} - report"
    return download(report_of(round_), FORMATS["html"].media_type, name, "html")
