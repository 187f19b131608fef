"""A condition's truth for every combination of values of the few parameters in it."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citengine.model import (
    Constant,
    Expression,
    Operation,
    Operator,
    Parameter,
    Reference,
    Value,
    fold,
    label,
)
from citengine.model.expressions import (
    ARITHMETIC,
    COMPARISONS,
    EQUALITIES,
    compared_with_value,
    exact,
    parameters_in,
)

_LOGIC: dict[Operator, Callable[[Any, Any], Any]] = {
    Operator.AND: np.logical_and,
    Operator.OR: np.logical_or,
    Operator.IMPLIES: np.less_equal,
    Operator.IFF: np.equal,
}
_ON_ARRAYS: dict[Operator, Callable[[Any, Any], Any]] = {
    Operator.EQUAL: np.equal,
    Operator.UNEQUAL: np.not_equal,
    Operator.LESS: np.less,
    Operator.AT_MOST: np.less_equal,
    Operator.GREATER: np.greater,
    Operator.AT_LEAST: np.greater_equal,
}
# A check that merely saves a constraint must be quick enough to run as the user types.
_QUICK_COMBINATIONS = 50_000


def truth_table(
    condition: Expression, parameters: Sequence[Parameter], most: int
) -> tuple[list[int], NDArray[np.bool_]] | None:
    """The parameters that vary, and an array with an axis for each. None if it exceeds `most`."""
    named = parameters_in(condition)
    axes = [p for p in named if len(parameters[p].values) > 1]
    if math.prod(len(parameters[p].values) for p in axes) > most:
        return None

    def along(axis: int | None, values: Sequence[Value]) -> Any:
        shape = [len(values) if p == axis else 1 for p in axes]
        if isinstance(values[0], bool):
            return np.array([value is True for value in values]).reshape(shape)
        return np.array(exact(values), object).reshape(shape)

    columns = {p: along(p, parameters[p].values) for p in named}

    has_text = any(str in map(type, parameters[p].values) for p in named)

    def leaf(node: Constant | Reference) -> Any:
        return along(None, [node.value]) if isinstance(node, Constant) else columns[node.parameter]

    def combine(node: Operation, operands: list[Any]) -> Any:
        if node.operator is Operator.NOT:
            return np.logical_not(operands[0])
        if node.operator in _LOGIC:
            return reduce(_LOGIC[node.operator], operands)
        if (found := compared_with_value(node)) and parameters[found[0]].is_boolean:
            position, value = found
            operands = [along(position, parameters[position].labels), along(None, [label(value)])]
        # Only arithmetic can leave an operand with no value.
        is_plain = node.operator in EQUALITIES or not has_text
        if node.operator in COMPARISONS and is_plain and Operation not in map(type, node.operands):
            return _ON_ARRAYS[node.operator](*operands)
        apply = ARITHMETIC.get(node.operator) or COMPARISONS[node.operator]
        each = np.frompyfunc(lambda a, b: None if a is None or b is None else apply(a, b), 2, 1)
        return np.asarray(each(*operands), object if node.operator in ARITHMETIC else bool)

    return axes, np.asarray(fold(condition, leaf, combine), bool)


def may_hold(condition: Expression, parameters: Sequence[Parameter]) -> bool | None:
    """Whether any values make the condition true, or None if there are too many to try."""
    found = truth_table(condition, parameters, _QUICK_COMBINATIONS)
    return bool(found[1].any()) if found else None
