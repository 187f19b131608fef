"""ACTS text to a model, with every error that it has."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from citengine import limits
from citengine.errors import CitError, ModelError, Span, TableError, did_you_mean, nearest
from citengine.formats.interface import OutlineParameter, outlined
from citengine.formats.syntax import terms
from citengine.formats.syntax.builder import Builder, Entry
from citengine.formats.syntax.literals import check_digits, number, truth
from citengine.formats.syntax.precedence import Cursor, Sign, parse
from citengine.formats.syntax.terms import Term
from citengine.formats.syntax.tokens import (
    StatementError,
    Token,
    lines_of,
    normalised,
    part,
    scan,
    split,
)
from citengine.formats.tables import read_table
from citengine.model import Constraint, Expression, Model, Operation, Operator, label
from citengine.model.tests import Table

SECTIONS = ("[System]", "[Parameter]", "[Relation]", "[Constraint]", "[Test Set]")
_SECTION_NAMED = {title[1:-1].replace(" ", "").lower(): title for title in (*SECTIONS, "[Misc]")}
_TITLE = re.compile(r"\[([^\]:,]*+)\]?")
_NAME = re.compile(r"name\s*+:\s*+(.*)", re.IGNORECASE)
TYPES = ("enum", "int", "boolean")
_TYPE_NAMES = {name: name for name in TYPES} | {
    "bool": "boolean",
    "integer": "int",
    "number": "int",
}
_TOKEN = re.compile(
    r"""(?<=\s)--\s.*
      | (?P<WORD>(?:[\w$]|[^\x00-\x7f\s“”„])++(?:\.\w++)*+)
      | (?P<STRING>"[^"]*+"|[“„][^“”„]*+[”“])
      | (?P<UNCLOSED>["“„].*)
      | (?P<symbol><=>|=>|==|!=|<=|>=|<>|&&|\|\||\S)""",
    re.VERBOSE,
)
_LABEL = re.compile(r"\w++\s*+:(?=.)")
_PREFIXES = {"!": Sign(4, terms.negate), "-": Sign(9, terms.change_sign)}
_INFIXES = {
    "||": Sign(2, terms.disjunction, True),
    "&&": Sign(3, terms.conjunction, True),
    **dict.fromkeys(("=", "==", "!="), Sign(5, terms.equate)),
    **dict.fromkeys(("<", "<=", ">", ">="), Sign(6, terms.calculate)),
    **dict.fromkeys("+-", Sign(7, terms.calculate)),
    **dict.fromkeys("*/%", Sign(8, terms.calculate)),
}
BASE_CHOICE = "A base choice is read as an ordinary value: only t-wise suites are made."
_OTHER_LANGUAGES = {"and": "&&", "&": "&&", "or": "||", "|": "||", "<>": "!="}


class _Builder(Builder):
    example = "browser (enum) : chrome, safari"


def read_acts(text: str, source: str) -> Model:
    builder = _Builder(normalised(text), source)
    sections = _declare(builder)
    for title, read in (("[Relation]", _read_relation), ("[Constraint]", _read_constraint)):
        for line in sections[title]:
            with builder.statement():
                read(line, builder)
    model = builder.model()
    return replace(model, seeds=_seeds(sections["[Test Set]"], model))


def outline_acts(text: str) -> Iterator[OutlineParameter]:
    builder = _Builder(normalised(text), "")
    with suppress(CitError):
        _declare(builder)
    for parameter in builder.parameters:
        quote = "" if all(isinstance(value, int) for value in parameter.values) else '"'
        yield outlined(parameter, parameter.name, (quote + x + quote for x in parameter.labels))


def _declare(builder: Builder) -> dict[str, list[Token]]:
    """Reads the name and the parameters, and returns the lines of each section."""
    sections = _sections(builder)
    for line in sections["[Parameter]"]:
        with builder.statement():
            _read_parameter(line, builder)
    for line in (*sections["[System]"], *sections["[Misc]"]):
        if name := _NAME.fullmatch(line.text):
            builder.name = name[1] or builder.name
        elif "(" in line.text and not builder.scope.declared:
            builder.fail("Put a line '[Parameter]' above the parameters.", line.span)
            sections.clear()
            break
        else:
            builder.warn("This line is not read. Start a comment with '--'.", line.span)
    return sections


def _sections(builder: Builder) -> dict[str, list[Token]]:
    sections: dict[str, list[Token]] = defaultdict(list)
    current = "[System]"
    for line in lines_of(builder.text, "--"):
        if not (title := _TITLE.fullmatch(line.text)):
            sections[current].append(line)
            continue
        word = "".join(title[1].split()).lower().removesuffix("s")
        current = _SECTION_NAMED.get(nearest(word, _SECTION_NAMED) or "", "")
        if word not in _SECTION_NAMED or not line.text.endswith("]"):
            hint = f"Did you mean '{current}'?" if current else f"Use one of {', '.join(SECTIONS)}."
            builder.fail(f"There is no section '{line.text}'. {hint}", line.span)
    return sections


def _seeds(lines: list[Token], model: Model) -> Table | None:
    if not lines:
        return None
    # Blank lines stand for the rest of the text, so that a row's number is its line's.
    rows = [""] * lines[-1].span.line
    for line in lines:
        rows[line.span.line - 1] = line.text
    try:
        table = read_table("\n".join(rows), model, model.source)
    except TableError as error:
        raise ModelError(*error.problems) from None
    return table if table.rows else None


def _read_parameter(line: Token, builder: Builder) -> None:
    colon = line.text.find(":")
    head = part(line, 0, colon) if colon >= 0 else line
    bracket = head.text.rfind("(")
    name = part(head, 0, bracket) if bracket >= 0 else head
    if name.text not in builder.scope.declared:
        builder.scope.broken.add(name.text)
    if colon < 0:
        message = f"Expected a name, a type, ':' and values, as in '{builder.example}'."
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
                builder.note(BASE_CHOICE, value.span)
                value = part(value, 1, -1)
            if value.text:
                yield Entry(_label(value, kind, builder), value.span, group is not valid)


def _label(value: Token, kind: str, builder: Builder) -> str:
    if re.search(r"\s--\s", value.text):
        message = "This '--' is part of the value. A comment needs a line of its own."
        builder.warn(message, value.span)
    return typed_label(value, kind, "(enum)")


def typed_label(value: Token, kind: str, enum: str) -> str:
    """`enum` is how the format asks for values that are text."""
    if kind == "enum":
        return value.text[1:-1] if re.fullmatch('"[^"]*"', value.text) else value.text
    parsed = number(value.text) if kind == "int" else truth(value.text)
    if not isinstance(parsed, int):
        check_digits(value.text, value.span)
        expected = "a whole number" if kind == "int" else "true or false"
        message = f"Expected {expected}, but found '{value.text}'. For other values, use {enum}."
        raise StatementError(message, value.span)
    return label(parsed)


def _read_relation(line: Token, builder: Builder) -> None:
    start = line.text.find("(")
    if start < 0 or not line.text.endswith(")") or "," not in line.text[start:]:
        message = "Expected parameters and a strength in brackets, as in 'R1 : (a, b, c, 3)'."
        raise StatementError(message, line.span)
    *names, strength = split(part(line, start + 1, -1), ",")
    builder.relate(builder.members(names), strength, line.span)


def _read_constraint(line: Token, builder: Builder) -> None:
    expression, span = read_condition(line, builder)
    builder.constraints.append(Constraint(expression, builder.text_at(span), span))


def read_condition(line: Token, builder: Builder) -> tuple[Expression, Span]:
    def operand(cursor: Cursor) -> Term:
        word = cursor.expect("a parameter, a value or '('", "WORD", "STRING")
        if word.type == "STRING":
            # Text in quotes is never a parameter.
            return terms.Word(word.text[1:-1], word.span, terms.Scope(broken=builder.scope.broken))
        return terms.Word(word.text, word.span, builder.scope)

    def implication(left: Term, sign: Token, right: Term) -> Term:
        match left:
            case terms.Typed(Operation(Operator.IMPLIES, _, span)) if span == left.span:
                builder.warn(terms.CHAINED_ARROWS, sign.span)
        return terms.connect(left, sign, right)

    label = _LABEL.match(line.text)
    tokens = scan(part(line, label.end()) if label else line, _TOKEN)
    cursor = Cursor(list(islice(tokens, limits.TOKENS + 1)))
    start = cursor.next.span
    term = parse(cursor, operand, _PREFIXES, _INFIXES | {"=>": Sign(1, implication)})
    span = start.through(cursor.last.span)
    cursor.take(";")
    if cursor.next_type:
        spelling = _OTHER_LANGUAGES.get(cursor.next.text.lower())
        hint = f" In ACTS, write '{spelling}'." if spelling else ""
        raise cursor.unexpected("an operator or the end of the line", hint)
    return terms.expect(term, "condition").expression, span
