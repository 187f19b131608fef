"""A model's text with its tokens, and the splices that change it without disturbing its layout."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citengine.errors import Span
from citengine.formats.syntax.tokens import Token

Tokens = Sequence[Token]

_LINE_END = re.compile(r"\r\n?|\n")
_COMMENTS_TO_LINE_END = re.compile(
    r"(?:[ \t]*+/\*(?s:.*?)\*/)*+[ \t]*+(?://[^\r\n]*+)?(?=[\r\n]|\Z)"
)
_INDENT = re.compile(r"[ \t]*+")
# One character for a token, so that a pattern can say what a run of tokens looks like.
_SHAPES = {
    **{"WORD": "w", "MINUS": "-", "TILDE": "~", "NOT": "!", "_OR": "|", "_AND": "&", "_IN": "i"},
    **{"EQUALITY": "=", "ORDERING": "<", "IMPLICATION": ">", "PLUS": "+", "FACTOR": "+"},
    **{"LPAR": "(", "RPAR": ")", "LBRACE": "{", "_RBRACE": "}", "_LBRACKET": "[", "_RBRACKET": "]"},
    **{"_DOTS": ".", "_COMMA": ",", "_COLON": ":", "_SEMICOLON": ";", "_HASH": "#"},
    **{"BOOLEAN": "B", "_STEP": "S", "_STRENGTH": "@", "ABSTRACT": "A", "WHEN": "W"},
    **{"IF": "I", "_THEN": "T", "_ELSE": "E", "CHAIN": "C", "_OTHERWISE": "O"},
}


def shape(tokens: Tokens) -> str:
    return "".join([_SHAPES.get(token.type, "?") for token in tokens])


def literals(tokens: Tokens) -> list[Tokens]:
    """Each word, with its minus sign."""
    return [tokens[slice(*found.span())] for found in re.finditer("-?w", shape(tokens))]


def said(literal: Tokens) -> str:
    return "".join(token.text for token in literal)


class Splice(NamedTuple):
    """`text` takes the place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        ends = list(_LINE_END.finditer(text))
        self.newline = ends[0][0] if ends else "\n"
        self._line_starts = [0, *(end.end() for end in ends)]

    def offsets(self, span: Span) -> tuple[int, int]:
        start = self._line_starts[span.line - 1] + span.column - 1
        return start, self._line_starts[span.end_line - 1] + span.end_column - 1

    def span(self, start: int, end: int) -> Span:
        first, last = (bisect_right(self._line_starts, offset) for offset in (start, end))
        starts = self._line_starts
        return Span(first, start - starts[first - 1] + 1, last, end - starts[last - 1] + 1)

    def extent(self, tokens: Tokens) -> tuple[int, int]:
        return self.offsets(tokens[0].span.through(tokens[-1].span))

    def written(self, tokens: Tokens) -> str:
        return self.text[slice(*self.extent(tokens))] if tokens else ""

    def has_comment(self, tokens: Tokens) -> bool:
        """Between its first token and its last."""
        if "/" not in (text := self.written(tokens)):
            return False
        return text.count("/") > sum(token.text.count("/") for token in tokens)

    def replaced(self, tokens: Tokens, text: str) -> Splice:
        return Splice(*self.extent(tokens), text)

    def before(self, tokens: Tokens, text: str) -> Splice:
        start = self.extent(tokens)[0]
        return Splice(start, start, text)

    def after(self, tokens: Tokens, text: str) -> Splice:
        end = self.extent(tokens)[1]
        return Splice(end, end, text)

    def indent(self, tokens: Tokens) -> str | None:
        """None if something else is before them on their line."""
        before = self.text[self._line_starts[tokens[0].span.line - 1] : self.extent(tokens)[0]]
        return before if _INDENT.fullmatch(before) else None

    def below(self, tokens: Tokens, lines: Sequence[str]) -> Splice:
        """New lines after these tokens, and after the comment that ends their line."""
        text = "".join(f"\n{line}" for line in lines)
        if (end := self._line_end(tokens)) is None:
            return self.after(tokens, f"{text}\n")
        return Splice(end, end, text)

    def removed(self, tokens: Tokens) -> Splice:
        """If they have their lines to themselves, those go, with the comment that ends them."""
        start = self.extent(tokens)[0]
        indent, line_end = self.indent(tokens), self._line_end(tokens)
        if indent is None or line_end is None:
            return self.cut(tokens)
        start -= len(indent)
        return Splice(
            start - (2 if self.text.endswith("\r\n", 0, start) else bool(start)), line_end, ""
        )

    def cut(self, tokens: Tokens) -> Splice:
        """With the spaces that part them from the rest of their line."""
        start, end = self.extent(tokens)
        if self.indent(tokens) is None and not self.text[end : end + 1].strip():
            while self.text[start - 1] in " \t":
                start -= 1
        elif spaces := _INDENT.match(self.text, end):
            end = spaces.end()
        return Splice(start, end, "")

    def without(self, whole: Tokens, item: Tokens) -> Iterator[Splice]:
        """Takes an item, and one comma, out of a list in braces."""
        first = next(at for at, token in enumerate(whole) if token is item[0])
        last = first + len(item)
        if whole[last].type == "_COMMA":
            yield self.removed(whole[first : last + 1])
            return
        if whole[first - 1].type == "_COMMA":
            yield self.replaced(whole[first - 1 : first], "")
        yield self.removed(item)

    def swapped(self, a: Tokens, b: Tokens, keywords: tuple[int, int] = (0, 0)) -> list[Splice]:
        """Two statements change places with their comments. Their first `keywords` tokens stay."""
        pair = (a, b)
        own_lines = all(self.indent(t) is not None and self._line_end(t) is not None for t in pair)
        blocks = [self._block(tokens) if own_lines else self.extent(tokens) for tokens in pair]
        # Where each statement starts, and where its keywords end.
        heads = [
            (self.extent(tokens)[0], self.extent(tokens[count:])[0])
            for tokens, count in zip(pair, keywords, strict=True)
        ]
        splices = []
        for own, other in ((0, 1), (1, 0)):
            (start, end), (head, rest) = blocks[other], heads[other]
            text = self.text[start:head] + self.text[slice(*heads[own])] + self.text[rest:end]
            splices.append(Splice(*blocks[own], text))
        return splices

    def _line_end(self, tokens: Tokens) -> int | None:
        """None if more than comments follow them on their line."""
        rest = _COMMENTS_TO_LINE_END.match(self.text, self.extent(tokens)[1])
        return rest.end() if rest else None

    def _block(self, tokens: Tokens) -> tuple[int, int]:
        """Their whole lines, and the lines of comment just above them."""
        starts, line = self._line_starts, tokens[0].span.line - 1
        while line and (above := self.text[starts[line - 1] : starts[line]]).lstrip()[:2] == "//":
            if "*/" in above:
                break
            line -= 1
        return starts[line], self._line_end(tokens) or 0
