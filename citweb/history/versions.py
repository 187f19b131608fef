"""Every change that citweb itself makes to a model or seeds. Each first keeps what it replaces."""

from functools import partial
from typing import Any

from django.db import transaction

from citengine.languages import LANGUAGES
from citengine.wording import counted, listed
from citweb import workers
from citweb.conversion import converted
from citweb.models import Cause, Project, Run, Snapshot, Status, Version
from citweb.refusals import StaleRevisionError
from citweb.runs.evolving import renamed_seeds, suite_as_seeds
from citweb.runs.results import model_text_of, suite_of
from citweb.seeds import Seeds


def restore(project: Project, revision: int, past: Snapshot | Version, with_seeds: bool) -> None:
    changes: dict[str, Any] = {"model_text": past.model_text}
    if with_seeds:
        changes["seeds"] = past.seeds
    what = "model and the seeds were" if with_seeds else "model was"
    source = f"run {past.run.number}" if isinstance(past, Snapshot) else "an earlier version"
    _replace(project, revision, Cause.RESTORE, f"The {what} restored from {source}.", **changes)


def use_as_seeds(project: Project, revision: int, run: Run) -> None:
    project = _at(project, revision)
    seeds, _ = _with_renames(project)
    seeds, others = workers.current().ask(
        partial(suite_as_seeds, suite_of(run), model_text_of(run), project.model_text, seeds)
    )
    change = f"The seeds are now the {counted(run.tests or 0, 'test')} of run {run.number}"
    if others:
        change += f", and below them your {counted(others, 'other seed')}"
    _replace(project, revision, Cause.SUITE_AS_SEEDS, change + ".", seeds=seeds)


def seed_with_reviewed(project: Project, revision: int, seeds: Seeds) -> int:
    change = "The reviewed tests are now among the seeds."
    return _replace(project, revision, Cause.SUITE_AS_SEEDS, change, seeds=seeds)


def convert(project: Project, revision: int, language: str) -> None:
    project = _at(project, revision)
    own, _ = _with_renames(project)
    text, seeds = workers.current().ask(partial(converted, language, project.model_text, own))
    change = f"The model is now written in {LANGUAGES[language].title}."
    if len(seeds["rows"]) > len(own["rows"]):
        change += " The tests that it held are now among the seeds."
    _replace(project, revision, Cause.CONVERT, change, model_text=text, seeds=seeds)


def follow_renames(project: Project, revision: int) -> int:
    """Gives the seeds the model's new names, and returns the revision that has them."""
    seeds, renames = _with_renames(_at(project, revision))
    if not renames:
        return revision
    change = f"The seeds follow the model's new names: {listed(renames)}."
    return _replace(project, revision, Cause.RENAME, change, seeds=seeds)


def latest_change(project: Project) -> Version | None:
    """The version that was replaced last, unless the project has been edited since."""
    return (
        project.versions.defer("model_text", "seeds").filter(revision=project.revision - 1).first()
    )


def _with_renames(project: Project) -> tuple[Seeds, list[str]]:
    suites = project.runs.filter(status=Status.DONE)
    texts = [project.seeds_model_text, *suites.values_list("snapshot__model_text", flat=True)[:1]]
    earlier = [text for text in dict.fromkeys(texts) if text != project.model_text]
    if not earlier or not project.seeds["rows"]:
        return project.seeds, []
    return workers.current().ask(partial(renamed_seeds, project.seeds, earlier, project.model_text))


def _at(project: Project, revision: int) -> Project:
    current = Project.objects.filter(id=project.id, revision=revision).first()
    if current is None:
        raise StaleRevisionError
    return current


@transaction.atomic
def _replace(project: Project, revision: int, cause: Cause, change: str, **changes: Any) -> int:
    project = _at(project, revision)
    project.versions.create(
        revision=revision,
        cause=cause,
        change=change,
        model_text=project.model_text,
        seeds=project.seeds,
    )
    return project.revise(revision, **changes)
