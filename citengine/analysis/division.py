"""Warnings about divisions by zero."""

from citengine.errors import Problem
from citengine.model import Constant, Expression, Model, Operation, Operator
from citengine.model.expressions import nodes
from citengine.space.compiler import can_hold

_DIVISIONS = (Operator.DIVIDE, Operator.REMAINDER)


def zero_divisors(model: Model) -> tuple[Problem, ...]:
    """A warning at each divisor that some values make zero."""
    message = "This can be zero. A comparison that divides by zero is false."
    rules = [r.condition for result in model.results for r in result.rules if r.condition]
    return tuple(
        Problem(message, model.source, node.operands[1].span, "warning")
        for constraint in (*model.constraints, *rules)
        if "/" in constraint.text or "%" in constraint.text
        for node in nodes(constraint.expression)
        if isinstance(node, Operation)
        and node.operator in _DIVISIONS
        and _can_be_zero(model, node.operands[1])
    )


def _can_be_zero(model: Model, number: Expression) -> bool:
    return can_hold(
        model, Operation(Operator.EQUAL, (number, Constant(0, number.span)), number.span)
    )
