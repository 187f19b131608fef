"""Expressions to binary decision diagrams, and those to multi-valued ones.

A condition compiles to a BDD. A number or a name compiles to a map from each of its possible
values to the BDD of when it has that value; where it divides by zero it has no value at all.
That costs a BDD operation for each pair of operands, so wide arithmetic is tabulated instead.
"""

import operator as python
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from citengine import limits
from citengine.errors import LimitError, Problem
from citengine.model import Constant, Expression, Model, Operation, Operator, Reference, fold
from citengine.model.expressions import ARITHMETIC, compared_with_value, exact, parameters_in
from citengine.space.arithmetic import Function, distinct_pairs, tabulated
from citengine.space.diagram import ACCEPT, REJECT, Diagram
from citengine.space.pieces import Piece

Bdd = Any
Cases = dict[Any, Bdd]

# Below this many bits no BDD can come near the limit, so sizes need no watching.
_SAFE_BITS = 20
# Arithmetic is quicker without tables if it has one parameter, or no more bits than this.
_NARROW_BITS = 8
_SHARED_BITS = 7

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
        layers = []
        current = [root]
        for parameter in parameters:
            if (most_nodes := most_nodes - len(current)) < 0:
                return None
            bits, size = self.bits[parameter], self.model.sizes[parameter]
            below = _Expansion(self.true, self.first_level[parameter] + bits)
            layers.append(tuple(below.children(node, bits)[:size] for node in current))
            current = below.following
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

    def _leaf(self, node: Constant | Reference) -> Bdd | Cases:
        if isinstance(node, Reference):
            cases, declared = self.cases[node.parameter], self.model.parameters[node.parameter]
            return cases.get(True, self.false) if declared.is_boolean else cases
        if isinstance(node.value, bool):
            return self.true if node.value else self.false
        return dict.fromkeys(exact([node.value]), self.true)

    def _combine(self, node: Operation, operands: list[Any]) -> Bdd | Operation:
        """Arithmetic is left as it is, until it is compared."""
        kind, left, right = node.operator, operands[0], operands[-1]
        if kind in ARITHMETIC:
            return node
        if isinstance(left, Operation) or isinstance(right, Operation):
            return self._compare_arithmetic(node)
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
        return self._compare(node, left, right)

    def _compare_arithmetic(self, node: Operation) -> Bdd:
        bits = ([self.bits[p] for p in parameters_in(side)] for side in node.operands)
        is_wide = any(each[1:] and sum(each) > _NARROW_BITS for each in bits)
        if is_wide and (truth := tabulated(self.model, self.depth, node)):
            return self._watched(node, self._from_table(truth))
        left, right = (fold(side, self._leaf, self._calculate) for side in node.operands)
        return self._compare(node, left, right)

    def _from_table(self, truth: Function) -> Bdd:
        """From the last bit up, with one operation for each node."""
        below = [self.true if value else self.false for value in truth.values]
        for parameter, layer in reversed(truth.layers.items()):
            first, bits = self.first_level[parameter], self.bits[parameter]
            nodes = np.pad(layer, ((0, 0), (0, 2**bits - layer.shape[1])), "edge")
            for level in reversed(range(first, first + bits)):
                bit = self.bdd.var(f"x{level}")
                lows, highs, nodes = distinct_pairs(nodes[:, ::2], nodes[:, 1::2])
                below = [
                    below[low] if low == high else self.bdd.ite(bit, below[high], below[low])
                    for low, high in zip(lows.tolist(), highs.tolist(), strict=True)
                ]
            below = [below[node] for node in nodes[:, 0].tolist()]
        return below[0]

    def _join(self, node: Operation, join: Callable[[Bdd, Bdd], Bdd], parts: list[Bdd]) -> Bdd:
        """Joins in pairs, so that thousands of terms cost n log n and not n squared."""
        while len(parts) > 1:
            joined = list(map(join, parts[::2], parts[1::2]))
            if self.watching:
                joined = [self._watched(node, part) for part in joined]
            parts = joined + parts[2 * len(joined) :]
        return parts[0] if parts else self.false

    def _calculate(self, node: Operation, operands: list[Cases]) -> Cases:
        left, right = operands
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


class _Expansion:
    """Follows BDD nodes through one parameter's bits, which stop short of the level `end`.

    `following` has the nodes that they lead to, in order of first use.
    """

    def __init__(self, true: Bdd, end: int) -> None:
        self.following: list[Bdd] = []
        self._end = end
        self._known: dict[int, tuple[int, ...]] = {int(true): (ACCEPT,), int(~true): (REJECT,)}

    def children(self, node: Bdd, bits: int) -> tuple[int, ...]:
        """One for each setting of the last bits. It recurses once for each bit."""
        if (found := self._known.get(key := int(node))) is None:
            if (rest := self._end - node.level - 1) < 0:
                found = (len(self.following),)
                self.following.append(node)
            else:
                low, high = (~node.low, ~node.high) if node.negated else (node.low, node.high)
                found = self.children(low, rest) + self.children(high, rest)
            # Nodes share their lowest bits most, and those take the least room.
            if rest < _SHARED_BITS:
                self._known[key] = found
        return found * ((1 << bits) // len(found))


def _numbers(cases: Cases) -> Cases:
    return {value: when for value, when in cases.items() if not isinstance(value, str)}


def can_hold(model: Model, condition: Expression) -> bool:
    """Whether any values make the condition true, whatever the constraints say."""
    piece = Piece(0, condition, parameters_in(condition))
    compiler = Compiler(model, piece.parameters)
    return bool(compiler.condition(piece) != compiler.false)
