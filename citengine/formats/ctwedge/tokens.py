"""Text to tokens, and how a name or a value must be typed to make one."""

import re
from collections.abc import Iterator

from citengine import limits
from citengine.errors import Span
from citengine.formats.syntax.literals import truth
from citengine.formats.syntax.tokens import Token
from citengine.model import Value, label

# A CLAUSE is a whole constraint such as `# !a || b #`, which the reader takes without the parser.
OPENS_CONSTRAINT = ("_HASH", "CLAUSE")


_TERMINALS = {
    spelling: terminal
    for terminal, spellings in {
        "IMPLICATION": "<=> <-> => ->",
        "EQUALITY": "== != =",
        "ORDERING": "<= >= < >",
        "_OR": "|| |",
        "_AND": "&& &",
        "NOT": "!",
        "PLUS": "+",
        "MINUS": "-",
        "FACTOR": "* / %",
        "LPAR": "(",
        "RPAR": ")",
        "LBRACE": "{",
        "_RBRACE": "}",
        "_LBRACKET": "[",
        "_RBRACKET": "]",
        "_DOTS": "..",
        "_HASH": "#",
        "_COLON": ":",
        "_SEMICOLON": ";",
        "_COMMA": ",",
        "TILDE": "~",
        "_STRENGTH": "@",
    }.items()
    for spelling in spellings.split()
}

# Every non-ASCII character counts as a letter: \w alone misses the vowel signs of many scripts.
_LETTER = r"(?:\w|[^\x00-\x7f\s“”„‘’\ufeff\u200b])"
_TOKEN = re.compile(
    rf"""^[ \t]*+(?P<CLAUSE>\#[ ]*+!?\w++(?:[ ]*+\|\|[ ]*+!?\w++)++[ ]*+\#)(?=[ \t]*+$)
      | (?:[^\S\n]|[\ufeff\u200b])*+(?:
        (?P<WORD>[0-9]++\.[0-9]++(?!{_LETTER})|{_LETTER}++)
      | (?P<comment>\n++|//[^\n]*|/\*.*?\*/)
      | (?P<UNCLOSED>/\*.*)
      | (?P<symbol>{"|".join(map(re.escape, _TERMINALS))})
      | (?P<quoted>"[^"\n]*"|'[^'\n]*'|[“„][^“”„\n]*[”“]|‘[^‘’\n]*’)
      | (?P<STRAY>.)
      | \Z)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


END = Token("$END", "", Span.at(1), starts_line=True)
_KEYWORDS = frozenset(["model", "parameters", "constraints", "boolean", "step", "and", "or", "not"])
_QUOTES = (('"', '"', '"'), ("'", "'", "'"), ("“", "”", "“”„"), ("‘", "’", "‘’"))


def expand(clause: Token) -> list[Token]:
    return list(_parts_of(clause.text, clause.span))


def _parts_of(clause: str, span: Span, starts_line: bool = False) -> Iterator[Token]:
    yield Token("_HASH", "#", Span.at(span.line, span.column), False, starts_line)
    yield from tokenize(clause[1:], span.line, span.column + 1)


def tokenize(text: str, line: int = 1, column: int = 1) -> Iterator[Token]:
    before_line, starts_line = -column, column == 1
    for match in _TOKEN.finditer(text):
        if not (kind := match.lastgroup):
            continue
        start, end = match.span(kind)
        found = text[start:end]
        if kind == "comment":
            if breaks := found.count("\n"):
                line, before_line, starts_line = line + breaks, start + found.rfind("\n"), True
            continue
        if kind == "UNCLOSED":
            found, end = "/*", start + 2
        span = Span(line, start - before_line, line, end - before_line)
        if kind == "quoted":
            yield Token("WORD", found[1:-1], span, True, starts_line)
        elif kind == "CLAUSE" and len(found) > limits.TOKENS:
            # It may be past the limit, so its parts must be counted.
            yield from _parts_of(found, span, starts_line)
        else:
            yield Token(
                _TERMINALS[found] if kind == "symbol" else kind, found, span, False, starts_line
            )
        starts_line = False


def typed(text: str) -> str:
    """The text as it is, or in quotes. It must be `writable`."""
    token = next(tokenize(text), None)
    is_word = token and token.type == "WORD" and token.text == text
    if is_word and "." not in text and text.lower() not in _KEYWORDS:
        return text
    return quoted(text)


def quoted(text: str) -> str:
    return next(left + text + right for left, right, barred in _QUOTES if _lacks(text, barred))


def typed_value(value: Value) -> str:
    if not isinstance(value, str):
        return label(value)
    return typed(value) if truth(value) is None else f'"{value}"'


def writable(text: str) -> str:
    """The text, or if no quotes can hold it, one that a table's reader takes for the same."""
    if "\n" in text or "\r" in text:
        text = " ".join(text.split())
    if not any(_lacks(text, barred) for _, _, barred in _QUOTES):
        text = text.replace('"', "\N{FULLWIDTH QUOTATION MARK}")
    return text


def _lacks(text: str, characters: str) -> bool:
    return not any(character in text for character in characters)
