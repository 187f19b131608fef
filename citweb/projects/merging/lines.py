"""A three-way merge of lists."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from citweb.history.hunks import hunks

Line = TypeVar("Line", bound=Hashable)
Content = TypeVar("Content")


class Conflict(NamedTuple):
    """What each side made of the same lines, as a person reads it. `place` says where."""

    place: str
    mine: list[str]
    theirs: list[str]


@dataclass
class Merge(Generic[Content]):
    """Each result has every change that is in no conflict, so they differ only in those."""

    with_mine: Content
    with_theirs: Content
    with_both: Content
    conflicts: list[Conflict]


@dataclass
class _Change(Generic[Line]):
    start: int
    stop: int
    lines: list[Line]
    is_mine: bool


def merge_text(base: str, mine: str, theirs: str) -> Merge[str]:
    merged = merge_lines(base.split("\n"), mine.split("\n"), theirs.split("\n"), "Line", str)
    results = merged.with_mine, merged.with_theirs, merged.with_both
    with_mine, with_theirs, with_both = map("\n".join, results)
    return Merge(with_mine, with_theirs, with_both, merged.conflicts)


def merge_lines(
    base: Sequence[Line],
    mine: Sequence[Line],
    theirs: Sequence[Line],
    noun: str,
    show: Callable[[Line], str],
) -> Merge[list[Line]]:
    """A line is blank if `show` makes it so."""
    merged = Merge[list[Line]]([], [], [], [])
    results = merged.with_mine, merged.with_theirs, merged.with_both
    my_changes = list(_changes(base, mine, True, show))
    their_changes = list(_changes(base, theirs, False, show))
    _follow_moves(base, my_changes, their_changes, show)
    _follow_moves(base, their_changes, my_changes, show)
    changes = [c for c in my_changes + their_changes if c.lines or c.start < c.stop]
    done = 0
    for start, stop, group in _overlapping(changes):
        own = _applied(base, start, stop, [change for change in group if change.is_mine])
        other = _applied(base, start, stop, [change for change in group if not change.is_mine])
        for result in results:
            result += base[done:start]
        if len(group) == 1:
            own = other = group[0].lines
        elif start == stop:
            own = other = _both_insertions(other, own)
        elif own != other:
            place = f"{noun} {len(merged.with_mine) + 1:,}"
            merged.conflicts.append(Conflict(place, [*map(show, own)], [*map(show, other)]))
        merged.with_mine += own
        merged.with_theirs += other
        merged.with_both += own if own == other else other + own
        done = stop
    for result in results:
        result += base[done:]
    return merged


def _changes(
    base: Sequence[Line], side: Sequence[Line], is_mine: bool, show: Callable[[Line], str]
) -> Iterator[_Change[Line]]:
    """Each as small as can be told, so that few overlap."""
    for old, new in hunks(base, side):
        pieces = [(old, new)]
        if len(old) == len(new):
            pieces = [(old[n : n + 1], new[n : n + 1]) for n in range(len(old))]
        for was, now in pieces:
            lines = [side[n] for n in now]
            if lines == [base[n] for n in was]:
                continue
            if lines and any(show(base[n]).strip() for n in was):
                yield _Change(was.start, was.stop, lines, is_mine)
                continue
            # To write on a blank line is to insert: two people who do so have no conflict.
            if lines:
                yield _Change(was.start, was.start, lines, is_mine)
            yield from (_Change(n, n + 1, [], is_mine) for n in was)


def _follow_moves(
    base: Sequence[Line],
    own: list[_Change[Line]],
    other: list[_Change[Line]],
    show: Callable[[Line], str],
) -> None:
    """A line that this side moved must not double, or come back, if the other side touched it.

    It takes the other side's change along, if that is to it alone, and otherwise stays put.
    """
    shared = {(change.start, change.stop, *change.lines) for change in other}
    alone = [change for change in own if (change.start, change.stop, *change.lines) not in shared]
    rivals = {place: change for change in other for place in range(change.start, change.stop)}
    inserted = {line for change in alone for line in change.lines if show(line).strip()}
    counts = Counter(base)
    successors: dict[Line, list[Line]] = {}
    for removal in own:
        rival = rivals.get(removal.start) if removal.stop == removal.start + 1 else None
        if rival and not removal.lines and (line := base[removal.start]) in inserted:
            if counts[line] > 1:
                continue
            successors[line] = []
            if rival.stop - rival.start == len(rival.lines) == 1:
                successors[line], rival.lines = rival.lines, []
            removal.stop = removal.start
    for change in alone:
        change.lines = [new for line in change.lines for new in successors.get(line, [line])]


def _overlapping(changes: list[_Change[Line]]) -> list[tuple[int, int, list[_Change[Line]]]]:
    """Groups of changes to the same lines, or of insertions at one place, with their extent."""
    groups: list[tuple[int, int, list[_Change[Line]]]] = []
    for change in sorted(changes, key=lambda change: (change.start, change.stop)):
        start, stop, group = groups[-1] if groups else (-1, -1, [])
        if change.start < stop or start == stop == change.stop:
            group.append(change)
            groups[-1] = start, max(stop, change.stop), group
        else:
            groups.append((change.start, change.stop, [change]))
    return groups


def _applied(
    base: Sequence[Line], start: int, stop: int, changes: list[_Change[Line]]
) -> list[Line]:
    lines: list[Line] = []
    for change in changes:
        lines += [*base[start : change.start], *change.lines]
        start = change.stop
    return [*lines, *base[start:stop]]


def _both_insertions(first: list[Line], second: list[Line]) -> list[Line]:
    """One may hold the other, as when both began with a blank line."""
    shorter, longer = sorted((first, second), key=len)
    rest = iter(longer)
    return longer if all(line in rest for line in shorter) else first + second
