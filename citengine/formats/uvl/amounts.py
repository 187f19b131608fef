"""A comparison of attributes as a condition on features. The engine cannot add Booleans."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

from citengine import limits
from citengine.formats.syntax.builder import Builder
from citengine.formats.syntax.features import all_of, any_of
from citengine.formats.syntax.terms import Typed
from citengine.formats.syntax.tokens import TooLargeError
from citengine.model import Constant, Operation, Operator, Reference, fold
from citengine.model.expressions import ARITHMETIC, COMPARISONS, Number

# For each value that an amount can have, the conditions that together give it that value.
_Cases = dict[Number | None, list[Typed]]


def compare(operator: Operator, left: Typed, right: Typed, builder: Builder) -> Typed:
    span = left.span.through(right.span)

    def leaf(node: Constant | Reference) -> _Cases:
        if isinstance(node, Constant):
            return {Fraction(node.value): []}
        builder.note("An attribute counts as 0 in a test that lacks its feature.", node.span)
        absent = Operation(Operator.NOT, (node,), span)
        return {1: [Typed(node, "condition", span)], 0: [Typed(absent, "condition", span, 1, 2)]}

    def combine(node: Operation, operands: list[_Cases]) -> _Cases:
        apply = ARITHMETIC.get(node.operator) or COMPARISONS[node.operator]
        # Each case of one side is written once beside each of the other.
        builder.expand(_size(operands[0]) * len(operands[1]), span)
        builder.expand(_size(operands[1]) * len(operands[0]), span)
        ways = defaultdict(list)
        for (a, first), (b, second) in product(*(cases.items() for cases in operands)):
            # A division by zero has no value, so no comparison with it holds.
            if a is not None and b is not None:
                ways[checked(apply(Fraction(a), Fraction(b)))].append(first + second)
        return {
            value: [any_of(list(map(all_of, each)))] if all(each) else []
            for value, each in ways.items()
        }

    def checked(value: Number | None) -> Number | None:
        if value and max(abs(value.numerator), value.denominator) > 10**limits.INTEGER_DIGITS:
            message = f"This makes a number of more than {limits.INTEGER_DIGITS} digits."
            raise TooLargeError(message, span)
        return value

    whole = Operation(operator, (left.expression, right.expression), span)
    holds = fold(whole, leaf, combine).get(True)
    if not holds:
        return Typed(Constant(holds is not None, span), "condition", span)
    return holds[0]._replace(span=span)


def _size(cases: _Cases) -> int:
    return sum(condition.size for conditions in cases.values() for condition in conditions)
