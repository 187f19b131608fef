"""Commas are optional, so `{ Single, Junior suite }` has three values, which is seldom meant."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from citengine.errors import Fix, Problem, Span
from citengine.formats.syntax.tokens import Token
from citengine.wording import counted


class _Phrase(NamedTuple):
    """Values with only spaces between them."""

    values: list[str]
    span: Span


def spaced_values(tokens: Sequence[Token], lines: Sequence[str], source: str) -> Problem | None:
    """One warning for a declaration that separates some values by commas, and some by spaces."""
    if all(token.type != "_COMMA" for token in tokens):
        return None
    if not (phrases := list(_phrases(tokens, lines))):
        return None
    first, more = phrases[0], len(phrases) - 1

    def rewritten(write: Callable[[_Phrase], str]) -> str:
        gaps = (_text(lines, a.span[2:], b.span[:2]) + write(b) for a, b in pairwise(phrases))
        return write(first) + "".join(gaps)

    def quoted(phrase: _Phrase) -> str:
        return f'"{" ".join(_text(lines, phrase.span[:2], phrase.span[2:]).split())}"'

    others = f" This list has {counted(more, 'other')} like it." if more else ""
    message = (
        f"'{quoted(first)[1:-1]}' is read as {len(first.values)} values, because a space "
        f"separates values as a comma does. If it is one value, write {quoted(first)}.{others}"
    )
    fixes = (
        Fix("Add quotes", rewritten(quoted)),
        Fix("Add commas", rewritten(lambda phrase: ", ".join(phrase.values))),
    )
    return Problem(message, source, first.span.through(phrases[-1].span), "warning", fixes)


def _phrases(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[_Phrase]:
    """A quote, a line break, a comment or a mark shows where a value was meant to end."""

    def line_if_bare(token: Token) -> int:
        return token.span.line if token.type in ("WORD", "MINUS") and not token.quoted else 0

    for line, group in groupby(tokens, line_if_bare):
        if not line or len(run := list(group)) == 1:
            continue
        values = "".join(token.text + " " * (token.type == "WORD") for token in run).split(" ")[:-1]
        span = run[0].span.through(run[-1].span)
        is_whole = run[-1].type == "WORD" and "/*" not in _text(lines, span[:2], span[2:])
        if len(values) > 1 and is_whole:
            yield _Phrase(values, span)


def _text(lines: Sequence[str], start: tuple[int, int], end: tuple[int, int]) -> str:
    (line, column), (end_line, end_column) = start, end
    if line == end_line:
        return lines[line - 1][column - 1 : end_column - 1]
    first, *middle, last = lines[line - 1 : end_line]
    return "\n".join([first[column - 1 :], *middle, last[: end_column - 1]])
