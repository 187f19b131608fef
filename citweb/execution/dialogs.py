"""The views that change a round as a whole, most of them after a form.

Each answers with JSON that tells the tab what to say and to show.
"""

import json

from django import forms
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
from citweb.execution.uploads import Account, Upload
from citweb.execution.views import fragment, of_round
from citweb.models import Project, Role, Round, Run, Verdict
from citweb.web.errors import RequestError
from citweb.web.forms import Form

# Of each of an upload's lists.
ROWS_SHOWN = 100


class UploadForm(Form):
    status_column = forms.CharField(required=False, empty_value=None)
    record = forms.BooleanField(required=False)
    replace_all = forms.BooleanField(required=False)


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


@of_round(Role.EDIT)
def upload(request: HttpRequest, round_: Round) -> HttpResponse:
    """It shows what the file would do, until it is told to `record` that."""
    if (file := request.FILES.get("file")) is None:
        raise RequestError("Choose the filled workbook, a CSV file or JUnit XML.")
    asked, data = UploadForm(request.POST).checked(), request.POST
    meanings = dict(zip(data.getlist("word"), data.getlist("meaning"), strict=False))
    words = {word: meaning for word, meaning in meanings.items() if meaning}
    options = {"status_column": asked["status_column"], "words": words}
    brought = Upload(round_, file.read(), file.name or "file", options)
    consents = set(data.get("replace_more", "").split()) | set(data.getlist("replace"))
    if asked["record"]:
        account, ids = brought.record(consents)
        return JsonResponse({"message": _recorded(account), "ids": ids})
    account = brought.account(consents)
    if asked["replace_all"]:
        account = brought.account({dispute.token for dispute in account.disputes})
    shown, more = account.disputes[:ROWS_SHOWN], account.disputes[ROWS_SHOWN:]
    theirs = round_.outcomes.in_bulk([dispute.theirs for dispute in shown if dispute.theirs])
    return fragment(
        request,
        "upload",
        round_,
        upload=brought,
        file=brought.reading.file,
        account=account,
        left_out=_left_out(account),
        statuses=Verdict.values,
        most=f":{ROWS_SHOWN}",
        disputes=[(dispute, theirs.get(dispute.theirs)) for dispute in shown],
        more=len(more),
        replace_more=" ".join(dispute.token for dispute in more if dispute.is_replaced),
        words=list(((dict.fromkeys(account.unread, "")) | words).items())[:ROWS_SHOWN],
        unchecked=listed(brought.unchecked) if brought.reading.checked else "",
    )


def _run(project: Project, number: str) -> Run:
    if run := finished_run(project, number):
        return run
    raise RequestError("Generate a suite first.")


def _added(ids: list[int], remark: str = "") -> HttpResponse:
    if not ids:
        return JsonResponse({"message": f"No test needs adding.{remark}"})
    labels = listed([id_label(test_id) for test_id in ids], 3)
    return JsonResponse({"message": f"Added {labels}.{remark}", "test": ids[0]})


def _left_out(account: Account) -> str:
    counts = {
        "that the round contradicts": sum(not each.is_replaced for each in account.disputes),
        "with an unknown status": account.unread.total(),
        "with other values": len(account.edited),
        "with an unknown ID": len(account.unknown),
    }
    return listed([f"{count:,} {words}" for words, count in counts.items() if count])


def _recorded(account: Account) -> str:
    message, left_out = f"Recorded {counted(account.tests, 'test')}.", _left_out(account)
    return f"{message} Left out: {left_out}." if left_out else message
