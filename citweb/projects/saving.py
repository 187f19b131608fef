"""Saves a tab's edits, merged with what others saved meanwhile, and tells a tab what is new."""

from typing import Any, Literal

from django.db import transaction

from citweb import limits
from citweb.history.services import edit_locked, keep, last_author, locked
from citweb.models import PARTS, Cause, Part, Project, Seeds
from citweb.projects.merging.lines import Conflict, Merge, merge_text
from citweb.projects.merging.seeds import merge_seeds
from citweb.web.errors import RequestError
from citweb.web.text import storable

Side = Literal["mine", "theirs"]
SHOWN_CONFLICTS = SHOWN_LINES = 20


@transaction.atomic
def save(
    project: Project,
    part: Part,
    content: str | Seeds,
    seen: int,
    base: str | Seeds | None = None,
    winner: Side | None = None,
) -> dict[str, Any]:
    """`content` was made from `base`, which is this part as it stood at the revision `seen`.

    The base is asked for only if the part has changed since. With conflicts, nothing is stored
    until there is a `winner`. `merged` says that what is stored is not just `content`.
    """
    project = locked(project, part)
    stored, since = getattr(project, part), project.revision
    if project.revision_of(part) <= seen:
        merge: Merge[Any] = Merge(content, content, [])
    elif base is None:
        return {"needs_base": True}
    else:
        merge = _MERGERS[part](base, content, stored)
    rival = last_author(project, part) if merge.conflicts else ""
    if merge.conflicts and winner is None:
        shown = [_shortened(conflict) for conflict in merge.conflicts[:SHOWN_CONFLICTS]]
        return {"conflicts": shown, "count": len(merge.conflicts), "author": rival}
    if merge.with_theirs != stored:
        project.revision = edit_locked(project, part, merge.with_theirs)
    if merge.conflicts:
        project.revision = _settle(project, part, merge, winner == "mine", rival)
    result = merge.with_mine if winner == "mine" else merge.with_theirs
    return {"since": since, "revision": project.revision, "merged": result != content}


_MERGERS: dict[Part, Any] = {"model_text": merge_text, "seeds": merge_seeds}


def _settle(project: Project, part: Part, merge: Merge[Any], mine_wins: bool, rival: str) -> int:
    """The side that loses goes into the history."""
    own = project.visitor_name
    kept, lost = (own, rival) if mine_wins else (rival, own)
    sides = f"{kept}’s side was kept, and not {lost}’s"
    if own == rival or not rival:
        sides = f"the {'later' if mine_wins else 'earlier'} edit was kept"
    change = f"Two edits of the {PARTS[part]} conflicted: {sides}."
    if not mine_wins:
        keep(project, Cause.SET_ASIDE, change, **{part: merge.with_mine})
        return project.revise(project.revision)
    keep(project, Cause.OVERRULED, change, **{part: merge.with_theirs})
    return project.revise(project.revision, **{part: merge.with_mine})


def _shortened(conflict: Conflict) -> dict[str, Any]:
    def some(lines: list[str]) -> list[str]:
        more = len(lines) - SHOWN_LINES
        return lines[:SHOWN_LINES] + ([f"… and {more:,} more"] if more > 0 else [])

    return {"place": conflict.place, "mine": some(conflict.mine), "theirs": some(conflict.theirs)}


def changes(project: Project, seen: dict[Part, int]) -> dict[str, Any]:
    """Each part that has changed since the revision at which it was `seen`."""
    changed = [part for part in seen if project.revision_of(part) > seen[part]]
    revision = project.revision
    if changed:
        # They may be newer than the revision. The tab is then told, and asks again.
        project.refresh_from_db(fields=changed)
    parts = {
        part: {"content": getattr(project, part), "author": last_author(project, part)}
        for part in changed
    }
    return {"revision": revision, "parts": parts}


def rename(project: Project, name: str) -> None:
    project.name = " ".join(storable(name).split())
    if not 0 < len(project.name) <= limits.NAME_LENGTH:
        raise RequestError(f"A name needs from 1 to {limits.NAME_LENGTH} characters.")
    Project.objects.filter(id=project.id).update(name=project.name)
    project.notify()
