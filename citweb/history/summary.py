"""An edit, told in one line."""

import re

from django.utils.text import Truncator

from citengine.wording import counted
from citweb.history.diff import lines_of
from citweb.history.hunks import Hunk, common_ends, hunks
from citweb.models import Seeds

_QUOTED_CHARACTERS = 48
# Changes in more places than this are only counted.
_MOST_TOLD = 3
_WORDS_AND_SIGNS = re.compile(r"[^\s,{}]+|.")


def summary(before: str | Seeds, after: str | Seeds) -> str:
    """Empty if nothing changed but empty rows and columns."""
    if isinstance(before, str) or isinstance(after, str):
        return _of_lines(lines_of(before), lines_of(after), "line") or (
            "Changed the spacing" if before != after else ""
        )
    return _of_lines(lines_of(before), lines_of(after), "row") or _of_columns(before, after)


def _of_lines(old: list[str], new: list[str], noun: str) -> str:
    return _of_hunks(old, new, hunks([*map(str.strip, old)], [*map(str.strip, new)]), noun)


def _of_hunks(old: list[str], new: list[str], found: list[Hunk], noun: str) -> str:
    removed = [old[n] for hunk in found for n in hunk.old if old[n].strip()]
    places = [n for hunk in found for n in hunk.new if new[n].strip()]
    added = [new[n] for n in places]
    if not removed:
        return f"Added {_some(added, noun)}" if added else ""
    if not added:
        is_all = len(removed) > 1 and not any(map(str.strip, new))
        return f"Deleted {'all ' * is_all}{_some(removed, noun)}"
    if sorted(removed) == sorted(added):
        return f"Moved {_some(added, noun)}"
    if 1 < len(found) <= _MOST_TOLD:
        return ". ".join(filter(None, (_of_hunks(old, new, [hunk], noun) for hunk in found)))
    if len(removed) != len(added):
        return f"Replaced {counted(len(removed), noun)} with {_some(added, noun)}"
    more = f", and changed {counted(len(added) - 1, f'more {noun}')}" if added[1:] else ""
    return f"{_of_words(removed[0], added[0])} in {noun} {places[0] + 1:,}{more}"


def _of_words(old_line: str, new_line: str) -> str:
    old, new = _WORDS_AND_SIGNS.findall(old_line), _WORDS_AND_SIGNS.findall(new_line)
    start, end = common_ends(old, new)
    was, now = ("".join(words[start : len(words) - end]).strip(" ,·") for words in (old, new))
    if was and now:
        return f"Changed {_quoted(was)} to {_quoted(now)}"
    if was or now:
        return f"Added {_quoted(now)}" if now else f"Deleted {_quoted(was)}"
    return "Changed the spacing"


def _of_columns(before: Seeds, after: Seeds) -> str:
    old, new = _filled_columns(before), _filled_columns(after)
    if old == new:
        return ""
    renamed = [(a, b) for a, b in zip(old, new, strict=False) if a not in new and b not in old]
    if not renamed:
        return "Moved cells to other columns"
    return f"Renamed the column {_quoted(renamed[0][0])} to {_quoted(renamed[0][1])}"


def _filled_columns(seeds: Seeds) -> dict[str, list[str]]:
    rows = [row for row in seeds["rows"] if any(map(str.strip, row))]
    columns = {name: [row[at] for row in rows] for at, name in enumerate(seeds["header"])}
    return {name: cells for name, cells in columns.items() if any(map(str.strip, cells))}


def _some(lines: list[str], noun: str) -> str:
    first = _quoted(lines[0])
    return f"{counted(len(lines), noun)}, from {first}" if lines[1:] else first


def _quoted(text: str) -> str:
    return f"“{Truncator(' '.join(text.split())).chars(_QUOTED_CHARACTERS)}”"
