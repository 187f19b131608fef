"""Tokens to statements: the header, each parameter and each constraint.

A word is a keyword only where one can stand, so `Model`, `step` and `OR` are usable as names.
"""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Literal

from citengine.errors import Span
from citengine.formats.ctwedge.tokens import Token

Kind = Literal["header", "parameter", "constraint"]
Statement = tuple[Kind, list[Token]]

END = Token("$END", "", Span.at(1), starts_line=True)
_WORD_OPERATORS = {"or": "_OR", "OR": "_OR", "and": "_AND", "AND": "_AND"}


def statements(tokens: Iterator[Token]) -> Iterator[Statement]:
    declarations = []
    rest: Iterator[Token] = iter(())
    for token in tokens:
        if token.type == "_HASH":
            rest = chain([token], tokens)
            break
        declarations.append(token)
    header_length = _header_length(declarations)
    yield "header", declarations[:header_length]
    body = declarations[header_length:]
    title = _constraints_title(body)
    yield from _parameters(body[:title])
    after_title = [token for token in body[title + 1 :] if token.type != "_COLON"]
    yield from _constraints(chain(after_title, rest))


def _header_length(tokens: list[Token]) -> int:
    """The header ends with "Parameters:". Without that, it ends where the parameters start."""
    if tokens and tokens[0].spells("model") and _type_at(tokens, 1) != "_COLON":
        tokens[0].type = "_MODEL"
    for index, token in enumerate(tokens):
        has_colon = _type_at(tokens, index + 1) == "_COLON"
        if token.spells("parameters") and (has_colon or index > 1):
            token.type = "_PARAMETERS"
            return index + 1 + has_colon
        if has_colon:
            return index if _starts_domain(tokens, index + 2) else index + 2
    return len(tokens)


def _constraints_title(tokens: list[Token]) -> int:
    for index, token in enumerate(tokens):
        if token.spells("constraints") and not _starts_domain(tokens, index + 2):
            if _type_at(tokens, index + 1) in ("_COLON", END.type):
                return index
    return len(tokens)


def _type_at(tokens: list[Token], index: int) -> str:
    return tokens[index].type if index < len(tokens) else END.type


def _starts_domain(tokens: list[Token], index: int) -> bool:
    return index < len(tokens) and (
        tokens[index].type in ("LBRACE", "_LBRACKET") or tokens[index].spells("boolean")
    )


def _parameters(tokens: list[Token]) -> Iterator[Statement]:
    current: list[Token] = []
    finished = False
    for token, following in pairwise([*tokens, END]):
        previous = current[-1].type if current else ""
        is_name = following.type == "_COLON"
        if previous == "_COLON" and token.spells("boolean"):
            token.type = "BOOLEAN"
        elif previous == "_RBRACKET" and token.spells("step") and not is_name:
            token.type, finished = "_STEP", False
        elif current and token.type == "WORD" and (finished or (is_name and token.starts_line)):
            yield "parameter", current
            current, finished = [], False
        current.append(token)
        finished |= token.type in ("BOOLEAN", "_RBRACE", "_RBRACKET") or previous == "_STEP"
    if current:
        yield "parameter", current


def _constraints(tokens: Iterator[Token]) -> Iterator[Statement]:
    current: list[Token] = []
    for token, following in pairwise(chain(tokens, [END])):
        if token.type != "_HASH":
            if token.type == "WORD" and current and not token.quoted:
                _promote_operator(current[-1], token, following)
            current.append(token)
        elif not current:
            current = [token]
        elif token.starts_line and not following.starts_line and following.type != "_HASH":
            # This one opens the next constraint: the last was left unclosed.
            yield "constraint", current
            current = [token]
        else:
            yield "constraint", [*current, token]
            current = []
    if current:
        yield "constraint", current


def _promote_operator(previous: Token, token: Token, following: Token) -> None:
    if token.text in _WORD_OPERATORS and previous.type in ("WORD", "RPAR"):
        token.type = _WORD_OPERATORS[token.text]
    elif token.text in ("not", "NOT") and following.type in ("WORD", "LPAR", "NOT"):
        is_value = previous.type == "EQUALITY" and following.text in _WORD_OPERATORS
        token.type = "WORD" if is_value else "NOT"
