"""The expressions in constraints, and the one way to walk them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from operator import add, mul, sub
from typing import TypeVar

from citengine.errors import Span
from citengine.model.values import Value

T = TypeVar("T")


class Operator(Enum):
    NOT = "!"
    AND = "&&"
    OR = "||"
    IMPLIES = "=>"
    IFF = "<=>"
    EQUAL = "="
    UNEQUAL = "!="
    LESS = "<"
    AT_MOST = "<="
    GREATER = ">"
    AT_LEAST = ">="
    PLUS = "+"
    MINUS = "-"
    TIMES = "*"
    DIVIDE = "/"
    REMAINDER = "%"


LOGICAL = (Operator.NOT, Operator.AND, Operator.OR, Operator.IMPLIES, Operator.IFF)
EQUALITIES = (Operator.EQUAL, Operator.UNEQUAL)
ORDERINGS = (Operator.LESS, Operator.AT_MOST, Operator.GREATER, Operator.AT_LEAST)


def quotient(a: int, b: int) -> int | None:
    """Truncates toward zero. Dividing by zero has no value, and makes its comparison false."""
    if b == 0:
        return None
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def remainder(a: int, b: int) -> int | None:
    whole = quotient(a, b)
    return None if whole is None else a - b * whole


ARITHMETIC: dict[Operator, Callable[[int, int], int | None]] = {
    Operator.PLUS: add,
    Operator.MINUS: sub,
    Operator.TIMES: mul,
    Operator.DIVIDE: quotient,
    Operator.REMAINDER: remainder,
}


@dataclass(frozen=True, slots=True, eq=False)
class Constant:
    value: Value
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Reference:
    """The value of the parameter at this position in the model."""

    parameter: int
    span: Span


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Operation:
    """NOT has one operand, AND and OR have two or more, and the others have two."""

    operator: Operator
    operands: tuple["Expression", ...]
    span: Span


Expression = Constant | Reference | Operation


def nodes(expression: Expression) -> list[Expression]:
    """Every node, each after its operands. It does not recurse: real constraints nest deeply."""
    found, pending = [], [expression]
    while pending:
        node = pending.pop()
        found.append(node)
        if isinstance(node, Operation):
            pending.extend(node.operands)
    return found[::-1]


def fold(
    expression: Expression,
    leaf: Callable[[Constant | Reference], T],
    combine: Callable[[Operation, list[T]], T],
) -> T:
    """Computes a result for each node from those of its operands, and returns the root's."""
    results: list[T] = []
    for node in nodes(expression):
        if isinstance(node, Operation):
            count = len(node.operands)
            results[-count:] = [combine(node, results[-count:])]
        else:
            results.append(leaf(node))
    return results[0]


def parameters_in(expression: Expression) -> list[int]:
    return sorted({node.parameter for node in nodes(expression) if isinstance(node, Reference)})
