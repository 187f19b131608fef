"""Conditions as they are written, to the plain true or false that the rest of the engine knows.

As written, a condition may use `invalid`, compare the members of classes, and be unknown, as SQL's
are where they meet NULL.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import groupby
from typing import NamedTuple

from citengine import limits
from citengine.errors import Span
from citengine.formats.syntax.members import SplitError, answers, numeric_uses
from citengine.formats.syntax.tokens import StatementError, TooLargeError
from citengine.model import (
    NOT_APPLICABLE,
    Constant,
    Constraint,
    Expression,
    Operation,
    Operator,
    Parameter,
    Reference,
    Rule,
    Value,
    fold,
)
from citengine.model.expressions import (
    ARITHMETIC,
    INVALID,
    as_choice,
    compared_with_value,
    joined,
    one_of,
    parameters_in,
)
from citengine.model.system import negative_conditions

AND, OR, IMPLIES, NOT = Operator.AND, Operator.OR, Operator.IMPLIES, Operator.NOT


class _Truth(NamedTuple):
    """Where a condition is definitely true, and where it is not definitely false.

    They are one object if it is never unknown. `added` counts the terms that lowering has added,
    and `size` all of them.
    """

    sure: Expression
    possible: Expression
    size: int = 1
    added: int = 0
    operands: tuple["_Truth", ...] = ()


# A number or a name is None: it is lowered with the comparison that it is in. A comparison that
# splits a class waits for its neighbours, which may name the other members.
_Part = _Truth | SplitError | None


class Lowering:
    def __init__(self, parameters: Sequence[Parameter], uses_invalid: bool) -> None:
        self._parameters = parameters
        self._special = {at for at, parameter in enumerate(parameters) if parameter.needs_lowering}
        self.is_needed = uses_invalid or bool(self._special)
        self._added = 0
        self._chain: list[_Truth] = []

    def constraint(self, written: Constraint) -> Constraint:
        """It holds unless it is definitely false."""
        return _lowered(written, self._truth(written).possible)

    def condition(self, written: Constraint) -> Constraint:
        """It holds only where it is definitely true."""
        return _lowered(written, self._truth(written).sure)

    def rule(self, rule: Rule) -> Rule:
        """Rules are given in order. A chained one yields to those before it in its chain."""
        if not rule.chained:
            self._chain = []
        if not (written := rule.condition):
            return rule
        own = self._truth(written)
        self._count(sum(each.size for each in self._chain), rule.span)
        parts = [own.sure, *(_not(each.sure) for each in self._chain)]
        self._chain.append(own)
        condition = _lowered(written, joined(AND, parts, rule.span))
        return replace(rule, condition=condition, alone=own.sure if rule.chained else None)

    def check_order(self, whens: dict[int, Constraint]) -> None:
        """Whether a parameter applies must not depend on itself."""
        negative = [at for at, parameter in enumerate(self._parameters) if parameter.negatives]
        needs = {}
        for position, when in whens.items():
            named = parameters_in(when.written or when.expression)
            needs[position] = named + negative * (INVALID in named)
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            first, *others = (f"'{self._parameters[at].name}'" for at in cycle)
            way = ", which depends on ".join(others)
            message = f"Whether {first} applies depends on {way}. Take one out of a 'when'."
            if not others[1:]:
                message = f"Whether {first} applies cannot depend on its own value."
            raise StatementError(message, whens[cycle[0]].span) from None

    def _truth(self, written: Constraint) -> _Truth:
        (truth,) = _truths([fold(written.expression, self._leaf, self._combine)])
        self._count(truth.added, written.span)
        return truth

    def _count(self, added: int, span: Span) -> None:
        self._added += added
        if self._added > limits.EXPANDED_VALUES:
            raise TooLargeError(
                "Written without classes, 'when', 'invalid' and 'else if', the model's conditions "
                f"take more than {limits.EXPANDED_VALUES:,} further terms. Simplify this one, or "
                "use fewer 'else if' in a row.",
                span,
            )

    def _leaf(self, node: Constant | Reference) -> _Part:
        if isinstance(node, Constant):
            return _Truth(node, node) if isinstance(node.value, bool) else None
        if node.parameter == INVALID:
            held = joined(OR, negative_conditions(self._parameters), node.span)
            count = sum(len(parameter.negatives) for parameter in self._parameters)
            return _Truth(held, held, count + 1, count)
        parameter = self._parameters[node.parameter]
        if not parameter.is_boolean:
            return None
        if parameter.absent is None:
            return _Truth(node, node)
        absent = one_of(node, [NOT_APPLICABLE], node.span)
        return _Truth(node, Operation(OR, (node, absent), node.span), 2, 1)

    def _combine(self, node: Operation, parts: list[_Part]) -> _Part:
        kind = node.operator
        if parts[0] is None:
            return None if kind in ARITHMETIC else self._comparison(node)
        truths = _truths(self._whole_classes(node, parts) if kind in (AND, OR) else parts)
        if len(truths) == len(node.operands) and all(
            truth.sure is truth.possible is operand
            for truth, operand in zip(truths, node.operands, strict=True)
        ):
            return _Truth(node, node, sum(truth.size for truth in truths), 0, tuple(truths))
        if as_choice(node):
            # `if a then b else c` takes its `else` where `a` is unknown, as a chain of rules does.
            (test, then), (_, otherwise) = truths[0].operands, truths[1].operands
            taken = test._replace(possible=test.sure)
            halves = (IMPLIES, [taken, then]), (OR, [taken, otherwise])
            truths = [_logical(*half, node.span) for half in halves]
        return _logical(kind, truths, node.span)._replace(operands=tuple(truths))

    def _comparison(self, node: Operation) -> _Part:
        named = parameters_in(node)
        if self._special.isdisjoint(named):
            return _Truth(node, node)
        found = compared_with_value(node)
        names_value = found and found[1] in self._parameters[found[0]].value_codes
        if not names_value and any(self._parameters[position].classes for position in named):
            try:
                return self._by_class(node, named)
            except SplitError as error:
                return error
        numeric, span = numeric_uses(node), node.span
        unknown = [
            one_of(Reference(position, span), [value], span)
            for position in named
            for value in _nulls(self._parameters[position], position in numeric)
        ]
        if not unknown:
            return _Truth(node, node)
        sure: Expression = Operation(AND, (*map(_not, unknown), node), span)
        possible: Expression = Operation(OR, (*unknown, node), span)
        if names_value:
            sure, possible = (node, possible) if node.operator is Operator.EQUAL else (sure, node)
        return _Truth(sure, possible, len(unknown) + 1, len(unknown))

    def _by_class(self, node: Operation, named: list[int]) -> _Truth:
        found, span = answers(node, self._parameters, named), node.span

        def among(position: int, codes: Iterable[int]) -> Expression:
            values = self._parameters[position].values
            return one_of(Reference(position, span), [values[code] for code in codes], span)

        def where(wanted: bool) -> Expression:
            cases = []
            for start, each in groupby((c for c in found if found[c] is wanted), lambda c: c[:-1]):
                cells = [among(at, [code]) for at, code in zip(named, start, strict=False)]
                cases.append(joined(AND, [*cells, among(named[-1], (c[-1] for c in each))], span))
            return joined(OR, cases, span)

        sure = where(True)
        possible = _not(where(False)) if None in found.values() else sure
        return _Truth(sure, possible, len(found), len(found))

    def _whole_classes(self, node: Operation, parts: list[_Part]) -> list[_Part]:
        """`p = a || p = b` splits no class that has just these members, nor does its opposite."""
        sign = Operator.EQUAL if node.operator is OR else Operator.UNEQUAL
        named: dict[tuple[int, int], dict[int, Value]] = defaultdict(dict)
        for index, (operand, part) in enumerate(zip(node.operands, parts, strict=True)):
            if not (isinstance(operand, Operation) and operand.operator is sign):
                continue
            if isinstance(part, SplitError) and (found := compared_with_value(operand)):
                named[found[0], part.code][index] = found[1]
        for (position, code), members in named.items():
            parameter = self._parameters[position]
            if (whole := parameter.class_at(code)) and len(set(members.values())) == whole.size:
                sides = Reference(position, node.span), Constant(parameter.values[code], node.span)
                truth = self._comparison(Operation(sign, sides, node.span))
                for index in members:
                    parts[index] = truth
        return parts


def _lowered(written: Constraint, expression: Expression) -> Constraint:
    if expression is written.expression:
        return written
    return replace(written, expression=expression, written=written.expression)


def _truths(parts: list[_Part]) -> list[_Truth]:
    if error := next((part for part in parts if isinstance(part, SplitError)), None):
        raise error
    return [part for part in parts if isinstance(part, _Truth)]


def _nulls(parameter: Parameter, as_number: bool) -> list[Value]:
    if as_number:
        return [value for value in parameter.values if isinstance(value, str)]
    return [NOT_APPLICABLE] * (parameter.absent is not None)


def _not(condition: Expression) -> Expression:
    return Operation(NOT, (condition,), condition.span)


def _logical(kind: Operator, truths: list[_Truth], span: Span) -> _Truth:
    size, added = sum(truth.size for truth in truths), sum(truth.added for truth in truths)
    sure, possible = [truth.sure for truth in truths], [truth.possible for truth in truths]
    if all(truth.sure is truth.possible for truth in truths):
        plain = Operation(kind, tuple(sure), span)
        return _Truth(plain, plain, size, added)
    if kind in (NOT, IMPLIES):
        sure[0], possible[0] = possible[0], sure[0]
    elif kind not in (AND, OR):
        ways = [_logical(IMPLIES, truths, span), _logical(IMPLIES, truths[::-1], span)]
        same = _logical(AND, ways, span)._replace(added=added + size)
        return _logical(NOT, [same], span) if kind is Operator.UNEQUAL else same
    return _Truth(
        Operation(kind, tuple(sure), span), Operation(kind, tuple(possible), span), size, added
    )
