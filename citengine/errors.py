"""What the engine says about bad input, and where in the user's text it points."""

import difflib
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

_MOST_COMPARED, _NEIGHBOURS, _LONGEST_COMPARED = 200, 10, 200
_LONGEST_MESSAGE = 4_000
# A quotation or a word that nobody would read through. Its two ends are enough to find it by.
_OVERLONG, _KEPT_AT_EACH_END = re.compile(r"(?<!\S)(?:'[^']{300,}+'|\S{300,})"), 40


class Span(NamedTuple):
    """A stretch of text. Lines and columns count from 1, and the end is exclusive.

    In a table, the line is the row and the column is the cell's position.
    """

    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def at(cls, line: int, column: int = 1) -> "Span":
        return cls(line, column, line, column + 1)

    def through(self, last: "Span") -> "Span":
        return Span(self.line, self.column, last.end_line, last.end_column)


class Fix(NamedTuple):
    """One way to end a problem: `text` takes the place of the problem's span."""

    title: str
    text: str


@dataclass(frozen=True)
class Problem:
    """An error, a warning or a note. It prints as ``file:line:column: what is wrong``."""

    message: str
    source: str = ""
    span: Span | None = None
    severity: Literal["error", "warning", "note"] = "error"
    # They are for the text that is being edited, so a stored suite's notes leave them out.
    fixes: tuple[Fix, ...] = field(
        default=(), repr=False, compare=False, metadata={"exclude": True}
    )

    def __post_init__(self) -> None:
        # A message quotes the user's words, which may be of any length.
        message = _OVERLONG.sub(lambda long: _ends(long[0], _KEPT_AT_EACH_END), self.message)
        if len(message) > _LONGEST_MESSAGE:
            message = _ends(message, _LONGEST_MESSAGE // 2 - 1)
        object.__setattr__(self, "message", message)

    def __str__(self) -> str:
        place = [self.source] if self.source else []
        if self.span:
            place += [str(self.span.line), str(self.span.column)]
        label = "" if self.severity == "error" else f"{self.severity}: "
        return f"{':'.join(place)}{': ' if place else ''}{label}{self.message}"


def _ends(text: str, kept: int) -> str:
    return f"{text[:kept]}…{text[-kept:]}"


class CitError(Exception):
    """The base of every error that the engine raises. ``problems`` is never empty."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class ModelError(CitError):
    """The model cannot be read, or no test satisfies its constraints."""


class TableError(CitError):
    """Seeds or a suite cannot be read or written, or a seed was refused."""


class OptionError(CitError):
    """An argument is outside what the function accepts."""


class LimitError(CitError):
    """The input is past one of the limits in `citengine.limits`."""


class CancelledError(CitError):
    """The run was stopped before it had a complete suite."""


def nearest(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` most likely misspells, if any is close."""
    if len(word) > _LONGEST_COMPARED:
        return None
    folded, by_folded = word.casefold(), {name.casefold(): name for name in names}
    matches = difflib.get_close_matches(folded, _candidates(folded, by_folded), n=1)
    return by_folded[matches[0]] if matches else None


def _candidates(word: str, names: Collection[str]) -> Collection[str]:
    """Comparing is slow. Of many names, take those that start or end most like the word."""
    if len(names) <= _MOST_COMPARED:
        return names
    found: set[str] = set()
    for step in (1, -1):
        ordered = sorted(name[::step] for name in names)
        at = bisect_left(ordered, word[::step])
        found.update(name[::step] for name in ordered[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS])
    return found


def did_you_mean(word: str, names: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no name is close."""
    name = nearest(word, names)
    if name and name != word and _as_seen(name) == _as_seen(word):
        return f" Did you mean '{name}'? It only looks the same: copy it from its declaration."
    return f" Did you mean '{name}'?" if name else ""


def _as_seen(text: str) -> list[str]:
    """No-break spaces look like spaces, and an accent looks the same however it is encoded."""
    return unicodedata.normalize("NFKC", text).split()
