"""DIMACS text to a model: a Boolean for each variable, and a constraint for each clause."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from citengine import limits
from citengine.errors import Span
from citengine.formats.syntax.features import FeatureBuilder
from citengine.formats.syntax.literals import check_digits
from citengine.formats.syntax.tokens import (
    StatementError,
    Token,
    check_length,
    lines_of,
    normalised,
    part,
    scan,
)
from citengine.model import Constraint, Expression, Model, Operation, Operator
from citengine.model.expressions import joined
from citengine.wording import counted

HEADER = re.compile(r"p\s++cnf\s++([0-9]{1,18})\s++([0-9]{1,18})", re.IGNORECASE)
# Some tools put a `$` after the number of a variable that they made up.
NAME = re.compile(r"c\s++([0-9]{1,18})\$?\s++(.+)", re.IGNORECASE)
_WORD = re.compile(r"(?P<WORD>\S++)")
_LITERAL = re.compile(r"-?[0-9]{1,18}")

# Each literal as it is written, with its meaning and its text in a constraint.
_Literals = dict[int, tuple[Expression, str]]


class _Builder(FeatureBuilder):
    example = "p cnf 1 0"
    noun = "variable"


def read_dimacs(text: str, source: str) -> Model:
    builder = _Builder(normalised(text), source)
    # In the files of SATLIB, a `%` ends the clauses.
    lines = list(takewhile(lambda line: line.text != "%", lines_of(builder.text, "//")))
    comments = [line for line in lines if line.text[0] in "cC"]
    first, *rest = [line for line in lines if line.text[0] not in "cC"] or lines[-1:]
    with builder.statement():
        if not (header := HEADER.fullmatch(first.text)):
            for word in scan(first, _WORD):
                check_digits(word.text, word.span)
            message = (
                "Expected 'p cnf' and the numbers of variables and clauses, as in 'p cnf 3 2'."
            )
            raise StatementError(message, first.span)
        literals = _declare(int(header[1]), comments, first.span, builder)
        builder.raise_errors()
        for clause in _clauses(rest, builder):
            with builder.statement():
                builder.constraints.append(_constraint(clause, literals))
        if (found := len(builder.constraints)) != int(header[2]):
            builder.warn(
                f"This line announces {counted(int(header[2]), 'clause')}, but the file has "
                f"{found:,}. Check that it is whole.",
                first.span,
            )
    return builder.model()


def _declare(count: int, comments: Iterable[Token], header: Span, builder: _Builder) -> _Literals:
    names: dict[int, Token] = {}
    for line in comments:
        if found := NAME.fullmatch(line.text):
            if not 1 <= (number := int(found[1])) <= count:
                builder.warn(f"There is no variable {number}, so this names none.", line.span)
            elif earlier := names.get(number):
                message = f"Variable {number} is already named, on line {earlier.span.line}."
                builder.fail(message, line.span)
            else:
                names[number] = part(line, found.start(2))
    taken, literals = {name.text for name in names.values()}, _Literals()
    for number in range(1, count + 1):
        if not (name := names.get(number)):
            name = Token("TEXT", f"x{number}", header)
            while name.text in taken:
                name.text += "_"
            builder.note("A variable with no name is called x and its number.", header)
        with builder.statement():
            selected = builder.feature(name).selected
            # One object for all the uses of a literal, as there may be millions.
            literals[number] = selected, name.text
            literals[-number] = Operation(Operator.NOT, (selected,), name.span), f"!{name.text}"
    return literals


def _clauses(lines: Iterable[Token], builder: _Builder) -> Iterator[list[Token]]:
    """The words of each clause, without the 0 that ends it."""
    clause: list[Token] = []
    for line in lines:
        for word in scan(line, _WORD):
            if word.text != "0":
                clause.append(word)
                if len(clause) > limits.TOKENS:
                    check_length(clause)
            elif clause:
                yield clause
                clause = []
            else:
                builder.fail("This clause is empty, so no test satisfies it.", word.span)
    if clause:
        builder.warn(
            "The last clause has no 0 at its end. Check that it is whole.", clause[-1].span
        )
        yield clause


def _constraint(clause: Sequence[Token], literals: _Literals) -> Constraint:
    found = []
    for word in clause:
        if not _LITERAL.fullmatch(word.text) or int(word.text) not in literals:
            check_digits(word.text, word.span)
            raise StatementError(
                f"Expected a variable's number, from 1 to {len(literals) // 2}, with or without "
                f"'-', but found '{word.shown}'.",
                word.span,
            )
        found.append(literals[int(word.text)])
    expressions, texts = zip(*found, strict=True)
    span = clause[0].span.through(clause[-1].span)
    return Constraint(joined(Operator.OR, expressions, span), " || ".join(texts), span)
