"""Comparisons of arithmetic over wide ranges, worked out a whole layer at a time.

A number is a diagram whose ends are its values, so a sum has a node for each partial sum.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from citengine import limits
from citengine.model import Constant, Expression, Model, Operation, Operator, Reference, fold
from citengine.model.expressions import ARITHMETIC, COMPARISONS, exact

Nodes = NDArray[np.int64]

# One operation takes about 50 bytes for each edge that it makes.
MOST_EDGES = 3_000_000


class Function(NamedTuple):
    """`layers[parameter][node, code]` is a node of the next layer or, after the last, a position
    in `values`. The root is node 0. The value is None where it divides by zero.
    """

    layers: dict[int, Nodes]
    values: Sequence[Any]


class _TooWideError(Exception):
    pass


def tabulated(model: Model, depth: Mapping[int, int], comparison: Operation) -> Function | None:
    """The comparison's truth, with layers in the order of `depth`. None if that is too large."""

    def leaf(node: Constant | Reference) -> Function:
        if isinstance(node, Constant):
            return Function({}, exact([node.value]))
        values = exact(model.parameters[node.parameter].values)
        return Function({node.parameter: np.arange(len(values), dtype=np.int64)[None]}, values)

    def combine(node: Operation, operands: list[Function]) -> Function:
        left, right = operands
        if len(left.values) * len(right.values) > limits.ARITHMETIC_PAIRS:
            raise _TooWideError
        return _applied(ARITHMETIC[node.operator], left, right, depth)

    try:
        terms = [(sign, fold(term, leaf, combine)) for sign, term in _terms(comparison)]
        # Text differs from every number, though it cannot be subtracted from one.
        if comparison.operator is Operator.UNEQUAL and any(
            str in map(type, term.values) for _, term in terms
        ):
            return None
        # In the diagram's own order, a layer need remember nothing but the sum so far.
        terms.sort(key=lambda term: min(map(depth.__getitem__, term[1].layers), default=-1))
        total = zero = Function({}, [0])
        for sign, term in terms:
            total = _applied(ARITHMETIC[sign], total, term, depth)
        return _applied(COMPARISONS[comparison.operator], total, zero, depth)
    except _TooWideError:
        return None


def _terms(comparison: Operation) -> Iterator[tuple[Operator, Expression]]:
    """Those of its left side minus its right, each with its sign."""
    pending = list(zip((True, False), comparison.operands, strict=True))
    while pending:
        adds, node = pending.pop()
        if isinstance(node, Operation) and node.operator in (Operator.PLUS, Operator.MINUS):
            left, right = node.operands
            pending += [(adds, left), (adds == (node.operator is Operator.PLUS), right)]
        else:
            yield Operator.PLUS if adds else Operator.MINUS, node


def _applied(
    calculate: Callable[[Any, Any], Any], left: Function, right: Function, depth: Mapping[int, int]
) -> Function:
    """Going down, a node is a pair of the operands' nodes. Going up, equal ones are merged."""
    ours = theirs = np.zeros(1, np.int64)
    layers, edges = {}, 0
    for parameter in sorted(left.layers.keys() | right.layers.keys(), key=depth.__getitem__):
        size = (left if parameter in left.layers else right).layers[parameter].shape[1]
        if (edges := edges + len(ours) * size) > MOST_EDGES:
            raise _TooWideError
        ours, theirs, layers[parameter] = distinct_pairs(
            _children(left, parameter, ours), _children(right, parameter, theirs)
        )
    firsts = map(left.values.__getitem__, ours.tolist())
    seconds = map(right.values.__getitem__, theirs.tolist())
    values: dict[Any, int] = {}
    results = (
        None if a is None or b is None else calculate(a, b)
        for a, b in zip(firsts, seconds, strict=True)
    )
    merged = np.fromiter((values.setdefault(v, len(values)) for v in results), np.int64, len(ours))
    for parameter in reversed(layers):
        layers[parameter], merged = _distinct_rows(merged[layers[parameter]])
    return Function(layers, list(values))


def _children(function: Function, parameter: int, nodes: Nodes) -> Nodes:
    return function.layers[parameter][nodes] if parameter in function.layers else nodes[:, None]


def distinct_pairs(firsts: Nodes, seconds: Nodes) -> tuple[Nodes, Nodes, Nodes]:
    """The two sides of each distinct pair, and the position among those of each given pair."""
    width = int(seconds.max()) + 1
    keys = firsts * width + seconds
    distinct, positions = np.unique(keys, return_inverse=True)
    return distinct // width, distinct % width, positions.reshape(keys.shape)


def _distinct_rows(rows: Nodes) -> tuple[Nodes, Nodes]:
    whole = rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1]))).ravel()
    _, first, positions = np.unique(whole, return_index=True, return_inverse=True)
    return rows[first], positions
