"""A short cut for lines such as `# !a || b || c #`, which are nearly all of a feature model.

Such a model has millions of tokens, and the parser spends most of its time between them.
"""

import re

from citengine.errors import Span
from citengine.formats.ctwedge.terms import Scope
from citengine.formats.ctwedge.tokens import Token
from citengine.model import Constraint, Expression, Operation, Operator, Reference

_LITERAL = re.compile(r"!?(\w+)")


def read_clause(clause: Token, scope: Scope) -> Constraint | None:
    """What the parser would give, or None if a word is no Boolean parameter."""
    line, offset = clause.span[:2]
    operands: list[Expression] = []
    for match in _LITERAL.finditer(clause.text):
        found = scope.declared.get(match[1])
        if not found or not found[1].is_boolean:
            return None
        start, end = match.span(1)
        operand: Expression = Reference(found[0], Span(line, offset + start, line, offset + end))
        if match.start() < start:
            span = Span(line, offset + start - 1, line, offset + end)
            operand = Operation(Operator.NOT, (operand,), span)
        operands.append(operand)
    either = Operation(Operator.OR, tuple(operands), operands[0].span.through(operands[-1].span))
    return Constraint(either, clause.text[1:-1].strip(), clause.span)
