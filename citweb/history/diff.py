"""The lines in which two models, or two tables of seeds, differ."""

from typing import Literal, NamedTuple

from citweb.history.hunks import hunks
from citweb.models import Seeds

MOST_LINES = 1_000
_CONTEXT = 2
_LINE_LENGTH = 2_000


class Line(NamedTuple):
    """A "gap" stands for unchanged lines. `number` is in the new text, if the line is there."""

    kind: Literal["same", "removed", "added", "gap"]
    number: int | None = None
    text: str = ""


def lines_of(content: str | Seeds) -> list[str]:
    """A row shows only its filled cells, so that an empty column makes no difference."""
    if isinstance(content, str):
        return content.removesuffix("\n").split("\n") if content else []
    return [" · ".join(filter(str.strip, row)) for row in content["rows"]]


def diff(before: str | Seeds, after: str | Seeds) -> list[Line]:
    old, new = lines_of(before), lines_of(after)

    def shown(kind: Literal["same", "added"], places: range) -> list[Line]:
        return [Line(kind, n + 1, new[n][:_LINE_LENGTH]) for n in places[:MOST_LINES]]

    lines: list[Line] = []
    end = 0
    for hunk in hunks(old, new)[:MOST_LINES]:
        same = range(end, hunk.new.start)
        if lines and len(same) > 2 * _CONTEXT:
            lines += [*shown("same", same[:_CONTEXT]), Line("gap")]
        lines += shown("same", same if lines and len(same) <= 2 * _CONTEXT else same[-_CONTEXT:])
        lines += [Line("removed", None, old[n][:_LINE_LENGTH]) for n in hunk.old[:MOST_LINES]]
        lines += shown("added", hunk.new)
        end = hunk.new.stop
    return lines and lines + shown("same", range(end, len(new))[:_CONTEXT])
