"""Text cut into lines, parts and tokens, each of which knows its place.

Their limits are checked before parsing, so that a refusal comes early.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from citengine import limits
from citengine.errors import Span

# A sign's type is its own text or, for a lark grammar, a name.
_DEEPER = {"LPAR": 1, "(": 1, "RPAR": -1, ")": -1}
_PREFIXES = ("NOT", "!", "MINUS", "-")


@dataclass(slots=True)
class Token:
    """`type` is a terminal of the language's grammar. If `quoted`, `text` lacks its quotes."""

    type: str
    text: str
    span: Span
    quoted: bool = False
    starts_line: bool = False

    @property
    def shown(self) -> str:
        """The text as a message can show it."""
        return self.text if self.text.isprintable() else ascii(self.text)[1:-1]

    def spells(self, keyword: str) -> bool:
        return self.type == "WORD" and not self.quoted and self.text.lower() == keyword


class StatementError(Exception):
    """What is wrong with one statement."""

    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message)
        self.span = span


class TooLargeError(StatementError):
    """The model is past a limit, so reading ends."""


class AlreadyReportedError(Exception):
    """The statement names a parameter whose declaration has an error."""


def unix_lines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def normalised(text: str) -> str:
    """One kind of line end, and no byte-order mark or end-of-file mark."""
    return unix_lines(text).lstrip("\ufeff").rstrip("\x1a")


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
            span = Span(number, column + match.start(), number, column + match.end())
            yield Token(match[0].upper() if kind == "symbol" else kind, match[0], span)


def check_length(tokens: Sequence[Token]) -> None:
    if len(tokens) > limits.TOKENS:
        check_nesting(tokens)
        raise TooLargeError(
            f"From here, the model runs on for more than {limits.TOKENS:,} words and signs. "
            "Split a long constraint into several, and list fewer values.",
            tokens[0].span,
        )


def check_nesting(tokens: Sequence[Token]) -> None:
    """Finds what shows without parsing: open brackets, and runs of negations."""
    if len(tokens) <= limits.NESTING:
        return
    brackets = run = 0
    for index, token in enumerate(tokens):
        brackets += _DEEPER.get(token.type, 0)
        run = run + 1 if token.type in _PREFIXES else 0
        if brackets > limits.NESTING:
            raise too_deep("brackets", token.span)
        # The last '-' may be the sign of a number, and the first may subtract.
        if run > limits.NESTING + 2:
            raise too_deep("operators", tokens[index - run + 1].span)


def too_deep(what: str, span: Span) -> TooLargeError:
    message = f"This constraint nests more than {limits.NESTING:,} {what} deep. Split it up."
    return TooLargeError(message, span)
