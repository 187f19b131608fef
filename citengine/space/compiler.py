"""Expressions to binary decision diagrams, and those to multi-valued ones.

A condition compiles to a BDD. A number or a name compiles to a map from each of its possible
values to the BDD of when it has that value; where it divides by zero it has no value at all.
"""

import operator as python
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from citengine import limits
from citengine.errors import LimitError, Problem
from citengine.model import Constant, Expression, Model, Operation, Operator, Reference, fold
from citengine.model.expressions import ARITHMETIC, compared_with_value, exact, parameters_in
from citengine.space.diagram import ACCEPT, REJECT, Diagram
from citengine.space.pieces import Piece

Bdd = Any
Cases = dict[Any, Bdd]

# Below this many bits no BDD can come near the limit, so sizes need no watching.
_SAFE_BITS = 20

TOO_INTRICATE = (
    f"This condition needs more than {limits.CONSTRAINT_NODES:,} decision diagram nodes. "
    "Split it into several constraints over fewer parameters."
)


class Compiler:
    """Compiles pieces over these parameters, in this order."""

    def __init__(self, model: Model, order: Sequence[int]) -> None:
        import dd  # Slow to import, and a model without constraints never needs it.

        self.model, self.order = model, order
        self.depth = {parameter: depth for depth, parameter in enumerate(order)}
        self.bits = {p: (model.sizes[p] - 1).bit_length() for p in order}
        self.owner = [p for p in order for _ in range(self.bits[p])]
        self.first_level = dict(zip(order, accumulate(self.bits.values(), initial=0), strict=False))
        if dd.BDD.__module__ == "dd.cudd":
            self.bdd = dd.BDD(memory_estimate=2**28, initial_cache_size=2**12)
        else:
            self.bdd = dd.BDD()
            # The pure-Python back end recurses once or twice for each variable.
            sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + 3 * len(self.owner)))
        self.bdd.configure(reordering=False)
        self.bdd.declare(*(f"x{level}" for level in range(len(self.owner))))
        self.true, self.false = self.bdd.true, self.bdd.false
        self.cases = {parameter: self._encode(parameter) for parameter in order}
        self.watching = False

    def condition(self, piece: Piece) -> Bdd:
        self.watching = sum(map(self.bits.__getitem__, piece.parameters)) > _SAFE_BITS
        return fold(piece.expression, self._leaf, self._combine)

    def flatten(self, root: Bdd, most_nodes: int) -> Diagram | None:
        """The diagram of a BDD, or None if it would have more than `most_nodes`."""
        parameters = sorted(
            {self.owner[int(name[1:])] for name in root.support}, key=self.depth.__getitem__
        )
        ends = {int(self.true): ACCEPT, int(self.false): REJECT}
        layers = []
        current = [root]
        for parameter in parameters:
            if (most_nodes := most_nodes - len(current)) < 0:
                return None
            following: list[Bdd] = []
            numbers = ends.copy()
            layer = []
            for node in current:
                children = []
                for child in self._cofactors(node, parameter):
                    if (key := int(child)) not in numbers:
                        numbers[key] = len(following)
                        following.append(child)
                    children.append(numbers[key])
                layer.append(tuple(children))
            layers.append(tuple(layer))
            current = following
        return Diagram(tuple(parameters), tuple(layers), root != self.false)

    def _encode(self, parameter: int) -> Cases:
        """Values are written in binary. Codes past the last value stand for it too."""
        cubes = [self.true]
        for level in range(self.bits[parameter]):
            bit = self.bdd.var(f"x{self.first_level[parameter] + level}")
            cubes = [cube & side for cube in cubes for side in (~bit, bit)]
        declared = self.model.parameters[parameter]
        while len(cubes) > len(declared.values):
            surplus = cubes.pop()
            cubes[-1] |= surplus
        return dict(zip(exact(declared.values), cubes, strict=True))

    def _cofactors(self, node: Bdd, parameter: int) -> list[Bdd]:
        nodes = [node]
        first = self.first_level[parameter]
        for level in range(first, first + self.bits[parameter]):
            halves = []
            for half in nodes:
                if half.level != level:
                    halves += [half, half]
                elif half.negated:
                    halves += [~half.low, ~half.high]
                else:
                    halves += [half.low, half.high]
            nodes = halves
        return nodes[: self.model.sizes[parameter]]

    def _leaf(self, node: Constant | Reference) -> Bdd | Cases:
        if isinstance(node, Reference):
            cases, declared = self.cases[node.parameter], self.model.parameters[node.parameter]
            return cases.get(True, self.false) if declared.is_boolean else cases
        if isinstance(node.value, bool):
            return self.true if node.value else self.false
        return dict.fromkeys(exact([node.value]), self.true)

    def _combine(self, node: Operation, operands: list[Any]) -> Bdd | Cases:
        kind, left, right = node.operator, operands[0], operands[-1]
        if kind is Operator.NOT:
            return ~left
        if kind is Operator.OR:
            return self._join(node, python.or_, operands)
        if kind is Operator.AND:
            return self._join(node, python.and_, operands)
        if kind is Operator.IMPLIES:
            return self._join(node, python.or_, [~left, right])
        if (named := compared_with_value(node)) and self.model.parameters[named[0]].is_boolean:
            left, right = self.cases[named[0]], {named[1]: self.true}
        if not isinstance(left, dict):
            same = self._watched(node, left.equiv(right))
            return ~same if kind is Operator.UNEQUAL else same
        if kind in ARITHMETIC:
            return self._calculate(node, left, right)
        return self._compare(node, left, right)

    def _join(self, node: Operation, join: Callable[[Bdd, Bdd], Bdd], parts: list[Bdd]) -> Bdd:
        """Joins in pairs, so that thousands of terms cost n log n and not n squared."""
        while len(parts) > 1:
            joined = list(map(join, parts[::2], parts[1::2]))
            if self.watching:
                joined = [self._watched(node, part) for part in joined]
            parts = joined + parts[2 * len(joined) :]
        return parts[0] if parts else self.false

    def _calculate(self, node: Operation, left: Cases, right: Cases) -> Cases:
        if len(left) * len(right) > limits.ARITHMETIC_PAIRS:
            raise self._too_large(
                node,
                f"This arithmetic combines {len(left):,} values with {len(right):,}, and the "
                f"limit is {limits.ARITHMETIC_PAIRS:,} pairs. Give the ranges a step.",
            )
        calculate = ARITHMETIC[node.operator]
        cases: Cases = {}
        for a, when_a in left.items():
            for b, when_b in right.items():
                if (value := calculate(a, b)) is not None:
                    cases[value] = cases.get(value, self.false) | (when_a & when_b)
        return {v: self._watched(node, when) for v, when in cases.items() if when != self.false}

    def _compare(self, node: Operation, left: Cases, right: Cases) -> Bdd:
        kind = node.operator
        if kind in (Operator.EQUAL, Operator.UNEQUAL):
            few, many = sorted((left, right), key=len)
            same = self._join(node, python.or_, [few[v] & many[v] for v in few if v in many])
            if kind is Operator.EQUAL:
                return same
            return ~same & self._defined(node, 0, left) & self._defined(node, 1, right)
        if not all(isinstance(value, str) for value in (*left, *right)):
            left, right = _numbers(left), _numbers(right)
        if kind in (Operator.LESS, Operator.AT_MOST):
            left, right = right, left
        count_below = bisect_left if kind in (Operator.LESS, Operator.GREATER) else bisect_right
        values = sorted(right)
        below = list(accumulate(map(right.__getitem__, values), python.or_, initial=self.false))
        parts = [when & below[count_below(values, value)] for value, when in left.items()]
        return self._join(node, python.or_, parts)

    def _defined(self, node: Operation, side: int, cases: Cases) -> Bdd:
        if isinstance(node.operands[side], Operation):
            return self._join(node, python.or_, list(cases.values()))
        return self.true

    def _watched(self, node: Operation, result: Bdd) -> Bdd:
        if self.watching and len(result) > limits.CONSTRAINT_NODES:
            raise self._too_large(node, TOO_INTRICATE)
        return result

    def _too_large(self, node: Operation, message: str) -> LimitError:
        return LimitError(Problem(message, self.model.source, node.span))


def _numbers(cases: Cases) -> Cases:
    return {value: when for value, when in cases.items() if not isinstance(value, str)}


def can_hold(model: Model, condition: Expression) -> bool:
    """Whether any values make the condition true, whatever the constraints say."""
    piece = Piece(0, condition, parameters_in(condition))
    compiler = Compiler(model, piece.parameters)
    return bool(compiler.condition(piece) != compiler.false)
