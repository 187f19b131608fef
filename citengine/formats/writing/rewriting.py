"""The model's expressions as formulas. What a language lacks is spelled out value by value."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from citengine import limits
from citengine.errors import LimitError, Problem, Span
from citengine.formats.writing.formulas import (
    Choice,
    Comparison,
    Condition,
    Dialect,
    Formula,
    join,
    size,
)
from citengine.formats.writing.notes import Notes
from citengine.model import Constant, Expression, Model, Operation, Operator, Reference, fold
from citengine.model.expressions import ARITHMETIC, EQUALITIES, compared_with_value
from citengine.model.truth import truth_table

AND, OR, IMPLIES = Operator.AND, Operator.OR, Operator.IMPLIES


class Sides(NamedTuple):
    """A condition and its negation.

    Each is shaped as "and" over "or". PICT multiplies out the negation of a constraint, which
    takes it no time for that shape and exponential time for the other.
    """

    holds: Formula
    fails: Formula

    def negated(self) -> "Sides":
        return Sides(self.fails, self.holds)


class Rewriter:
    def __init__(self, model: Model, dialect: Dialect) -> None:
        self._model, self._dialect = model, dialect
        self._written = 0

    def constraints(self, notes: Notes) -> Iterator[Condition]:
        """The model's constraints, as one condition for each line to write."""
        for constraint in self._model.stated_constraints:
            formula = self.formula(constraint.expression, constraint.span)
            if formula is True:
                notes.note("This constraint is always true, so it is left out.", constraint.span)
            yield from self._dialect.statements(formula)

    def formula(self, condition: Expression, span: Span) -> Formula:
        """Raises `LimitError` if it is too large to write, since no constraint may be left out."""
        self._span, self._spelled = span, 0
        sides: Sides = fold(condition, self._leaf, self._combine)
        self._written += size(sides.holds)
        self._check(self._written)
        return sides.holds

    def _leaf(self, node: Constant | Reference) -> Any:
        if isinstance(node, Constant):
            return Sides(node.value, not node.value) if isinstance(node.value, bool) else None
        if self._model.parameters[node.parameter].is_boolean:
            codes = self._model.parameters[node.parameter].value_codes
            others = tuple(code for value, code in codes.items() if value is not True)
            return Sides(Choice(node.parameter, (codes[True],)), Choice(node.parameter, others))
        return None

    def _combine(self, node: Operation, operands: list[Any]) -> Any:
        kind, left, right = node.operator, operands[0], operands[-1]
        named = compared_with_value(node)
        if left is None or (named and self._model.parameters[named[0]].absent is not None):
            return None if kind in ARITHMETIC else self._comparison(node)
        if kind is Operator.NOT:
            return left.negated()
        if kind in (AND, OR):
            holds, fails = zip(*operands, strict=True)
            if kind is AND:
                return Sides(join(AND, holds), join(OR, fails))
            return Sides(join(OR, holds), join(AND, fails))
        if kind is IMPLIES:
            return Sides(_implies(left, right), join(AND, [left.holds, right.fails]))
        same = Sides(_equivalent(left, right), _equivalent(left, right.negated()))
        self._check(size(same.holds))
        return same.negated() if kind is Operator.UNEQUAL else same

    def _comparison(self, node: Operation) -> Sides:
        atom: Choice | Comparison | None = self._dialect.comparison(node)
        match node.operands:
            case (Reference(index), Constant(value)) | (Constant(value), Reference(index)):
                if node.operator in EQUALITIES:
                    wanted = node.operator is Operator.EQUAL
                    codes = self._model.parameters[index].value_codes
                    if value not in codes:
                        return Sides(not wanted, wanted)
                    atom = Choice(index, (codes[value],), wanted)
        if atom:
            return Sides(atom, atom.opposite())
        found = truth_table(node, self._model.parameters, limits.REWRITTEN_COMBINATIONS)
        if not found:
            raise self._too_large(f"{limits.REWRITTEN_COMBINATIONS:,} combinations of values")
        axes, table = found
        return Sides(self._spelled_out(axes, table), self._spelled_out(axes, ~table))

    def _spelled_out(self, axes: list[int], table: NDArray[np.bool_]) -> Formula:
        """Splits on the parameter with the fewest different cases. It recurses once for each."""
        if table.all() or not table.any():
            return bool(table.any())
        if len(axes) == 1:
            return self._among(axes[0], np.flatnonzero(table).tolist())
        splits = [_cases(table, axis) for axis in range(len(axes))]
        axis = min(range(len(axes)), key=lambda axis: len(splits[axis]))
        rest, parts = axes[:axis] + axes[axis + 1 :], []
        for codes in splits[axis]:
            others = sorted(set(range(table.shape[axis])).difference(codes))
            then = self._spelled_out(rest, np.asarray(table.take(codes[0], axis)))
            parts.append(join(IMPLIES, [self._among(axes[axis], others), then]))
        return join(AND, parts)

    def _among(self, index: int, codes: Sequence[int]) -> Formula:
        """The shortest of a list, the list of the other values, and bounds."""
        values, chosen = self._model.parameters[index].values, set(codes)
        others = tuple(code for code in range(len(values)) if code not in chosen)
        if not codes or not others:
            return bool(codes)
        options: list[Formula] = [Choice(index, tuple(codes)), Choice(index, others, False)]
        if self._dialect.is_ordered(index):
            order = sorted(range(len(values)), key=values.__getitem__)
            options.append(self._bounds(index, order, chosen))
        shortest = min(options, key=size)
        self._spelled += size(shortest)
        self._check(self._spelled)
        return shortest

    def _bounds(self, index: int, order: list[int], chosen: set[int]) -> Formula:
        """For each run of values that are not chosen, says "below it or above it"."""
        name, values = self._dialect.names[index], self._dialect.values[index]
        gaps = []
        for wanted, run in groupby(order, chosen.__contains__):
            if not wanted:
                codes = list(run)
                first, last = codes[0], codes[-1]
                below = first != order[0] and Comparison(name, Operator.LESS, values[first])
                above = last != order[-1] and Comparison(name, Operator.GREATER, values[last])
                gaps.append(join(OR, [below, above]))
        return join(AND, gaps)

    def _check(self, comparisons: int) -> None:
        if comparisons > limits.REWRITTEN_COMPARISONS:
            raise self._too_large(f"{limits.REWRITTEN_COMPARISONS:,} comparisons")

    def _too_large(self, amount: str) -> LimitError:
        message = (
            f"{self._dialect.title} can only say this value by value, which takes more than "
            f"{amount}. Split it up, or give its parameters fewer values."
        )
        return LimitError(Problem(message, self._model.source, self._span))


def _implies(left: Sides, right: Sides) -> Formula:
    return join(IMPLIES, [left.fails, right.holds])


def _equivalent(left: Sides, right: Sides) -> Formula:
    return join(AND, [_implies(left, right), _implies(right, left)])


def _cases(table: NDArray[np.bool_], axis: int) -> list[list[int]]:
    """The codes on this axis, grouped by what they leave of the table."""
    groups = defaultdict(list)
    for code, rest in enumerate(np.moveaxis(table, axis, 0)):
        groups[rest.tobytes()].append(code)
    return list(groups.values())
