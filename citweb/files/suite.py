"""The suite's file. It gets the latest run's suite, and one from elsewhere becomes a run."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.forms.models import model_to_dict
from django.utils import timezone

from citweb import workers
from citweb.files import tasks
from citweb.files.disk import NamedFile
from citweb.files.keeper import SAFE, Keeper, NotYetError, Trouble, remember
from citweb.history.services import locked
from citweb.models import UNFINISHED, KeptFile, Project, Run, RunKind, Snapshot, Status
from citweb.runs.forms import RunForm
from citweb.runs.services import finish, latest_number
from citweb.suites.services import model_text_of, suite_of


class SuiteKeeper(Keeper):
    """Its facts: the last `run` that it has dealt with, and what that run has and the file `lacks`.

    A suite is read by the model and the seeds that came with it, so it waits for those `others`.
    """

    PART = "suite"

    def __init__(self, project_id: UUID, file: NamedFile, others: Sequence[Keeper]) -> None:
        super().__init__(project_id, file)
        self._others, self._is_behind = others, False
        # While the file is locked, the same text is tried again and again.
        self._text_of = lru_cache(maxsize=1)(self._render)

    def version(self) -> object:
        revision = Project.objects.values_list("revision", flat=True).get(id=self.project_id)
        run = Run.objects.filter(project=self.project_id).values_list("number", "status").first()
        return run, revision if self._is_behind else None

    def look(self) -> None:
        # Or the file would be read again at each look.
        if not (self._is_behind and self._must_wait()):
            super().look()

    def _must_wait(self) -> bool:
        running = Run.objects.filter(project=self.project_id, status__in=UNFINISHED)
        return not all(other.is_current for other in self._others) or running.exists()

    def take_in(self, kept: KeptFile, text: str, choice: str) -> None:
        name, self._is_behind = self.file.name, True
        self.refuse_git_markers(text, f"Settle it in your editor, or take one side. {SAFE}")
        number = latest_number(self.project())
        if self._must_wait():
            raise NotYetError
        project = self.project()
        own = project.runs.filter(status=Status.DONE).first()
        unwritten = own and own.number != kept.facts.get("run")
        if own and unwritten and self._text_of(own, text) == text:
            return remember(kept, text, run=own.number)
        if own and unwritten and choice not in ("file", "project"):
            raise Trouble(
                f"{name} and run {own.number} have different suites.",
                "The file is not written until you choose. The other suite stays in History.",
                {"project": f"Keep run {own.number}’s", "file": "Keep the file’s"},
            )
        # It is tried again at each edit of a model that has errors, which must not flicker.
        if choice or not self.trouble:
            self.show(Trouble(f"Reading the suite in {name}…", "", is_progress=True))
        last_id = project.last_test_id
        options = model_to_dict(own or Run(), ["strength", *RunForm.ENGINE_OPTIONS])
        question = partial(tasks.brought, text, project.model_text, project.seeds, last_id, options)
        suite, found, lacks, last_id = workers.ask(question, kernels=True)
        with transaction.atomic():
            if latest_number(locked(project)) != number:
                raise NotYetError
            run = _add_run(project, project, suite, found | {"kind": RunKind.FILE, "author": name})
            Project.objects.filter(id=project.id, last_test_id__lt=last_id).update(
                last_test_id=last_id
            )
            remember(kept, text, run=run.number, lacks=lacks)
            if own and choice == "project":
                again = options | {"name": f"Run {own.number} again"}
                _add_run(project, own.snapshot, own.snapshot.suite, again)
        return None

    def write_out(self, kept: KeptFile, choice: str) -> None:
        self._is_behind = False
        run = Run.objects.filter(project=self.project_id, status=Status.DONE).first()
        if run and (choice == "write" or run.number != kept.facts.get("run")):
            self.write(kept, self._text_of(run, kept.text), run=run.number)
        elif run and choice == "leave":
            remember(kept, kept.text, run=run.number)
        elif run and (lacks := kept.facts.get("lacks")):
            raise Trouble(
                f"{self.file.name} is not up to date.",
                f"Run {run.number} is its suite, updated for this model and these seeds: {lacks}.",
                {"write": "Write it to the file", "leave": "Not now"},
            )

    def _render(self, run: Run, old: str) -> str:
        last_id = Project.objects.values_list("last_test_id", flat=True).get(id=self.project_id)
        return workers.ask(partial(tasks.as_text, suite_of(run), model_text_of(run), last_id, old))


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
