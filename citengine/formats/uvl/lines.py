"""UVL text as lines of tokens, each under the line that it is indented below."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from citengine import limits
from citengine.errors import Span
from citengine.formats.syntax.builder import Builder
from citengine.formats.syntax.tokens import StatementError, Token, check_length, too_deep

_TOKEN = re.compile(
    r"""(?P<BREAK>\n)
      | //[^\n]*+ | /\*.*?\*/
      | (?P<NUMBER>[0-9]*+\.[0-9]++|[0-9]++(?!\w))
      | (?P<WORD>[^\W\d][\w\#§%?\\';]*+)
      | (?P<NAME>"[^"\n]*+")
      | (?P<STRING>'[^'\n]*+')
      | (?P<symbol><=>|=>|[=!<>]=|\.\.|/\*|\w++|[^\s"'])
      | (?P<UNCLOSED>["'][^\n]*+)""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(eq=False, repr=False)
class Line:
    """It goes on past a line break while a bracket is open."""

    tokens: list[Token]
    indent: str
    below: list["Line"] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return self.tokens[0].span.through(self.tokens[-1].span)


def indented_lines(builder: Builder) -> list[Line]:
    """The outermost lines. A mistake here would change what all the rest means, so it raises."""
    outermost: list[Line] = []
    above: list[Line] = []
    for tokens in _lines(builder.text):
        first = tokens[0].span
        text = builder.lines[first.line - 1]
        line = Line(tokens, text[: len(text) - len(text.lstrip())])
        while above and not _is_deeper(line, above[-1]):
            above.pop()
        beside = above[-1].below if above else outermost
        if beside and beside[-1].indent != line.indent:
            raise StatementError(
                "This line is not indented like any above it. Use the same tabs or spaces as "
                f"line {beside[-1].span.line}.",
                first,
            )
        beside.append(line)
        above.append(line)
    return outermost


def _is_deeper(line: Line, other: Line) -> bool:
    return line.indent != other.indent and line.indent.startswith(other.indent)


def _lines(text: str) -> Iterator[list[Token]]:
    tokens: list[Token] = []
    opened: list[Token] = []
    number, start = 1, 0
    for match in _TOKEN.finditer(text):
        kind, word = match.lastgroup, match[0]
        if kind in (None, "BREAK"):
            if "\n" in word:
                number, start = number + word.count("\n"), match.start() + word.rfind("\n") + 1
                if tokens and not opened:
                    yield tokens
                    tokens = []
            continue
        span = Span(number, match.start() - start + 1, number, match.end() - start + 1)
        if word == "/*":
            raise StatementError("This comment has no '*/' to end it.", span)
        if kind == "UNCLOSED":
            raise StatementError(f"This {word[0]} is not closed on its line.", span)
        tokens.append(Token(word if kind == "symbol" else str(kind), word, span))
        if word in ("(", "[", "{"):
            opened.append(tokens[-1])
        elif word in (")", "]", "}") and opened:
            opened.pop()
        if len(opened) > limits.NESTING:
            raise too_deep("brackets", span)
        check_length(tokens)
    if opened:
        raise StatementError(f"This '{opened[0].text}' is never closed.", opened[0].span)
    if tokens:
        yield tokens
