"""Every change that citweb itself makes to a model or seeds. Each first keeps what it replaces."""

from typing import Any

from django.db import transaction

from citweb.models import Cause, Project, Snapshot, Version
from citweb.web.errors import StaleRevisionError


def restore(project: Project, revision: int, past: Snapshot | Version, with_seeds: bool) -> None:
    changes: dict[str, Any] = {"model_text": past.model_text}
    if with_seeds:
        changes["seeds"] = past.seeds
    what = "model and the seeds were" if with_seeds else "model was"
    source = f"run {past.run.number}" if isinstance(past, Snapshot) else "an earlier version"
    replace(project, revision, Cause.RESTORE, f"The {what} restored from {source}.", **changes)


def latest_change(project: Project) -> Version | None:
    """The version that was replaced last, unless the project has been edited since."""
    return (
        project.versions.defer("model_text", "seeds").filter(revision=project.revision - 1).first()
    )


def project_at(project: Project, revision: int) -> Project:
    current = Project.objects.filter(id=project.id, revision=revision).first()
    if current is None:
        raise StaleRevisionError
    return current


@transaction.atomic
def replace(project: Project, revision: int, cause: Cause, change: str, **changes: Any) -> int:
    """`change` tells the user what was done. Returns the new revision."""
    project = project_at(project, revision)
    project.versions.create(
        revision=revision,
        cause=cause,
        change=change,
        model_text=project.model_text,
        seeds=project.seeds,
    )
    return project.revise(revision, **changes)
