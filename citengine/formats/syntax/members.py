"""What a comparison says of the classes in it. It must say the same of all of a class's members.

A range may have billions of members, so it is judged by its bounds, and halved where those leave
the answer open.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from citengine.formats.syntax.tokens import StatementError, TooLargeError
from citengine.model import Constant, Operation, Operator, Parameter, Reference, Value, fold, label
from citengine.model.expressions import (
    ARITHMETIC,
    COMPARISONS,
    EQUALITIES,
    compared_with_value,
    exact,
    parameters_in,
)

MOST_CASES = 100_000
# Bounds that settle nothing.
_OPEN = object()


class SplitError(StatementError):
    """The answer differs among the members of the class that has this `code`."""

    code: int


class _Stretch(NamedTuple):
    """The members of one value, from one position to another. A plain value is its own member."""

    code: int
    first: int
    last: int


_Case = dict[int, _Stretch]


def numeric_uses(comparison: Operation) -> set[int]:
    """The parameters that it orders or calculates with."""
    is_equality = comparison.operator in EQUALITIES
    sides = (side for side in comparison.operands if isinstance(side, Operation) or not is_equality)
    return {position for side in sides for position in parameters_in(side)}


def answers(
    comparison: Operation, parameters: Sequence[Parameter], named: Sequence[int]
) -> dict[tuple[int, ...], bool | None]:
    """For each combination of codes of the `named` parameters, the answer, or None for unknown."""
    judge = _Judge(comparison, parameters)
    choices = [range(len(parameters[position].values)) for position in named]
    judge.check_count(math.prod(map(len, choices)))
    return {
        codes: judge.answer(dict(zip(named, codes, strict=True))) for codes in product(*choices)
    }


class _Judge:
    def __init__(self, comparison: Operation, parameters: Sequence[Parameter]) -> None:
        self._comparison, self._parameters = comparison, parameters
        self._numeric = numeric_uses(comparison)
        self._cases = 0

    def check_count(self, cases: int) -> None:
        if cases > MOST_CASES:
            raise TooLargeError(
                f"It takes more than {MOST_CASES:,} cases to see what this says of each class. "
                "Name the classes that you mean, or compare each parameter with a number.",
                self._comparison.span,
            )

    def answer(self, codes: dict[int, int]) -> bool | None:
        if any(code == self._parameters[at].absent for at, code in codes.items()):
            return None
        whole = {}
        for position, code in codes.items():
            found = self._parameters[position].class_at(code)
            whole[position] = _Stretch(code, 0, found.size - 1 if found else 0)
        pending, settled = [whole], dict[bool | None, _Case]()
        while pending:
            case = pending.pop()
            self._cases += 1
            self.check_count(self._cases)
            if (answer := self._judged(case)) is _OPEN:
                position = max(case, key=lambda at: case[at].last - case[at].first)
                code, first, last = case[position]
                middle = (first + last) // 2
                halves = _Stretch(code, middle + 1, last), _Stretch(code, first, middle)
                pending += [case | {position: half} for half in halves]
            else:
                settled[answer] = {at: s._replace(last=s.first) for at, s in case.items()}
            if len(settled) > 1:
                raise self._split(*settled.values())
        return next(iter(settled))

    def _judged(self, case: _Case) -> Any:
        bounds = {position: self._bounds(position, each) for position, each in case.items()}
        if _OPEN in bounds.values():
            return _OPEN
        if any(isinstance(bounds[position][0], str) for position in self._numeric):
            return None

        def leaf(node: Constant | Reference) -> Any:
            return (
                bounds[node.parameter] if isinstance(node, Reference) else exact([node.value] * 2)
            )

        return fold(self._comparison, leaf, _combined)

    def _bounds(self, position: int, stretch: _Stretch) -> Any:
        parameter = self._parameters[position]
        found = parameter.class_at(stretch.code)
        if found and not found.is_range and stretch.first < stretch.last:
            return _OPEN
        ends = [self._member(position, stretch.code, index) for index in stretch[1:]]
        if parameter.has_decimal:
            return [end if isinstance(end, str) else Fraction(end) for end in ends]
        return ends

    def _member(self, position: int, code: int, index: int) -> Value:
        parameter = self._parameters[position]
        return (
            found.member(index) if (found := parameter.class_at(code)) else parameter.values[code]
        )

    def _split(self, one: _Case, other: _Case) -> SplitError:
        """Goes from one test of members to another, to find two neighbours whose answers differ."""
        answer = self._judged(one)
        for position in one:
            if self._judged(one | {position: other[position]}) is not answer:
                break
            one = one | {position: other[position]}
        (code, near, _), far = one[position], other[position].first
        while abs(far - near) > 1:
            middle = (near + far) // 2
            is_same = self._judged(one | {position: _Stretch(code, middle, middle)}) is answer
            near, far = (middle, far) if is_same else (near, middle)
        parameter = self._parameters[position]
        name, members = parameter.labels[code], parameter.class_at(code)
        below, above = (label(self._member(position, code, at)) for at in sorted((near, far)))
        if found := compared_with_value(self._comparison):
            sign = self._comparison.operator.value
            remedy = f"Split {label(found[1])} off, or write '{parameter.name} {sign} {name}'."
        else:
            remedy = f"Split it between {below} and {above}."
        error = SplitError(
            f"This is not the same for all members of the class '{name}' ({members}), which "
            f"counts as one value of '{parameter.name}'. {remedy}",
            self._comparison.span,
        )
        error.code = code
        return error


def _combined(node: Operation, operands: list[Any]) -> Any:
    """Each operand is its least and its most, or None where it divides by zero."""
    kind, (left, right) = node.operator, operands
    if left is None or right is None:
        return None if kind in ARITHMETIC else False
    if left is _OPEN or right is _OPEN:
        return _OPEN
    is_exact = left[0] == left[1] and right[0] == right[1]
    if kind in ARITHMETIC:
        may_jump = kind is Operator.REMAINDER or (
            kind is Operator.DIVIDE and right[0] <= 0 <= right[1]
        )
        if may_jump and not is_exact:
            return _OPEN
        corners: list[Any] = [ARITHMETIC[kind](a, b) for a in left for b in right]
        return None if None in corners else (min(corners), max(corners))
    if kind in EQUALITIES and not is_exact and str not in map(type, (*left, *right)):
        is_apart = left[1] < right[0] or right[1] < left[0]
        return kind is Operator.UNEQUAL if is_apart else _OPEN
    found = {COMPARISONS[kind](a, b) for a in left for b in right}
    return found.pop() if len(found) == 1 else _OPEN
