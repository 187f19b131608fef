"""Values, the expressions in constraints, and the one way to walk them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from operator import add, eq, ge, gt, le, lt, mul, ne, sub
from typing import Any, TypeVar

from citengine.errors import Span

Value = str | int | bool | Decimal
T = TypeVar("T")


def label(value: Value) -> str:
    """The text that stands for a value in tables and messages."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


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


Number = int | Fraction


def exact(values: Sequence[Value]) -> Sequence[Value | Fraction]:
    """A parameter's values, or a constant, as operands. One decimal makes every number a fraction.

    So the types in an expression, and not a test's values, decide how it divides.
    """
    if Decimal not in map(type, values):
        return values
    return [value if isinstance(value, str) else Fraction(value) for value in values]


def quotient(a: Number, b: Number) -> Number | None:
    """Exact, but between integers it truncates toward zero.

    Dividing by zero has no value, and makes its comparison false.
    """
    if b == 0:
        return None
    return _truncated(a, b) if isinstance(a, int) and isinstance(b, int) else Fraction(a, b)


def remainder(a: Number, b: Number) -> Number | None:
    return None if b == 0 else a - b * _truncated(a, b)


def _truncated(a: Number, b: Number) -> int:
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def _of_numbers(calculate: Callable[[Any, Any], Number | None]) -> Callable[..., Number | None]:
    """Arithmetic on text, such as N/A, has no value."""
    return lambda a, b: None if type(a) is str or type(b) is str else calculate(a, b)


def _of_one_kind(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    """Text is neither more nor less than a number."""
    return lambda a, b: (type(a) is str) == (type(b) is str) and compare(a, b)


COMPARISONS: dict[Operator, Callable[[Any, Any], bool]] = {
    Operator.EQUAL: eq,
    Operator.UNEQUAL: ne,
    Operator.LESS: _of_one_kind(lt),
    Operator.AT_MOST: _of_one_kind(le),
    Operator.GREATER: _of_one_kind(gt),
    Operator.AT_LEAST: _of_one_kind(ge),
}
ARITHMETIC: dict[Operator, Callable[[Number, Number], Number | None]] = {
    Operator.PLUS: _of_numbers(add),
    Operator.MINUS: _of_numbers(sub),
    Operator.TIMES: _of_numbers(mul),
    Operator.DIVIDE: _of_numbers(quotient),
    Operator.REMAINDER: _of_numbers(remainder),
}


@dataclass(frozen=True, slots=True, eq=False)
class Constant:
    value: Value
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Reference:
    """The value of the parameter at this position in the model.

    That of a Boolean is a condition, which holds where it is true. It can be compared with N/A too.
    """

    parameter: int
    span: Span


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Operation:
    """NOT has one operand, AND and OR have two or more, and the others have two."""

    operator: Operator
    operands: tuple["Expression", ...]
    span: Span


Expression = Constant | Reference | Operation
# Until it is lowered, `invalid` is a reference to a Boolean at this position.
INVALID = -1


def joined(operator: Operator, operands: Sequence[Expression], span: Span) -> Expression:
    if len(operands) > 1:
        return Operation(operator, tuple(operands), span)
    return operands[0] if operands else Constant(operator is Operator.AND, span)


def one_of(
    reference: Reference, values: Iterable[Value], span: Span, wanted: bool = True
) -> Expression:
    """The parameter has one of these values or, if they are not `wanted`, none of them."""
    sign = Operator.EQUAL if wanted else Operator.UNEQUAL
    each = [Operation(sign, (reference, Constant(value, span)), span) for value in values]
    return joined(Operator.OR if wanted else Operator.AND, each, span)


def compared_with_value(node: Operation) -> tuple[int, Value] | None:
    """The parameter and the value of `p = v` or `p != v`, either way round."""
    match node.operands:
        case (Reference(at), Constant(value)) | (Constant(value), Reference(at)):
            return (at, value) if node.operator in EQUALITIES else None
    return None


def as_choice(node: Operation) -> tuple[Expression, Expression, Expression] | None:
    """The parts of `if a then b else c`: it is `(a => b) && (a || c)`, with one object as `a`."""
    match node:
        case Operation(
            Operator.AND,
            (Operation(Operator.IMPLIES, (test, then)), Operation(Operator.OR, (again, otherwise))),
        ) if test is again:
            return test, then, otherwise
    return None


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
