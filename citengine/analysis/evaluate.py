"""Constraints evaluated directly on whole tests. It is a check on the valid space, so uses none."""

import operator as python
from functools import cache, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citengine.model import Constant, Model, Operation, Operator, Reference, fold
from citengine.model.expressions import ARITHMETIC

_COMPARISONS = {
    Operator.EQUAL: python.eq,
    Operator.UNEQUAL: python.ne,
    Operator.LESS: python.lt,
    Operator.AT_MOST: python.le,
    Operator.GREATER: python.gt,
    Operator.AT_LEAST: python.ge,
}


def broken_constraints(model: Model, tests: NDArray[np.int16]) -> dict[int, list[int]]:
    """For each test that breaks any constraints, their positions.

    All tests are evaluated at once. A condition is an integer with a bit for each test. A number
    or a name is an array of Python objects, with None where it divides by zero.
    """
    everywhere = (1 << len(tests)) - 1

    def as_bits(truths: Any) -> int:
        packed = np.packbits(np.broadcast_to(truths, len(tests)), bitorder="little")
        return int.from_bytes(packed.tobytes(), "little")

    @cache
    def column(index: int) -> Any:
        parameter = model.parameters[index]
        values = np.array(parameter.values, object)[tests[:, index]]
        return as_bits(values.astype(bool)) if parameter.is_boolean else values

    @cache
    def has_value(index: int, value: str | int) -> int:
        return as_bits(column(index) == value)

    def leaf(node: Constant | Reference) -> Any:
        if isinstance(node, Reference):
            return column(node.parameter)
        if isinstance(node.value, bool):
            return everywhere if node.value else 0
        return np.array([node.value], object)

    def combine(node: Operation, operands: list[Any]) -> Any:
        kind, left, right = node.operator, operands[0], operands[-1]
        if kind is Operator.NOT:
            return everywhere ^ left
        if kind in (Operator.AND, Operator.OR):
            return reduce(python.and_ if kind is Operator.AND else python.or_, operands)
        if kind is Operator.IMPLIES:
            return everywhere ^ left | right
        unequal = everywhere if kind is Operator.UNEQUAL else 0
        if isinstance(left, int):
            return left ^ right ^ everywhere ^ unequal
        match kind, node.operands:
            case Operator.EQUAL | Operator.UNEQUAL, (Reference(index), Constant(value)):
                return has_value(index, value) ^ unequal
        function = ARITHMETIC.get(kind) or _COMPARISONS[kind]
        defined = np.frompyfunc(lambda a, b: None if None in (a, b) else function(a, b), 2, 1)
        result = defined(left, right)
        return result if kind in ARITHMETIC else as_bits(result.astype(bool))

    broken: dict[int, list[int]] = {}
    for position, constraint in enumerate(model.constraints if len(tests) else ()):
        if failing := everywhere ^ fold(constraint.expression, leaf, combine):
            octets = np.frombuffer(failing.to_bytes(len(tests) // 8 + 1, "little"), np.uint8)
            for test in np.flatnonzero(np.unpackbits(octets, bitorder="little")).tolist():
                broken.setdefault(test, []).append(position)
    return broken
