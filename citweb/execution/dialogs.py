"""The views that change a round as a whole, most of them after a form.

Each answers with JSON that tells the tab what to say and to show.
"""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citengine.suites import id_label
from citengine.wording import counted, listed
from citweb.access import finished_run, needs
from citweb.execution import blocked, rounds
from citweb.execution.diagnosis import add_follow_ups
from citweb.execution.moving import Move
from citweb.execution.views import fragment, of_round
from citweb.models import Project, Role, Round, Run
from citweb.web.errors import RequestError


@require_safe
@never_cache
@needs(Role.VIEW)
def start_form(request: HttpRequest, project: Project) -> HttpResponse:
    run, name = _run(project, request.GET.get("run", "")), f"Round {rounds.next_number(project)}"
    return render(request, "execution/start.html", {"project": project, "run": run, "name": name})


@require_POST
@needs(Role.EDIT)
def start(request: HttpRequest, project: Project) -> HttpResponse:
    run = _run(project, request.POST.get("run", ""))
    return JsonResponse({"round": rounds.start(project, run, request.POST.get("name", "")).number})


@of_round(Role.VIEW)
def form(request: HttpRequest, round_: Round, name: str) -> HttpResponse:
    return fragment(request, name, round_)


@of_round(Role.EDIT)
def rename(request: HttpRequest, round_: Round) -> HttpResponse:
    rounds.rename(round_, request.POST.get("name", ""))
    return JsonResponse({})


@of_round(Role.EDIT)
def delete(request: HttpRequest, round_: Round) -> HttpResponse:
    rounds.delete(round_)
    return JsonResponse({"round": ""})


@of_round(Role.VIEW)
def move_form(request: HttpRequest, round_: Round) -> HttpResponse:
    planned = Move(round_, run := _run(round_.project, ""))
    effect, rewordings = planned.effect(), planned.rewordings()
    phrases = {name: listed(labels) for name, labels in effect._asdict().items()}
    return fragment(
        request, "move", round_, run=run, effect=effect, rewordings=rewordings, **phrases
    )


@of_round(Role.EDIT)
def move(request: HttpRequest, round_: Round) -> HttpResponse:
    run = _run(round_.project, request.POST.get("run", ""))
    Move(round_, run, request.POST.getlist("reworded")).perform()
    return JsonResponse({"message": f"This round now has the suite of run {run.number}."})


@of_round(Role.EDIT)
def follow_up(request: HttpRequest, round_: Round) -> HttpResponse:
    return _added(add_follow_ups(round_))


@of_round(Role.VIEW)
def replace_form(request: HttpRequest, round_: Round) -> HttpResponse:
    offers = [(each, json.dumps(each[:2])) for each in blocked.candidates(round_)]
    return fragment(request, "replace", round_, offers=offers)


@of_round(Role.EDIT)
def replace(request: HttpRequest, round_: Round) -> HttpResponse:
    try:
        pairs = map(json.loads, request.POST.getlist("unavailable"))
        unavailable = [(str(name), str(text)) for name, text in pairs]
    except (ValueError, TypeError, RecursionError) as error:
        raise RequestError("The values could not be read. Reload the page.") from error
    ids, deferred = blocked.replace_blocked(round_, unavailable)
    return _added(ids, f" Deferred: {counted(deferred, 'combination')}." if deferred else "")


def _run(project: Project, number: str) -> Run:
    if run := finished_run(project, number):
        return run
    raise RequestError("Generate a suite first.")


def _added(ids: list[int], remark: str = "") -> HttpResponse:
    if not ids:
        return JsonResponse({"message": f"No test needs adding.{remark}"})
    labels = listed([id_label(test_id) for test_id in ids], 3)
    return JsonResponse({"message": f"Added {labels}.{remark}", "test": ids[0], "added": ids})
