"""Text cut into lines, parts and tokens, each of which knows its place."""

import re
from collections.abc import Iterator

from citengine.errors import Span
from citengine.formats.ctwedge.tokens import Token


def normalised(text: str) -> str:
    """One kind of line end, and no byte-order mark or end-of-file mark."""
    return re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def lines_of(text: str, comment: str) -> Iterator[Token]:
    """The lines that are neither blank nor comments, without the spaces around them."""
    for number, text_line in enumerate(text.split("\n"), 1):
        line = part(Token("TEXT", text_line, Span.at(number)))
        if line.text and not line.text.startswith(comment):
            yield line


def part(whole: Token, start: int = 0, end: int | None = None) -> Token:
    """A slice of text from one line, without the spaces around it."""
    raw = whole.text[start:end]
    text = raw.strip()
    line, column = whole.span.line, whole.span.column + start + (raw.find(text) if text else 0)
    return Token("TEXT", text, Span(line, column, line, column + max(len(text), 1)))


def split(whole: Token, separator: str) -> Iterator[Token]:
    start = 0
    while (end := whole.text.find(separator, start)) >= 0:
        yield part(whole, start, end)
        start = end + 1
    yield part(whole, start)


def scan(line: Token, pattern: re.Pattern[str]) -> Iterator[Token]:
    """A token for each match. Its type is the name of the group, or a `symbol` in upper case."""
    number, column = line.span[:2]
    for match in pattern.finditer(line.text):
        if kind := match.lastgroup:
            text, span = (
                match[0],
                Span(number, column + match.start(), number, column + match.end()),
            )
            yield Token(text.upper() if kind == "symbol" else kind, text, span)
