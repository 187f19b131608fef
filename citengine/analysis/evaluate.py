"""Constraints evaluated directly on whole tests. It is a check on the valid space, so uses none."""

import operator as python
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from citengine.model import Constant, Expression, Model, Operation, Operator, Reference, Value, fold
from citengine.model.expressions import ARITHMETIC, COMPARISONS, EQUALITIES, exact


class _Column(NamedTuple):
    """A number or a name in each test: `values[codes[test]]`, or None where it divides by zero."""

    values: Sequence[Any]
    codes: Any


def broken_constraints(model: Model, tests: NDArray[np.int16]) -> dict[int, list[int]]:
    """For each test that breaks any constraints, their positions."""
    conditions = [constraint.expression for constraint in model.all_constraints]
    return by_test(~holds for holds in truths(model, conditions, tests))


def by_test(flags: Iterable[NDArray[np.bool_]]) -> dict[int, list[int]]:
    """For each test that any of the arrays flag, their positions."""
    found: dict[int, list[int]] = {}
    for position, each in enumerate(flags):
        for test in each.nonzero()[0].tolist():
            found.setdefault(test, []).append(position)
    return found


def truths(
    model: Model, conditions: Iterable[Expression], tests: NDArray[np.int16]
) -> Iterator[NDArray[np.bool_]]:
    """For each condition, whether it holds in each test. Those state every cell that it names.

    All tests are evaluated at once: a condition is an integer with a bit for each test.
    """
    everywhere = (1 << len(tests)) - 1

    def as_bits(flags: NDArray[np.bool_]) -> int:
        flags = np.broadcast_to(flags, len(tests))
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    @cache
    def cells(index: int) -> _Column | int:
        parameter = model.parameters[index]
        if parameter.is_boolean:
            return has(index, True)
        return _Column(exact(parameter.values), tests[:, index].astype(np.int64))

    # A chain of rules asks the same again in each of them.
    @lru_cache(maxsize=1024)
    def has(index: int, value: Value) -> int:
        code = model.parameters[index].value_codes.get(value, model.sizes[index])
        return as_bits(tests[:, index] == code)

    def leaf(node: Constant | Reference) -> _Column | int:
        if isinstance(node, Reference):
            return cells(node.parameter)
        if isinstance(node.value, bool):
            return everywhere if node.value else 0
        return _Column(exact([node.value]), 0)

    def combine(node: Operation, operands: list[Any]) -> Any:
        kind, left, right = node.operator, operands[0], operands[-1]
        if kind is Operator.NOT:
            return everywhere ^ left
        if kind in (Operator.AND, Operator.OR):
            return reduce(python.and_ if kind is Operator.AND else python.or_, operands)
        if kind is Operator.IMPLIES:
            return everywhere ^ left | right
        match node.operands:
            # Thousands of these may name one parameter of thousands of values.
            case Reference(index), Constant(value) if kind in EQUALITIES:
                same = has(index, value)
                return same if kind is Operator.EQUAL else everywhere ^ same
        if isinstance(left, int):
            return left ^ right if kind is Operator.UNEQUAL else left ^ right ^ everywhere
        if kind in ARITHMETIC:
            return _apply(ARITHMETIC[kind], left, right)
        return as_bits(_flags(_apply(COMPARISONS[kind], left, right)))

    for condition in conditions:
        bits = fold(condition, leaf, combine) if len(tests) else 0
        octets = np.frombuffer(bits.to_bytes(len(tests) // 8 + 1, "little"), np.uint8)
        yield np.unpackbits(octets, count=len(tests), bitorder="little").view(np.bool_)


def _flags(column: _Column) -> NDArray[np.bool_]:
    return np.asarray(np.array(column.values, np.bool_)[column.codes])


def _apply(function: Callable[[Any, Any], Any], left: _Column, right: _Column) -> _Column:
    """Calls the function once for each pair of values, with Python's exact numbers."""
    width = len(right.values)
    codes = left.codes * width + right.codes
    pairs: Sequence[int] = range(len(left.values) * width)
    if len(pairs) > np.size(codes):
        occurring, codes = np.unique(codes, return_inverse=True)
        pairs = occurring.tolist()
    operands = ((left.values[pair // width], right.values[pair % width]) for pair in pairs)
    return _Column([None if None in pair else function(*pair) for pair in operands], codes)
