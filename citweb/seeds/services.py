"""The changes that citweb itself makes to the seeds.

`told` are the guesses that the user has called renames. `run` has a suite that is being taken on.
"""

from collections.abc import Sequence
from functools import partial

from citengine import Rename
from citengine.wording import counted, listed
from citweb import workers
from citweb.history.services import project_at, replace
from citweb.models import Cause, Project, Run, Seeds, Status
from citweb.seeds.following import guessed_renames, renamed_seeds, suite_as_seeds
from citweb.suites.services import model_text_of, suite_of


def use_as_seeds(project: Project, revision: int, run: Run, told: Sequence[Rename] = ()) -> None:
    project = project_at(project, revision)
    seeds, _ = with_renames(project, told, run)
    texts = model_text_of(run), project.model_text
    question = partial(suite_as_seeds, suite_of(run), *texts, seeds, told=told)
    seeds, others, caveat = workers.ask(question)
    change = f"The seeds are now the {counted(run.tests or 0, 'test')} of run {run.number}"
    if others:
        change += f", and below them your {counted(others, 'other seed')}"
    replace(project, revision, Cause.SUITE_AS_SEEDS, f"{change}. {caveat}".strip(), seeds=seeds)


def follow_renames(project: Project, revision: int, told: Sequence[Rename], run: Run | None) -> int:
    """Gives the seeds the model's new names, and returns the revision that has them."""
    seeds, renames = with_renames(project_at(project, revision), told, run)
    if not renames:
        return revision
    change = f"The seeds follow the model's new names: {listed(renames)}."
    return replace(project, revision, Cause.RENAME, change, seeds=seeds)


def with_renames(
    project: Project, told: Sequence[Rename] = (), run: Run | None = None
) -> tuple[Seeds, list[str]]:
    """The seeds under the model's new names, and each name that changed."""
    if not (earlier := _earlier_texts(project, run)):
        return project.seeds, []
    return workers.ask(partial(renamed_seeds, project.seeds, earlier, project.model_text, told))


def doubtful_renames(project: Project, told: Sequence[Rename], run: Run | None) -> list[Rename]:
    """The guesses that bear on the seeds or on the run's suite, those `told` included."""
    earlier, own = _earlier_texts(project, run), model_text_of(run) if run else project.model_text
    if not earlier and own == project.model_text:
        return []
    question = partial(guessed_renames, project.seeds, earlier, own, project.model_text, told)
    return workers.ask(question)


def _earlier_texts(project: Project, run: Run | None) -> list[str]:
    """The other models whose names the seeds may still have."""
    if not project.seeds["rows"]:
        return []
    runs = filter(None, (project.runs.filter(status=Status.DONE).first(), run))
    texts = dict.fromkeys([project.seeds_model_text, *map(model_text_of, runs)])
    return [text for text in texts if text != project.model_text]
