"""Every change of a run's status. Each is a conditional update, so only one side wins a race."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from citengine import Problem
from citengine.processes import megabytes
from citweb import limits, workers
from citweb.models import SHRINK_SECONDS, UNFINISHED, Project, Run, RunKind, Seeds, Snapshot, Status
from citweb.runs.answers import Answers
from citweb.seeds.services import follow_renames
from citweb.web import notifications
from citweb.web.errors import RequestError, StaleRevisionError
from citweb.web.problems import dump_problem
from citweb.workers.jobs import unstored_failure

logger = logging.getLogger(__name__)

# For verifying and storing a suite that was stopped at the time limit.
KEEPING_SECONDS = 60
# A run's other fields say what was asked for.
_OWN_FIELDS = {
    *("id", "project", "number", "status", "stop_requested", "heartbeats", "progress"),
    *("problems", "tests", "created", "started", "finished"),
}


class BusyError(RequestError):
    """The project has a run."""


class QueueFullError(RequestError):
    """Too many runs wait for a worker."""


def start(
    project: Project, revision: int, options: dict[str, Any], answers: Answers
) -> tuple[Run, int]:
    """Has the seeds follow any renames, and queues a run. It comes with its revision."""
    check_idle(project)
    revision = follow_renames(project, revision, answers.renames, options.get("parent"))
    run = generate(project, revision, options | answers.fields())
    if answers.asked_about_renames:
        # The seeds have now been held against this model, so a no is not asked for again.
        unchanged = Project.objects.filter(id=project.id, revision=revision)
        unchanged.update(seeds_model_text=F("model_text"))
    return run, revision


def carrying(parent: Run, kind: RunKind, options: dict[str, Any]) -> dict[str, Any]:
    """The options of a run that updates a suite or raises its strength."""
    strength = parent.strength + (kind == RunKind.RAISE)
    if kind == RunKind.RAISE and strength > limits.STRENGTH:
        raise RequestError(f"The highest strength is {limits.STRENGTH}.")
    options = parent.plan | options | {"kind": kind, "parent": parent, "strength": strength}
    # To repair old tests is what was asked for, so a conflict is no reason to stop.
    if options["on_conflict"] == "error":
        options["on_conflict"] = "repair"
    return options


@transaction.atomic
def generate(project: Project, revision: int, options: dict[str, Any]) -> Run:
    """Queues a run on the project as it stood at `revision`, which must be the latest.

    `options` are fields of the run. With a `kind` and a `parent`, it carries that suite over.
    """
    options = options | {"author": project.visitor_name}
    project = Project.objects.select_for_update().get(id=project.id)
    if project.revision != revision:
        raise StaleRevisionError
    return _queue(project, project.model_text, project.seeds, options)


@transaction.atomic
def shrink_further(parent: Run) -> Run:
    project = Project.objects.select_for_update().only("id").get(id=parent.project_id)
    options = {
        "kind": RunKind.SHRINK,
        "parent": parent,
        "author": parent.project.visitor_name,
        "strength": parent.strength,
        "on_conflict": parent.on_conflict,
        "dont_care": parent.dont_care,
        **parent.plan,
        "time_limit": SHRINK_SECONDS,
        # The same random seed could retrace the search that has just failed.
        "random_seed": (parent.random_seed + 1) % limits.RANDOM_SEEDS,
    }
    return _queue(project, parent.snapshot.model_text, parent.snapshot.seeds, options)


@transaction.atomic
def retry(run: Run) -> Run:
    """Queues the same work again, so that an update still keeps its tests and their IDs."""
    project = Project.objects.select_for_update().only("id").get(id=run.project_id)
    names = {field.name for field in Run._meta.fields} - _OWN_FIELDS
    options = {name: getattr(run, name) for name in names} | {"author": run.project.visitor_name}
    return _queue(project, run.snapshot.model_text, run.snapshot.seeds, options)


def check_idle(project: Project) -> None:
    if run := project.runs.filter(status__in=UNFINISHED).first():
        busy = "This project already has a run. Wait for it, or cancel it."
        raise BusyError(unstored_failure(run.id) or busy)
    if Run.objects.filter(status=Status.QUEUED).count() >= limits.QUEUED_RUNS:
        raise QueueFullError(
            f"The queue is full: its limit is {limits.QUEUED_RUNS:,} runs. Try again shortly."
        )


def latest_number(project: Project) -> int:
    return project.runs.values_list("number", flat=True).first() or 0


def _queue(project: Project, model_text: str, seeds: Seeds, options: dict[str, Any]) -> Run:
    check_idle(project)
    run = Run.objects.create(project=project, number=latest_number(project) + 1, **options)
    Snapshot.objects.create(run=run, model_text=model_text, seeds=seeds)
    transaction.on_commit(partial(workers.current().submit, run))
    transaction.on_commit(partial(notifications.notify, run.group))
    return run


def claim(run_id: UUID) -> Run | None:
    """The run, unless it was cancelled or another worker has it."""
    run = Run.objects.filter(id=run_id)
    claimed = run.filter(status=Status.QUEUED).update(status=Status.RUNNING, started=timezone.now())
    return run.select_related("snapshot").first() if claimed else None


def stop_and_keep(run: Run) -> None:
    if run.has_suite_to_keep:
        Run.objects.filter(id=run.id).update(stop_requested=True)
        notifications.notify(run.group)


def cancel(run: Run) -> None:
    """Its worker notices, and is killed unless it stops by itself."""
    finish(run.id, Status.CANCELLED)


@transaction.atomic
def finish(
    run_id: UUID,
    status: Status,
    *,
    problems: Iterable[Problem] = (),
    suite: dict[str, Any] | None = None,
) -> bool:
    """Ends a run, and says whether it was still unfinished."""
    run = Run.objects.filter(id=run_id)
    if not run.filter(status__in=UNFINISHED).update(
        status=status,
        finished=timezone.now(),
        problems=[dump_problem(problem) for problem in problems],
        tests=len(suite["rows"]) if suite else None,
    ):
        return False
    project_id = run.get().project_id
    if suite:
        Snapshot.objects.filter(run=run_id).update(suite=suite)
        last_id = max(suite["ids"])
        Project.objects.filter(id=project_id, last_test_id__lt=last_id).update(last_test_id=last_id)
    transaction.on_commit(partial(notifications.notify, notifications.project_group(project_id)))
    logger.info("Run %s of project %s: %s.", run_id, project_id, status)
    return True


def abandon(run_id: UUID, failure: str = "") -> None:
    """For a run whose process is gone."""
    if failure:
        finish(run_id, Status.FAILED, problems=[Problem(failure)])
    else:
        finish(run_id, Status.INTERRUPTED)


def enforce_limits(run: Run, seconds: float, pid: int) -> None:
    if megabytes(pid) * 10**6 > limits.RUN_MEMORY_BYTES:
        limit = f"memory limit of {limits.RUN_MEMORY_BYTES / 10**6:,g} MB"
    elif seconds <= limits.RUN_SECONDS:
        return
    elif seconds < limits.RUN_SECONDS + KEEPING_SECONDS and (
        run.has_suite_to_keep or run.progress.get("phase") == "verifying"
    ):
        stop_and_keep(run)
        return
    else:
        limit = f"time limit of {limits.RUN_SECONDS:,} s"
    abandon(run.id, f"The run passed the {limit}. Try a lower strength, or fewer values.")
