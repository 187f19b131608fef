"""Expressions read by the precedence of their operators, with no recursion."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from citengine.formats.syntax import terms
from citengine.formats.syntax.terms import Term
from citengine.formats.syntax.tokens import StatementError, Token, check_length, check_nesting


class Cursor:
    """The tokens of one statement. There is at least one."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        check_length(tokens)
        check_nesting(tokens)
        self._tokens, self._index = tokens, 0

    @property
    def next_type(self) -> str:
        return self._tokens[self._index].type if self._index < len(self._tokens) else ""

    @property
    def next(self) -> Token:
        return self._tokens[self._index]

    @property
    def last(self) -> Token:
        return self._tokens[self._index - 1]

    def take(self, *types: str) -> Token | None:
        if self.next_type not in types:
            return None
        self._index += 1
        return self.last

    def expect(self, description: str, *types: str) -> Token:
        if token := self.take(*types):
            return token
        raise self.unexpected(description)

    def unexpected(self, expected: str, hint: str = "") -> StatementError:
        if not self.next_type:
            return StatementError(f"Expected {expected} after '{self.last.text}'.", self.last.span)
        text, span = self.next.text, self.next.span
        if self.next_type == "UNCLOSED":
            return StatementError(f"This '{text[0]}' is not closed on its line.", span)
        return StatementError(f"Expected {expected}, but found '{self.next.shown}'.{hint}", span)


class Sign(NamedTuple):
    """An operator. A higher level binds tighter.

    `build` takes the token and an operand, or an operand on each side of it. If the sign `joins`,
    it takes only the operands, of a whole run such as `a AND b AND c`.
    """

    level: int
    build: Callable[..., Term]
    joins: bool = False


class _Pending(NamedTuple):
    """An operator that waits for its last operand, or an open bracket, which has no sign."""

    sign: Sign | None
    token: Token
    operands: list[Term]


def parse(
    cursor: Cursor,
    operand: Callable[[Cursor], Term],
    prefixes: Mapping[str, Sign],
    infixes: Mapping[str, Sign],
) -> Term:
    """Reads as far as the tokens continue an expression."""
    pending: list[_Pending] = []
    while True:
        while token := cursor.take("(", *prefixes):
            pending.append(_Pending(prefixes.get(token.type), token, []))
        term = operand(cursor)
        while not (sign := infixes.get(cursor.next_type)):
            term = _reduce(pending, term, 0)
            if not pending:
                return term
            closing = cursor.expect("an operator or ')'", ")")
            term = terms.group(pending.pop().token, term, closing)
        token = cursor.expect("an operator", cursor.next_type)
        term = _reduce(pending, term, sign.level + sign.joins)
        if sign.joins and pending and pending[-1].sign == sign:
            pending[-1].operands.append(term)
        else:
            pending.append(_Pending(sign, token, [term]))


def _reduce(pending: list[_Pending], term: Term, level: int) -> Term:
    """Applies the waiting operators of this level and above, back to the last open bracket."""
    while pending and (sign := pending[-1].sign) and sign.level >= level:
        _, token, operands = pending.pop()
        term = sign.build(*operands, term) if sign.joins else sign.build(*operands, token, term)
    return term
