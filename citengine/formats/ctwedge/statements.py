"""Tokens to statements: the header, each parameter and each constraint.

A word is a keyword only where one can stand, so `Model` and `step` are usable as names.
"""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Literal

from citengine.errors import Span
from citengine.formats.ctwedge.tokens import OPENS_CONSTRAINT, Token

Kind = Literal["header", "parameter", "constraint"]
Statement = tuple[Kind, list[Token]]

END = Token("$END", "", Span.at(1), starts_line=True)


def statements(tokens: Iterator[Token]) -> Iterator[Statement]:
    runs = _runs(tokens)
    first = next(runs)
    header_length = _header_length(first)
    yield "header", first[:header_length]
    kind: Kind = "parameter"
    for run in chain([first[header_length:]], runs):
        if run and run[0].type in OPENS_CONSTRAINT:
            yield "constraint", run
            continue
        start = 0
        for index in range(len(run)):
            if titled := _title(run, index):
                yield from _section(kind, run[start:index])
                kind, start = titled, index + 2
        yield from _section(kind, run[start:])


def _runs(tokens: Iterator[Token]) -> Iterator[list[Token]]:
    """Each constraint, and each stretch between constraints. The first is such a stretch."""
    run: list[Token] = []
    inside = False
    for token, following in pairwise(chain(tokens, [END])):
        if token.type == "CLAUSE":
            yield from (run, [token])
            run, inside = [], False
        elif token.type != "_HASH":
            if inside and token.starts_line and following.type == "_COLON":
                # No constraint has a colon, so this one was left unclosed.
                yield run
                run, inside = [], False
            run.append(token)
        elif inside and (
            not token.starts_line or following.starts_line or following.type == "_HASH"
        ):
            yield [*run, token]
            run, inside = [], False
        elif not token.starts_line and following.starts_line and _ends_in_condition(run):
            run.append(token)
        else:
            yield run
            run, inside = [token], True
    yield run


def _ends_in_condition(run: list[Token]) -> bool:
    """Whether the run's last line looks like a constraint that lacks its opening '#'."""
    for token in reversed(run):
        if token.type == "_COLON":
            return False
        if token.starts_line:
            return run[-1].type in ("WORD", "RPAR")
    return False


def _section(kind: Kind, tokens: list[Token]) -> Iterator[Statement]:
    if kind == "parameter":
        yield from _parameters(tokens)
    elif tokens:
        yield kind, tokens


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


def _title(tokens: list[Token], index: int) -> Kind | None:
    """The kind of statement in the section whose title is here."""
    is_title = (
        tokens[index].spells("constraints")
        and _type_at(tokens, index + 1) in ("_COLON", END.type)
        and not _starts_domain(tokens, index + 2)
    )
    return "constraint" if is_title else None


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
