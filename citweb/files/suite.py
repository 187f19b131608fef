"""The suite's file. It gets the latest run's suite, and one from elsewhere becomes a run."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.forms.models import model_to_dict
from django.utils import timezone

from citengine import ModelError
from citweb import workers
from citweb.files import tasks
from citweb.files.disk import NamedFile
from citweb.files.keeper import Keeper, NotYetError, Trouble, remember
from citweb.history.services import locked
from citweb.models import UNFINISHED, AddedTest, KeptFile, Project, Run, RunKind, Snapshot, Status
from citweb.runs.forms import RunForm
from citweb.runs.services import finish, latest_number
from citweb.suites.services import model_text_of, suite_of


class SuiteKeeper(Keeper):
    """Its facts: the last `run` that it has dealt with, and what that run has and the file `lacks`.
    While the file holds that run's suite, it also has the project's `last_id` at the time.

    A suite is read by the model and the seeds that came with it, so it waits for those `others`.
    """

    PART = "suite"

    def __init__(self, project_id: UUID, file: NamedFile, others: Sequence[Keeper]) -> None:
        super().__init__(project_id, file)
        self._others, self._is_behind = others, False
        # While the file is locked, the same text is tried again and again.
        self._text_of = lru_cache(maxsize=1)(self._render)

    def version(self) -> object:
        counters = Project.objects.values_list("revision", "last_test_id")
        revision, last_id = counters.get(id=self.project_id)
        run = Run.objects.filter(project=self.project_id).values_list("number", "status").first()
        return run, last_id, revision if self._is_behind else None

    def look(self) -> None:
        # Or the file would be read again at each look.
        if not (self._is_behind and self._must_wait()):
            super().look()

    def _must_wait(self) -> bool:
        running = Run.objects.filter(project=self.project_id, status__in=UNFINISHED)
        return not all(other.is_current for other in self._others) or running.exists()

    def take_in(self, kept: KeptFile, text: str, choice: str) -> None:
        name, self._is_behind = self.file.name, True
        self.refuse_git_markers(text, "Keep the rows of both sides, and delete git’s markers.")
        number = latest_number(self.project())
        if self._must_wait():
            raise NotYetError
        project = self.project()
        own = project.runs.filter(status=Status.DONE).first()
        last_id, written = project.last_test_id, kept.facts.get("run")
        unwritten = own and own.number != written
        if own and unwritten and self._text_of(own, written, last_id, text) == text:
            return remember(kept, text, run=own.number, last_id=last_id)
        if own and unwritten and choice not in ("file", "project"):
            raise Trouble(
                f"{name} and run {own.number} have different suites.",
                "The file is not written until you choose. The other suite stays in History.",
                {"project": f"Keep run {own.number}’s", "file": "Keep the file’s"},
            )
        # It is tried again at each edit of a model that has errors, which must not flicker.
        if choice or not self.trouble:
            self.show(Trouble(f"Reading the suite in {name}…", "", is_progress=True))
        options = model_to_dict(own or Run(), ["strength", *RunForm.ENGINE_OPTIONS])
        added = AddedTest.objects.filter(round__project=project).values_list("test_id", flat=True)
        given = tasks.Given(project.model_text, project.seeds, last_id, set(added))
        question = partial(tasks.brought, text, given, options)
        try:
            suite, found, lacks, last_id = workers.ask(question, kernels=True)
        except ModelError:
            advice = "It is read once the model has no errors."
            raise Trouble(f"{name} waits for the model.", advice) from None
        with transaction.atomic():
            if latest_number(locked(project)) != number:
                raise NotYetError
            run = _add_run(project, project, suite, found | {"kind": RunKind.FILE, "author": name})
            Project.objects.filter(id=project.id, last_test_id__lt=last_id).update(
                last_test_id=last_id
            )
            facts = {"lacks": lacks} if lacks else {"last_id": self.project().last_test_id}
            remember(kept, text, run=run.number, **facts)
            if own and choice == "project":
                again = options | {"name": f"Run {own.number} again"}
                _add_run(project, own.snapshot, own.snapshot.suite, again)
        return None

    def write_out(self, kept: KeptFile, choice: str) -> None:
        self._is_behind = False
        run = Run.objects.filter(project=self.project_id, status=Status.DONE).first()
        last_id, written = self.project().last_test_id, kept.facts.get("run")
        # A round's added tests take IDs too, which `citengine update` must not give again.
        has_risen = last_id > kept.facts.get("last_id", last_id)
        if run and (choice == "write" or run.number != written or has_risen):
            text = self._text_of(run, written, last_id, kept.text)
            self.write(kept, text, run=run.number, last_id=last_id)
        elif run and choice == "leave":
            remember(kept, kept.text, run=run.number)
        elif run and (lacks := kept.facts.get("lacks")):
            raise Trouble(
                f"{self.file.name} is not up to date.",
                f"Run {run.number} is its suite, updated for this model and these seeds: {lacks}.",
                {"write": "Write it to the file", "leave": "Not now"},
            )

    def _render(self, run: Run, written: int | None, last_id: int, old: str) -> str:
        """`written` is the number of the run that the `old` text was last in step with."""
        before = Run.objects.filter(project=self.project_id, number=written).first()
        over = tasks.Replaced(old, _columns_of(before) if before else ())
        return workers.ask(partial(tasks.as_text, suite_of(run), model_text_of(run), last_id, over))


def _columns_of(run: Run) -> list[str]:
    """Those that came from its model and its seeds."""
    suite = suite_of(run)
    return [*suite.names, *suite.result_cells(), *run.snapshot.seeds["header"]]


def _add_run(
    project: Project, given: Project | Snapshot, suite: dict[str, Any], fields: dict[str, Any]
) -> Run:
    """One that is done at once. `given` has its model and its seeds."""
    run = project.runs.create(
        **fields,
        number=latest_number(project) + 1,
        started=timezone.now(),
    )
    Snapshot.objects.create(run=run, model_text=given.model_text, seeds=given.seeds)
    finish(run.id, Status.DONE, suite=suite)
    return run
