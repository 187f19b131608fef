"""The lines in which two model texts differ."""

from difflib import SequenceMatcher
from itertools import islice
from typing import Literal, NamedTuple

MOST_LINES = 1_000
_CONTEXT = 2
_LINE_LENGTH = 2_000
# Matching can take time in proportion to this. Past it, the changed stretch is shown whole.
_MOST_PAIRS = 4_000_000


class Line(NamedTuple):
    """A "gap" stands for unchanged lines. `number` is in the new text, if the line is there."""

    kind: Literal["same", "removed", "added", "gap"]
    number: int | None = None
    text: str = ""


def diff(old_text: str, new_text: str) -> list[Line]:
    old, new = (text.removesuffix("\n").split("\n") for text in (old_text, new_text))
    start = _common(old, new)
    end = _common(old[start:][::-1], new[start:][::-1])
    start, end = max(start - _CONTEXT, 0), max(end - _CONTEXT, 0)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    groups = (
        SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT)
        if len(old) * len(new) <= _MOST_PAIRS
        else [[("replace", 0, len(old), 0, len(new))]]
    )
    lines: list[Line] = []
    for group in groups:
        lines.append(Line("gap"))
        for tag, old_from, old_to, new_from, new_to in group:
            if tag != "equal":
                removed = islice(old[old_from:old_to], MOST_LINES)
                lines += [Line("removed", None, text[:_LINE_LENGTH]) for text in removed]
            lines += [
                Line("same" if tag == "equal" else "added", start + n + 1, new[n][:_LINE_LENGTH])
                for n in range(new_from, min(new_to, new_from + MOST_LINES))
            ]
    return lines[1:]


def _common(old: list[str], new: list[str]) -> int:
    differing = (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))
