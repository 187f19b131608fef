"""Saves edits, merged with what others saved meanwhile, and tells a tab what is new."""

from typing import Any, Literal, NamedTuple

from django.db import transaction

from citweb.history.services import edit_locked, keep, last_author, locked
from citweb.models import PARTS, Cause, Part, Project, Seeds
from citweb.projects.merging.lines import Conflict, Merge, merge_text
from citweb.projects.merging.seeds import merge_seeds
from citweb.web.text import tidy_name

Side = Literal["mine", "theirs", "both"]
SHOWN_CONFLICTS = SHOWN_LINES = 20
RECEIPTS = 50


class Edit(NamedTuple):
    """`content` was made from `base`, which is this part as it stood at the revision `seen`.

    With conflicts, nothing is stored without a `winner`.
    """

    part: Part
    content: str | Seeds
    seen: int
    base: str | Seeds | None
    winner: Side | None


@transaction.atomic
def store(project: Project, sent: Edit) -> dict[str, Any]:
    """Asks for the base only if the part has changed since. In the answer, `merged` says that what
    is stored is not just what was sent, and `since` is the revision before.
    """
    return _store(locked(project, sent.part), sent)


@transaction.atomic
def save(project: Project, sent: Edit, number: int) -> dict[str, Any]:
    """The same for a tab, whose saves have rising numbers."""
    sender = f"{project.visitor_id} {project.visitor_tab} {sent.part}"
    project = locked(project, sent.part)
    # A save is sent again when its answer was lost, and must not be merged a second time.
    for receipt in project.receipts:
        if receipt["sender"] == sender and receipt["number"] >= number:
            return dict(receipt["answer"])
    answer = _store(project, sent)
    if "revision" in answer:
        others = [receipt for receipt in project.receipts if receipt["sender"] != sender]
        own = {"sender": sender, "number": number, "answer": answer}
        Project.objects.filter(id=project.id).update(receipts=[own, *others][:RECEIPTS])
    return answer


def _store(project: Project, sent: Edit) -> dict[str, Any]:
    part, content, seen, base, winner = sent
    stored, since = getattr(project, part), project.revision
    if _is_current(project, part, seen):
        merge: Merge[Any] = Merge(content, content, content, [])
    elif base is None:
        return {"needs_base": True}
    else:
        merge = _MERGERS[part](base, content, stored)
    rival = last_author(project, part) if merge.conflicts else ""
    if merge.conflicts and winner is None:
        shown = [_shortened(conflict) for conflict in merge.conflicts[:SHOWN_CONFLICTS]]
        return {"conflicts": shown, "count": len(merge.conflicts), "author": rival}
    result = merge.with_both if winner == "both" else merge.with_theirs
    if result != stored:
        project.revision = edit_locked(project, part, result)
    if merge.conflicts and winner != "both":
        project.revision = _settle(project, part, merge, winner == "mine", rival)
        result = merge.with_mine if winner == "mine" else result
    return {"since": since, "revision": project.revision, "merged": result != content}


_MERGERS: dict[Part, Any] = {"model_text": merge_text, "seeds": merge_seeds}


def _is_current(project: Project, part: Part, seen: int) -> bool:
    # A tab is ahead of the project after a backup was restored.
    return project.revision_of(part) <= seen <= project.revision


def _settle(project: Project, part: Part, merge: Merge[Any], mine_wins: bool, rival: str) -> int:
    """The side that loses goes into the history."""
    own = project.visitor_name
    kept, lost = (own, rival) if mine_wins else (rival, own)
    sides = f"{kept}’s side was kept, and not {lost}’s"
    if own == rival:
        sides = f"the {'later' if mine_wins else 'earlier'} edit was kept"
    elif not (own and rival):
        sides = f"{own or rival}’s side was {'kept' if kept else 'not kept'}"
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
    changed = [part for part in seen if not _is_current(project, part, seen[part])]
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
    project.name = tidy_name(name)
    Project.objects.filter(id=project.id).update(name=project.name)
    project.notify()
