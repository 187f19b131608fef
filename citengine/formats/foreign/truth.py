"""A condition's truth for every combination of values of the few parameters in it."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citengine.model import Constant, Expression, Operation, Operator, Parameter, Reference, fold
from citengine.model.expressions import ARITHMETIC, COMPARISONS, exact, parameters_in

_LOGIC: dict[Operator, Callable[[Any, Any], Any]] = {
    Operator.AND: np.logical_and,
    Operator.OR: np.logical_or,
    Operator.IMPLIES: np.less_equal,
    Operator.IFF: np.equal,
}
# A check that merely saves a constraint must be quick enough to run as the user types.
_QUICK_COMBINATIONS = 50_000


def truth_table(
    condition: Expression, parameters: Sequence[Parameter], most: int
) -> tuple[list[int], NDArray[np.bool_]] | None:
    """The parameters that vary, and an array with an axis for each. None if it exceeds `most`."""
    axes = [p for p in parameters_in(condition) if len(parameters[p].values) > 1]
    if math.prod(len(parameters[p].values) for p in axes) > most:
        return None

    def leaf(node: Constant | Reference) -> Any:
        if isinstance(node, Constant):
            values, shape = exact([node.value]), [1] * len(axes)
        else:
            values = exact(parameters[node.parameter].values)
            shape = [len(values) if p == node.parameter else 1 for p in axes]
        return np.array(values, bool if isinstance(values[0], bool) else object).reshape(shape)

    def combine(node: Operation, operands: list[Any]) -> Any:
        if node.operator is Operator.NOT:
            return np.logical_not(operands[0])
        if node.operator in _LOGIC:
            return reduce(_LOGIC[node.operator], operands)
        apply = ARITHMETIC.get(node.operator) or COMPARISONS[node.operator]
        each = np.frompyfunc(lambda a, b: None if a is None or b is None else apply(a, b), 2, 1)
        return np.asarray(each(*operands), object if node.operator in ARITHMETIC else bool)

    return axes, np.asarray(fold(condition, leaf, combine), bool)


def may_hold(condition: Expression, parameters: Sequence[Parameter]) -> bool | None:
    """Whether any values make the condition true, or None if there are too many to try."""
    found = truth_table(condition, parameters, _QUICK_COMBINATIONS)
    return bool(found[1].any()) if found else None
