"""Where two lists of lines differ. A row of seeds is a line too."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Hunk(NamedTuple):
    """The old lines at these positions gave way to the new lines at those."""

    old: range
    new: range


def hunks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Hunk]:
    """This is patience diff. difflib's time is quadratic, and a table may have 100,000 rows."""
    whole = _trimmed(old, new, range(len(old)), range(len(new)))
    found, old_from, new_from = [], whole.old.start, whole.new.start
    for old_to, new_to in [*_anchors(old, new, whole), (whole.old.stop, whole.new.stop)]:
        hunk = _trimmed(old, new, range(old_from, old_to), range(new_from, new_to))
        if hunk.old or hunk.new:
            found.append(hunk)
        old_from, new_from = old_to + 1, new_to + 1
    return found


def common_ends(old: Sequence[Hashable], new: Sequence[Hashable]) -> tuple[int, int]:
    """How many items the two share at their start and, of the rest, at their end."""
    most = min(len(old), len(new))
    start = next((n for n in range(most) if old[n] != new[n]), most)
    end = next((n for n in range(most - start) if old[-1 - n] != new[-1 - n]), most - start)
    return start, end


def _trimmed(old: Sequence[Hashable], new: Sequence[Hashable], a: range, b: range) -> Hunk:
    start, end = common_ends(old[a.start : a.stop], new[b.start : b.stop])
    return Hunk(range(a.start + start, a.stop - end), range(b.start + start, b.stop - end))


def _anchors(
    old: Sequence[Hashable], new: Sequence[Hashable], within: Hunk
) -> list[tuple[int, int]]:
    """The places of the most lines that occur once on each side, and in the same order."""
    in_old, in_new = _unique(old, within.old), _unique(new, within.new)
    before: dict[int, int] = {}
    # For each length, the lowest place in `new` at which a rising chain of that length ends.
    ends: list[int] = []
    for place in (in_new[line] for line in in_old if line in in_new):
        length = bisect_left(ends, place)
        before[place] = ends[length - 1] if length else -1
        ends[length : length + 1] = [place]
    chain, place = [], ends[-1] if ends else -1
    while place >= 0:
        chain.append((in_old[new[place]], place))
        place = before[place]
    return chain[::-1]


def _unique(lines: Sequence[Hashable], places: range) -> dict[Hashable, int]:
    counts = Counter(lines[place] for place in places)
    return {lines[place]: place for place in places if counts[lines[place]] == 1}
