"""The changes that citweb itself makes to the seeds."""

from functools import partial

from citengine.wording import counted, listed
from citweb import workers
from citweb.history.services import project_at, replace
from citweb.models import Cause, Project, Run, Seeds, Status
from citweb.seeds.following import renamed_seeds, suite_as_seeds
from citweb.suites.services import model_text_of, suite_of


def use_as_seeds(project: Project, revision: int, run: Run) -> None:
    project = project_at(project, revision)
    seeds, _ = with_renames(project)
    seeds, others = workers.ask(
        partial(suite_as_seeds, suite_of(run), model_text_of(run), project.model_text, seeds)
    )
    change = f"The seeds are now the {counted(run.tests or 0, 'test')} of run {run.number}"
    if others:
        change += f", and below them your {counted(others, 'other seed')}"
    replace(project, revision, Cause.SUITE_AS_SEEDS, change + ".", seeds=seeds)


def follow_renames(project: Project, revision: int) -> int:
    """Gives the seeds the model's new names, and returns the revision that has them."""
    seeds, renames = with_renames(project_at(project, revision))
    if not renames:
        return revision
    change = f"The seeds follow the model's new names: {listed(renames)}."
    return replace(project, revision, Cause.RENAME, change, seeds=seeds)


def with_renames(project: Project) -> tuple[Seeds, list[str]]:
    """The seeds under the model's new names, and each name that changed."""
    suites = project.runs.filter(status=Status.DONE)
    texts = [project.seeds_model_text, *suites.values_list("snapshot__model_text", flat=True)[:1]]
    earlier = [text for text in dict.fromkeys(texts) if text != project.model_text]
    if not earlier or not project.seeds["rows"]:
        return project.seeds, []
    return workers.ask(partial(renamed_seeds, project.seeds, earlier, project.model_text))
