"""Before an action: what the user must be asked, and what an update will do. It stores nothing."""

import json
from functools import partial
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from citengine import ModelError
from citweb import workers
from citweb.access import get_run, needs
from citweb.history.services import project_at
from citweb.models import Project, Role, Run, RunKind, Status
from citweb.runs import services
from citweb.runs.answers import Answers
from citweb.runs.forms import RunForm
from citweb.runs.updating import Unseeded, Update
from citweb.seeds.services import doubtful_renames, with_renames
from citweb.suites.services import model_text_of, suite_of
from citweb.web.errors import StaleRevisionError
from citweb.web.forms import revision_in

# Past this many deleted seeds, one question stands for them all.
MOST_QUESTIONS = 30


class Question(NamedTuple):
    """`yes` is the value of its field for a yes."""

    about: object
    yes: str
    is_yes: bool


@require_POST
@needs(Role.EDIT)
def generate(request: HttpRequest, project: Project) -> HttpResponse:
    return _about_renames(request, project, None, "Generate")


@require_POST
@needs(Role.EDIT)
def use_as_seeds(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    run = get_run(project, number, status=Status.DONE)
    return _about_renames(request, project, run, "Use as seeds")


@require_POST
@needs(Role.EDIT)
def carry_over(request: HttpRequest, project: Project, number: int, kind: RunKind) -> HttpResponse:
    parent = get_run(project, number, status=Status.DONE)
    action = "Update" if kind == RunKind.UPDATE else "Raise the strength"
    context = {"parent": parent, "action": action}
    try:
        found = _outcome(request, project, parent, kind)
    except (ModelError, StaleRevisionError) as error:
        if not _is_open(request):
            raise
        # A colleague is typing. Their next edit renews the preview, and the answers wait for it.
        answers = [
            (n, request.POST[n]) for n in request.POST if n.startswith(("rename-", "remove-"))
        ]
        found = {"is_waiting": True, "answers": answers, "has_error": isinstance(error, ModelError)}
    return (
        render(request, "runs/preview.html", context | found) if found else HttpResponse(status=204)
    )


def _is_open(request: HttpRequest) -> bool:
    """Once the user is looking at a preview, only they may close it or go ahead."""
    return "is_open" in request.POST


def _outcome(request: HttpRequest, project: Project, parent: Run, kind: RunKind) -> dict[str, Any]:
    """Nothing, if there is nothing to show."""
    latest = services.latest_number(project)
    services.check_idle(project)
    options = services.carrying(parent, kind, RunForm(request.POST).options())
    project, answers = (
        project_at(project, revision_in(request.POST)),
        Answers.posted(request.POST, project),
    )
    if (
        kind == RunKind.RAISE
        and not _is_open(request)
        and parent.snapshot.model_text == project.model_text
        and parent.snapshot.seeds == project.seeds
    ):
        return {}
    seeds, _ = with_renames(project, answers.renames, parent)
    update = Update(
        project.id, suite_of(parent), model_text_of(parent), project.model_text, seeds, answers
    )
    removals = _removals(workers.ask(update.unseeded), answers)
    # The questions may have changed since they were answered, and the run gets only what they show.
    shown = tuple(test_id for each in removals if each.is_yes for test_id in json.loads(each.yes))
    update = update._replace(answers=answers._replace(removals=shown))
    context: dict[str, Any] = {
        "newer": project.runs.filter(status=Status.DONE, number__gt=parent.number).first(),
        "renames": _renames(project, parent, answers),
        "removals": removals,
        "latest": latest,
        "is_timed": options["time_limit"] is not None,
    }
    # A time limit only shrinks what is added, and a preview cannot wait for it.
    chosen = {name: options[name] for name in RunForm.ENGINE_OPTIONS} | {"time_limit": None}
    question = partial(update.preview, options["strength"], chosen)
    try:
        context["tests"], context["account"] = workers.ask(
            question, project.topic("preview"), kernels=True
        )
    except workers.NoAnswerError as error:
        context["unanswered"] = str(error)
    return context


def _about_renames(
    request: HttpRequest, project: Project, run: Run | None, action: str
) -> HttpResponse:
    project = project_at(project, revision_in(request.POST))
    renames = _renames(project, run, Answers.posted(request.POST, project))
    if renames or _is_open(request):
        return render(request, "runs/preview.html", {"action": action, "renames": renames})
    return HttpResponse(status=204)


def _renames(project: Project, run: Run | None, answers: Answers) -> list[Question]:
    known = set(project.known_renames)
    doubtful = [e for e in doubtful_renames(project, answers.renames, run) if e not in known]
    return [Question(each, json.dumps(each), each in answers.renames) for each in doubtful]


def _removals(unseeded: list[Unseeded], answers: Answers) -> list[Question]:
    chosen = set(answers.removals)
    groups = [unseeded] if unseeded[MOST_QUESTIONS:] else [[test] for test in unseeded]
    return [
        Question(
            tests, json.dumps([t.test_id for t in tests]), {t.test_id for t in tests} <= chosen
        )
        for tests in groups
    ]
