"""The conditions that negative values imply."""

from collections.abc import Sequence

from citengine.errors import Span
from citengine.model.expressions import Constant, Expression, Operation, Operator, Reference
from citengine.model.values import Value


def one_of(parameter: int, values: Sequence[Value], span: Span) -> Expression:
    reference = Reference(parameter, span)
    return any_of([Operation(Operator.EQUAL, (reference, Constant(v, span)), span) for v in values])


def any_of(conditions: Sequence[Expression]) -> Expression:
    first = conditions[0]
    return Operation(Operator.OR, tuple(conditions), first.span) if conditions[1:] else first


def none_of(conditions: Sequence[Expression]) -> Expression:
    return _all_of([Operation(Operator.NOT, (one,), one.span) for one in conditions])


def at_most_one_of(conditions: Sequence[Expression]) -> Expression:
    """Sets each half against the other, which takes n log n terms where all pairs take n²."""
    pieces: list[Expression] = []
    pending = [conditions]
    while pending:
        some = pending.pop()
        halves = some[: len(some) // 2], some[len(some) // 2 :]
        pieces.append(none_of([_all_of([any_of(half) for half in halves])]))
        pending += [half for half in halves if half[1:]]
    return _all_of(pieces)


def _all_of(conditions: Sequence[Expression]) -> Expression:
    first = conditions[0]
    return Operation(Operator.AND, tuple(conditions), first.span) if conditions[1:] else first
