"""The lines that declare a parameter or a relation."""

import re
from collections.abc import Iterator

from citengine.errors import did_you_mean
from citengine.formats.ctwedge.literals import number, truth
from citengine.formats.ctwedge.tokens import StatementError, Token
from citengine.formats.foreign.builder import Builder, Entry
from citengine.formats.foreign.lines import part, split
from citengine.model import label

TYPES = ("enum", "int", "boolean")
_TYPE_NAMES = {name: name for name in TYPES} | {
    "bool": "boolean",
    "integer": "int",
    "number": "int",
}
EXAMPLE = "browser (enum) : chrome, safari"


def read_parameter(line: Token, builder: Builder) -> None:
    colon = line.text.find(":")
    head = part(line, 0, colon) if colon >= 0 else line
    bracket = head.text.rfind("(")
    name = part(head, 0, bracket) if bracket >= 0 else head
    if name.text not in builder.scope.declared:
        builder.scope.broken.add(name.text)
    if colon < 0:
        message = f"Expected a name, a type, ':' and values, as in '{EXAMPLE}'."
        raise StatementError(message, line.span)
    kind = _type(part(head, bracket)) if bracket >= 0 else "enum"
    builder.declare(name, _entries(part(line, colon + 1), kind, builder))


def _type(brackets: Token) -> str:
    if not brackets.text.endswith(")"):
        raise StatementError("Expected ')' after the type, and then ':'.", brackets.span)
    word = part(brackets, 1, -1)
    if word.text.lower() not in _TYPE_NAMES:
        hint = did_you_mean(word.text, TYPES) or " The types are enum, int and boolean."
        raise StatementError(f"There is no type '{word.text}'.{hint}", word.span)
    return _TYPE_NAMES[word.text.lower()]


def _entries(values: Token, kind: str, builder: Builder) -> Iterator[Entry]:
    valid, *rest = split(values, ";")
    if any(more.text for more in rest[1:]):
        message = "One ';' comes before all the negative values. Put commas between them."
        raise StatementError(message, rest[0].span.through(rest[-1].span))
    for group in (valid, *rest[:1]):
        for value in split(group, ","):
            if value.text.startswith("[") and value.text.endswith("]"):
                message = "A base choice is read as an ordinary value: only t-wise suites are made."
                builder.note(message, value.span)
                value = part(value, 1, -1)
            if value.text:
                yield Entry(_label(value, kind, builder), value.span, group is not valid)


def _label(value: Token, kind: str, builder: Builder) -> str:
    if re.search(r"\s--\s", value.text):
        message = "This '--' is part of the value. A comment needs a line of its own."
        builder.warn(message, value.span)
    if kind == "enum":
        return value.text[1:-1] if re.fullmatch('"[^"]*"', value.text) else value.text
    parsed = number(value.text) if kind == "int" else truth(value.text)
    if not isinstance(parsed, int):
        expected = "a whole number" if kind == "int" else "true or false"
        message = f"Expected {expected}, but found '{value.text}'. For other values, use (enum)."
        raise StatementError(message, value.span)
    return label(parsed)


def read_relation(line: Token, builder: Builder) -> None:
    start = line.text.find("(")
    if start < 0 or not line.text.endswith(")") or "," not in line.text[start:]:
        message = "Expected parameters and a strength in brackets, as in 'R1 : (a, b, c, 3)'."
        raise StatementError(message, line.span)
    *names, strength = split(part(line, start + 1, -1), ",")
    builder.relate(builder.members(names), strength, line.span)
