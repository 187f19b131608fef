"""Text to tokens."""

import re
from collections.abc import Iterator

from citengine.errors import Span
from citengine.formats.syntax.tokens import Token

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


def expand(clause: Token) -> list[Token]:
    line, column = clause.span[:2]
    opening = Token("_HASH", "#", Span.at(line, column))
    return [opening, *tokenize(clause.text[1:], line, column + 1)]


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
        else:
            yield Token(
                _TERMINALS[found] if kind == "symbol" else kind, found, span, False, starts_line
            )
        starts_line = False
