"""A short cut for `# !a || b || c #`, of which a feature model has thousands."""

import re

from citengine.errors import Span
from citengine.formats.syntax.terms import Scope
from citengine.formats.syntax.tokens import Token
from citengine.model import Constraint, Expression, Operation, Operator, Reference

_LITERAL = re.compile(r"(!?)(\w+)")


class Clauses:
    """Each distinct literal is made once, and has the span of its first use: with objects for
    every use, collecting garbage doubles the time.
    """

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._literals: dict[str, Expression] = {}

    def read(self, clause: Token) -> Constraint | None:
        """None if a word is no Boolean parameter."""
        line, offset = clause.span[:2]

        def span(start: int, end: int) -> Span:
            return Span(line, offset + start, line, offset + end)

        matches = list(_LITERAL.finditer(clause.text))
        for match in matches:
            if match[0] not in self._literals:
                found = self._scope.declared.get(match[2])
                if not found or not found[1].is_boolean:
                    return None
                literal: Expression = Reference(found[0], span(*match.span(2)))
                if match[1]:
                    literal = Operation(Operator.NOT, (literal,), span(*match.span()))
                self._literals[match[0]] = literal
        operands = tuple(self._literals[match[0]] for match in matches)
        either = Operation(Operator.OR, operands, span(matches[0].start(), matches[-1].end()))
        return Constraint(either, clause.text[1:-1].strip(), clause.span)
