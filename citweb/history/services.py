"""Every change to a model or seeds. Each first keeps what it replaces."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404

from citweb.history.edits import keep_edit
from citweb.models import PARTS, Cause, Part, Project, Seeds, Snapshot, Version
from citweb.web.errors import StaleRevisionError


@transaction.atomic
def edit(project: Project, revision: int, part: Part, content: str | Seeds) -> int:
    """Saves what a person made of `revision`, and returns the new revision."""
    project = locked(project, part)
    if project.revision == revision:
        return edit_locked(project, part, content)
    # A save is sent again when its answer was lost. That is no conflict.
    if project.revision == revision + 1 and getattr(project, part) == content:
        return project.revision
    raise StaleRevisionError


def edit_locked(project: Project, part: Part, content: str | Seeds) -> int:
    keep_edit(project, part, content)
    return project.revise(project.revision, **{part: content})


@transaction.atomic
def replace(project: Project, revision: int, cause: Cause, change: str, **changes: Any) -> int:
    """For citweb's own changes. `change` tells the user what was done. Returns the new revision."""
    project = locked(project, *PARTS)
    if project.revision != revision:
        raise StaleRevisionError
    keep(project, cause, change, model_text=project.model_text, seeds=project.seeds)
    return project.revise(revision, **changes)


def keep(project: Project, cause: Cause, change: str, **parts: Any) -> None:
    project.versions.create(
        revision=project.revision, cause=cause, change=change, author=project.visitor_name, **parts
    )


def restore(project: Project, revision: int, past: Snapshot | Version, with_seeds: bool) -> None:
    wanted = PARTS if with_seeds or past.model_text is None else ["model_text"]
    changes = {part: content for part in wanted if (content := getattr(past, part)) is not None}
    what = " and the ".join(PARTS[part] for part in PARTS if part in changes)
    source = f"run {past.run.number}" if isinstance(past, Snapshot) else "an earlier version"
    change = f"The {what} {'were' if 'seeds' in changes else 'was'} restored from {source}."
    replace(project, revision, Cause.RESTORE, change, **changes)


def latest_change(project: Project) -> Version | None:
    """What citweb replaced last, unless the project has been edited since."""
    last = project.versions.defer(*PARTS).filter(revision=project.revision - 1)
    return last.exclude(cause=Cause.EDIT).first()


def last_author(project: Project, part: Part) -> str:
    authors = project.versions.holding(part).values_list("author", flat=True).first()
    return (authors or "").split(", ")[-1]


def after(project: Project, entry: Version, part: Part) -> str | Seeds:
    """What the entry's change made of this part."""
    later = project.versions.holding(part).filter(revision__gt=entry.revision).last()
    content: str | Seeds = getattr(later or project, part)
    return content


def as_at(project: Project, part: Part, revision: int) -> str | Seeds | None:
    """None unless an entry begins at this revision, since saves that belong together share one."""
    entry = project.versions.holding(part).filter(revision=revision).first()
    return getattr(entry, part) if entry else None


def project_at(project: Project, revision: int) -> Project:
    current = Project.objects.filter(id=project.id, revision=revision).first()
    if current is None:
        raise StaleRevisionError
    return current.visited_like(project)


def locked(project: Project, *parts: Part) -> Project:
    """The project as it is now, which nobody else can change until the transaction ends."""
    others = [name for name in (*PARTS, "seeds_model_text") if name not in parts]
    current = Project.objects.select_for_update().defer(*others)
    return get_object_or_404(current, id=project.id).visited_like(project)
