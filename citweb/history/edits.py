"""Keeps what people's own edits replace. Saves that belong together share an entry."""

from collections import Counter
from datetime import timedelta
from itertools import accumulate

from django.utils import timezone

from citweb import limits
from citweb.history.diff import lines_of
from citweb.history.hunks import common_ends
from citweb.history.summary import summary
from citweb.models import Cause, Part, Project, Seeds, Version

LONGEST_PAUSE = timedelta(minutes=2)
LONGEST_ENTRY = timedelta(minutes=10)
# People who type at once would otherwise take turns at making entries.
AT_ONCE = timedelta(seconds=5)
# Retyping this much of a line is part of writing it.
RETYPED_CHARACTERS = 20
# However large they are.
FEWEST_ENTRIES = 3


def keep_edit(project: Project, part: Part, content: str | Seeds) -> None:
    """For a project that is locked, and whose part is about to become `content`."""
    current, author = getattr(project, part), project.visitor_name
    entry = project.versions.holding(part).first()
    if entry and _goes_on(project, entry, part) and not _destroys(entry, part, current, content):
        authors = [name for name in entry.author.split(", ") if name != author]
        entry.author, entry.created = ", ".join([*authors, author]), timezone.now()
        entry.change = summary(getattr(entry, part), content)
        if entry.change:
            entry.save(update_fields=["author", "created", "change"])
        else:
            entry.delete()
    elif change := summary(current, content):
        project.versions.create(
            revision=project.revision,
            cause=Cause.EDIT,
            change=change,
            author=author,
            size=len(str(current)),
            **{part: current},
        )
        _forget_oldest(project)


def _goes_on(project: Project, entry: Version, part: Part) -> bool:
    now, author = timezone.now(), project.visitor_name
    if (
        entry.cause != Cause.EDIT
        # Without accounts, only a file's edits have an author.
        or bool(author) != bool(entry.author)
        or now - entry.created > LONGEST_PAUSE
        or now - entry.began > LONGEST_ENTRY
        or project.runs.filter(created__gt=entry.began).exists()
    ):
        return False
    own = project.versions.holding(part).filter(cause=Cause.EDIT, author=author)
    return author in entry.author.split(", ") or own.filter(created__gt=now - AT_ONCE).exists()


def _destroys(entry: Version, part: Part, current: str | Seeds, content: str | Seeds) -> bool:
    """Whether the save takes away something that was written since the entry began."""
    kept, old, new = (
        Counter(filter(None, map(str.strip, lines_of(each))))
        for each in (getattr(entry, part), current, content)
    )
    removed = old - new
    if not removed - kept:
        return False
    (line, *others) = removed
    dropped = (len(line) - sum(common_ends(line, added)) for added in new - old)
    is_retyped = not others and any(count <= RETYPED_CHARACTERS for count in dropped)
    return not is_retyped


def _forget_oldest(project: Project) -> None:
    edits = project.versions.filter(cause=Cause.EDIT)
    revisions, sizes = zip(*edits.values_list("revision", "size"), strict=True)
    fitting = sum(total <= limits.HISTORY_CHARACTERS for total in accumulate(sizes))
    count = min(max(fitting, FEWEST_ENTRIES), limits.HISTORY_EDITS)
    if revisions[count:]:
        edits.filter(revision__lte=revisions[count]).delete()
