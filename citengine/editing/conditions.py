"""Conditions that are simple enough for pickers: clauses that are all joined by one word."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from citengine.editing.document import Document
from citengine.editing.source import Source, Tokens, literals, said, shape
from citengine.editing.spelling import EditError, braced, spelt_name, spelt_number, spelt_value
from citengine.formats.ctwedge.statements import mark_condition
from citengine.formats.ctwedge.tokens import tokenize
from citengine.formats.syntax.literals import number, truth
from citengine.formats.syntax.tokens import Token, unix_lines

Test = Literal["is", "is not", "<", "<=", ">", ">=", "invalid"]
Join = Literal["and", "or"]

_OPPOSITE: dict[str, Test] = {"is": "is not", "is not": "is"}
_ORDERINGS: dict[str, Test] = {"<": "<", "<=": "<=", ">": ">", ">=": ">="}
_SIGNS: dict[Join, str] = {"or": "|", "and": "&"}
_COMPARISON = re.compile(r"w(?:[=<]-?w|!?i\{-?w(?:,-?w)*+\})")
# A longer condition is shown as text.
_MOST_TOKENS = 400


@dataclass(frozen=True)
class Clause:
    """The parameter "is" one of the values, "is not" any, or is ordered against one number.

    The test "invalid" has no parameter: it holds in a test that has an invalid input.
    """

    parameter: str
    test: Test
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Condition:
    """Without clauses, it is its `text`. With them, an edit ignores that."""

    clauses: tuple[Clause, ...] = ()
    join: Join = "and"
    text: str = field(default="", compare=False)

    def says(self, other: "Condition | None") -> bool:
        if not other or len(self.clauses) != len(other.clauses):
            return False
        if not self.clauses:
            return self.text == other.text
        return self.clauses == other.clauses and (self.join == other.join or not self.clauses[1:])


def condition_of(document: Document, tokens: Tokens) -> Condition:
    """One with a comment inside stays text, since pickers would lose that."""
    text = unix_lines(document.written(tokens))
    is_plain = len(tokens) <= _MOST_TOKENS and not document.has_comment(tokens)
    return replace(simple(document, tokens) if is_plain else Condition(), text=text)


def sentence_of(document: Document, tokens: Tokens) -> tuple[Condition | None, Condition]:
    """A constraint's premise, if it has one, and what it demands."""
    whole = condition_of(document, tokens)
    if whole.clauses or len(tokens) > _MOST_TOKENS or document.has_comment(tokens):
        return None, whole
    tokens = _bare(tokens)
    if tokens and tokens[0].type == "IF":
        sides = _split(tokens[1:], "T")
    else:
        sides = [] if any(t.text in ("<=>", "<->") for t in tokens) else _split(tokens, ">")
    if len(sides) == 2:
        premise, demand = (condition_of(document, side) for side in sides)
        if premise.clauses and demand.clauses:
            return premise, demand
    if shape(tokens[:1]) == "!" and len(_bare(tokens[1:])) < len(tokens[1:]):
        never = simple(document, tokens[1:])
        if never.clauses[1:] and never.join == "and" and never.clauses[-1].test in _OPPOSITE:
            return Condition(never.clauses[:-1]), Condition((_negated(never.clauses[-1]),))
    return None, whole


def simple(document: Document, tokens: Tokens) -> Condition:
    tokens = _bare(tokens)
    join, parts = _joined(tokens)
    clauses = [_clause(document, part) or _gathered(document, part) for part in parts]
    found = tuple(filter(None, clauses))
    return Condition(found, join) if len(found) == len(parts) else Condition()


def _joined(tokens: Tokens) -> tuple[Join, list[Tokens]]:
    either = _split(tokens, "|")
    return ("or", either) if either[1:] else ("and", _split(tokens, "&"))


def _gathered(document: Document, tokens: Tokens) -> Clause | None:
    """`(a = x || a = y)` is one clause, and so is `(a != x && a != y)`."""
    join, parts = _joined(_bare(tokens))
    clauses = list(filter(None, (_clause(document, part) for part in parts)))
    test: Test = "is" if join == "or" else "is not"
    if len(clauses) < len(parts) or {(c.parameter, c.test) for c in clauses} != {
        (clauses[0].parameter, test)
    }:
        return None
    return Clause(clauses[0].parameter, test, tuple(v for clause in clauses for v in clause.values))


def _clause(document: Document, tokens: Tokens) -> Clause | None:
    tokens = _bare(tokens)
    if shape(tokens[:1]) != "!":
        return _comparison(document, tokens)
    inner = _bare(tokens[1:])
    clause = (
        _comparison(document, inner) if len(inner) == 1 or len(inner) < len(tokens) - 1 else None
    )
    if not clause or clause.test not in _OPPOSITE:
        return None
    return replace(clause, values=("false",)) if len(inner) == 1 else _negated(clause)


def _negated(clause: Clause) -> Clause:
    return replace(clause, test=_OPPOSITE[clause.test])


def _comparison(document: Document, tokens: Tokens) -> Clause | None:
    form = shape(tokens)
    if form != "w" and not _COMPARISON.fullmatch(form):
        return None
    name = tokens[0].text
    declaration = document.parameters.get(name)
    if not declaration and (number(name) is not None or truth(name) is not None):
        return None
    if form == "w":
        if not declaration and tokens[0].spells("invalid"):
            return Clause("", "invalid")
        return Clause(name, "is", ("true",)) if not declaration or declaration.is_boolean else None
    words = [said(literal) for literal in literals(tokens[1:])]
    if form[1] == "<":
        is_number = number(words[0]) is not None and words[0] not in document.parameters
        return Clause(name, _ORDERINGS[tokens[1].text], (words[0],)) if is_number else None
    values = []
    for word in words:
        value = declaration.value_called(word) if declaration else None
        if value is None and word.removeprefix("-") in document.parameters:
            return None
        values.append(word if value is None else value)
    return Clause(
        name, "is not" if tokens[1].text == "!=" or form[1] == "!" else "is", tuple(values)
    )


def _is_number(word: str) -> bool:
    return number(word) is not None


def _split(tokens: Tokens, sign: str) -> list[Tokens]:
    """At each such sign that is outside all brackets."""
    parts, start, depth = [], 0, 0
    for at, character in enumerate(shape(tokens)):
        depth += (character == "(") - (character == ")")
        if character == sign and not depth:
            parts.append(tokens[start:at])
            start = at + 1
    return [*parts, tokens[start:]]


def _bare(tokens: Tokens) -> Tokens:
    """Without the brackets that are around all of it."""
    while (form := shape(tokens))[:1] == "(" and form[-1] == ")":
        depth = 0
        for character in form[:-1]:
            depth += (character == "(") - (character == ")")
            if not depth:
                return tokens
        tokens = tokens[1:-1]
    return tokens


def marked(document: Document, text: str, line: int = 1, column: int = 1) -> list[Token]:
    """The tokens of a condition that stands alone, with its operators told from its names."""
    tokens = list(tokenize(text, line, column))
    fence = [Token("_HASH", "#", token.span) for token in tokens[:1]]
    if tokens:
        mark_condition([*fence, *tokens, *fence], document.parameters)
    return tokens


def condition_text(document: Document, condition: Condition) -> str:
    if condition.clauses:
        sign = f" {_SIGNS[condition.join] * 2} "
        return sign.join(_clause_text(document, clause) for clause in condition.clauses)
    text = unix_lines(condition.text).strip()
    tokens = list(tokenize(text))
    # These would end the statement, and turn what follows into something else.
    for token in tokens:
        if token.type in ("_HASH", "CLAUSE", "_COLON", "_SEMICOLON", "UNCLOSED", "STRAY"):
            sign = token.shown if token.type != "CLAUSE" else "#"
            raise EditError(f"A condition cannot have '{sign}' here. In a name, it needs quotes.")
    if not tokens:
        raise EditError("A condition cannot be empty.")
    # A comment at its end would take in whatever closes it.
    return text + "\n" * (Source(text).extent(tokens)[1] < len(text))


def _clause_text(document: Document, clause: Clause) -> str:
    if clause.test == "invalid":
        return "invalid"
    declaration, name = document.parameter(clause.parameter), spelt_name(clause.parameter)
    if not clause.values:
        raise EditError(f"Choose a value for '{clause.parameter}'.")
    if clause.test in _ORDERINGS:
        return f"{name} {clause.test} {spelt_number(clause.values[0])}"
    for value in clause.values:
        is_amount = declaration.holds_numbers and _is_number(value)
        if declaration.value_called(value) is None and not is_amount:
            raise EditError(
                f"'{clause.parameter}' has no value '{value}'. It may have been renamed."
            )
    is_so = clause.test == "is"
    if clause.values[1:]:
        return f"{name} {'in' if is_so else 'not in'} {braced(map(spelt_value, clause.values))}"
    if declaration.is_boolean and is_so:
        return name if truth(clause.values[0]) else f"!{name}"
    return f"{name} {'=' if is_so else '!='} {spelt_value(clause.values[0])}"
