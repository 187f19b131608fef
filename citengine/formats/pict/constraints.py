"""The syntax of PICT's constraints."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from citengine import limits
from citengine.errors import Span, did_you_mean
from citengine.formats.pict.comparisons import Comparisons
from citengine.formats.pict.values import NUMBER
from citengine.formats.syntax import terms
from citengine.formats.syntax.builder import Builder
from citengine.formats.syntax.precedence import Cursor, Sign, parse
from citengine.formats.syntax.tokens import StatementError, Token, scan
from citengine.model import Constraint, Expression, Operation, Operator
from citengine.model.expressions import EQUALITIES, ORDERINGS, joined

KEYWORDS = ("IF", "THEN", "ELSE", "AND", "OR", "NOT", "IN", "LIKE")
SIGNS = {sign.value: sign for sign in (Operator.EQUAL, *ORDERINGS)} | {"<>": Operator.UNEQUAL}

_KEYWORD = "|".join(KEYWORDS)
# PICT needs no space after a keyword or a number.
_WORD_END = rf"(?=(?:{_KEYWORD}){{0,3}}(?:IS(?:NEGA|POSI)TIVE)?(?!\w))"
_TOKEN = re.compile(
    rf"""\#.*
      | (?P<NAME>\[(?:[^\]\\]|\\.)*+\])
      | (?P<STRING>"(?:[^"\\]|\\.)*+"|[“„][^“”„]*+[”“])
      | (?P<UNCLOSED>["“„\[].*)
      | (?P<FUNCTION>IS(?:NEGA|POSI)TIVE\s*+\((?:[^)\\]|\\.)*+\)?)
      | (?P<symbol>(?:{_KEYWORD}){_WORD_END}|<>|<=|>=|==|!=|=>|&&|\|\||[=<>(){{}},;])
      | (?P<NUMBER>{NUMBER}{_WORD_END})
      | (?P<WORD>\w[\w.]*|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_PREFIXES = {"NOT": Sign(3, terms.negate)}
_INFIXES = {"OR": Sign(1, terms.disjunction, True), "AND": Sign(2, terms.conjunction, True)}
_OTHER_LANGUAGES = {"==": "=", "!=": "<>", "&&": "AND", "||": "OR", "!": "NOT", "=>": "IF … THEN …"}


class Branch(NamedTuple):
    condition: Constraint | None
    consequence: Expression


class Statement(NamedTuple):
    """Its branches are an unconditional one, or THEN and perhaps ELSE."""

    branches: tuple[Branch, ...]
    text: str
    span: Span

    def constraint(self) -> Constraint:
        parts = [
            Operation(Operator.IMPLIES, (condition.expression, then), self.span)
            if condition
            else then
            for condition, then in self.branches
        ]
        return Constraint(joined(Operator.AND, parts, self.span), self.text, self.span)


def read_constraints(lines: Iterable[Token], builder: Builder) -> list[Statement]:
    parser, statements = _Parser(builder), []
    for tokens in _statements(lines):
        with builder.statement():
            statements.append(parser.statement(Cursor(tokens)))
    return statements


def _statements(lines: Iterable[Token]) -> Iterator[list[Token]]:
    """A statement ends at ';' or, where that is missing, at the next thing that starts one."""
    current: list[Token] = []
    for line in lines:
        for index, token in enumerate(scan(line, _TOKEN)):
            if current and index == 0 and _starts_anew(current[-1], token):
                yield current
                current = []
            current.append(token)
            ends = token.type == ";" or (token.type == "UNCLOSED" and token.text.endswith(";"))
            if ends or len(current) > limits.TOKENS:
                yield current
                current = []
    if current:
        yield current


def _starts_anew(previous: Token, token: Token) -> bool:
    finished = previous.type in ("STRING", "NUMBER", "NAME", "FUNCTION", ")", "}")
    return token.type == "IF" or (finished and token.type in ("NAME", "("))


class _Parser:
    def __init__(self, builder: Builder) -> None:
        self._builder, self._comparisons = builder, Comparisons(builder)

    def statement(self, cursor: Cursor) -> Statement:
        start = cursor.next.span
        if not cursor.take("IF"):
            branches = [Branch(None, self._condition(cursor).expression)]
        else:
            condition = self._condition(cursor)
            _expect(cursor, "AND, OR or THEN", "THEN")
            branches = [Branch(condition, self._condition(cursor).expression)]
            if keyword := cursor.take("ELSE"):
                negated = Operation(Operator.NOT, (condition.expression,), condition.span)
                otherwise = Constraint(negated, f"NOT ({condition.text})", keyword.span)
                branches.append(Branch(otherwise, self._condition(cursor).expression))
        text = self._builder.text_at(start.through(cursor.last.span))
        end = _expect(cursor, "AND, OR or the closing ';'", ";")
        return Statement(tuple(branches), text, start.through(end.span))

    def _condition(self, cursor: Cursor) -> Constraint:
        term = parse(cursor, self._term, _PREFIXES, _INFIXES)
        expression = terms.expect(term, "condition").expression
        return Constraint(expression, self._builder.text_at(term.span), term.span)

    def _term(self, cursor: Cursor) -> terms.Typed:
        if function := cursor.take("FUNCTION"):
            return terms.Typed(self._function(function), "condition", function.span)
        if cursor.next_type == "WORD" and cursor.next.text[0].isalnum():
            raise self._stray_word(cursor)
        name = _expect(cursor, "a parameter in square brackets", "NAME")
        comparison = self._comparison(_unquoted(name), cursor)
        return terms.Typed(comparison, "condition", name.span.through(cursor.last.span))

    def _comparison(self, name: Token, cursor: Cursor) -> Expression:
        def span() -> Span:
            return name.span.through(cursor.last.span)

        comparisons = self._comparisons
        left = comparisons.named(name)
        wanted = not cursor.take("NOT")
        if cursor.take("LIKE"):
            pattern = _expect(cursor, "a pattern in double quotes", "STRING")
            return comparisons.like(left, _unquoted(pattern), wanted, span())
        if cursor.take("IN"):
            _expect(cursor, "'{' and values", "{")
            values = [_value(cursor)]
            while _expect(cursor, "',' or '}'", ",", "}").type == ",":
                values.append(_value(cursor))
            return comparisons.among(left, values, wanted, span())
        if not wanted:
            raise cursor.unexpected("IN or LIKE")
        sign = SIGNS[_expect(cursor, "=, <>, <, <=, >, >=, IN or LIKE", *SIGNS).type]
        if other := cursor.take("NAME"):
            return comparisons.between(left, sign, comparisons.named(_unquoted(other)), span())
        value = _value(cursor)
        if sign in EQUALITIES:
            return comparisons.among(left, [value], sign is Operator.EQUAL, span())
        return comparisons.ordered(left, sign, value, span())

    def _function(self, call: Token) -> Expression:
        if not call.text.endswith(")"):
            raise StatementError("This '(' is not closed on its line.", call.span)
        function, _, name = call.text[:-1].partition("(")
        wanted = function.strip().upper() == "ISNEGATIVE"
        if not name.strip():
            return self._comparisons.any_negative(wanted, call.span)
        named = self._comparisons.named(_unquoted(Token("NAME", f"[{name.strip()}]", call.span)))
        return self._comparisons.negative(named, wanted, call.span)

    def _stray_word(self, cursor: Cursor) -> StatementError:
        word = cursor.next.text
        if self._builder.key(word) in self._builder.scope.declared:
            return StatementError(f"Put the name in square brackets: [{word}].", cursor.next.span)
        return cursor.unexpected("a parameter in square brackets", did_you_mean(word, KEYWORDS))


def _expect(cursor: Cursor, description: str, *types: str) -> Token:
    if token := cursor.take(*types):
        return token
    text = cursor.next.text if cursor.next_type else ""
    if text in _OTHER_LANGUAGES:
        hint = f" In PICT, write '{_OTHER_LANGUAGES[text]}'."
    elif text in ("+", "-", "*", "/", "%"):
        hint = " PICT has no arithmetic."
    else:
        hint = did_you_mean(text, KEYWORDS) if cursor.next_type == "WORD" else ""
    raise cursor.unexpected(description, hint)


def _value(cursor: Cursor) -> Token:
    if string := cursor.take("STRING"):
        return _unquoted(string)
    if token := cursor.take("NUMBER"):
        return token
    raise cursor.unexpected("a number, or text in double quotes")


def _unquoted(token: Token) -> Token:
    return Token(token.type, re.sub(r'\\([\\"\]])', r"\1", token.text[1:-1]), token.span)
