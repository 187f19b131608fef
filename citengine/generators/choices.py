"""Constraints for generators that know only "this parameter has this value", "and" and "or"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import ClassVar, TypeVar

from citengine.formats.writing.formulas import Choice, Condition, Dialect, Join
from citengine.formats.writing.rewriting import Rewriter
from citengine.model import Constraint, Expression, Model, Operation, Operator, Parameter, Reference
from citengine.model.expressions import joined, one_of

T = TypeVar("T")


class Choices(Dialect):
    """Parameters are p0, p1 and so on, and the values of each are v0, v1 and so on."""

    title = "This generator"
    signs: ClassVar = {Operator.AND: "&&", Operator.OR: "||"}

    def __init__(self, model: Model, quote: str = "") -> None:
        self._model = model
        self.spelling = Model(
            "Plain",
            tuple(
                Parameter(f"p{index}", tuple(f"v{code}" for code in range(size)), parameter.span)
                for index, (parameter, size) in enumerate(
                    zip(model.parameters, model.sizes, strict=True)
                )
            ),
        )
        self.names = self.spelling.names
        self.values = [[quote + x + quote for x in p.labels] for p in self.spelling.parameters]

    def is_ordered(self, parameter: int) -> bool:
        return False

    def comparison(self, node: Operation) -> None:
        return None

    def listed(self, choice: Choice) -> str:
        between = self.signs[Operator.OR if choice.wanted else Operator.AND]
        each = (self.text(replace(choice, codes=(code,))) for code in choice.codes)
        return f"({f' {between} '.join(each)})"

    def conditions(self) -> Iterator[Condition]:
        rewriter = Rewriter(self._model, self)
        for constraint in self._model.stated_constraints:
            yield from self.statements(rewriter.formula(constraint.expression, constraint.span))


def enumerated(model: Model) -> Model:
    """The same valid tests, with a class and N/A as values like any other."""
    dialect, span = Choices(model), model.parameters[0].span
    parameters = tuple(
        replace(spelled, negatives=own.negatives, weights=own.weights)
        for spelled, own in zip(dialect.spelling.parameters, model.parameters, strict=True)
    )

    def leaf(choice: Choice) -> Expression:
        values = [parameters[choice.parameter].values[code] for code in choice.codes]
        return one_of(Reference(choice.parameter, span), values, span, wanted=choice.wanted)

    def combine(every: bool, parts: list[Expression]) -> Expression:
        return joined(Operator.AND if every else Operator.OR, parts, span)

    expressions = (fold_condition(each, leaf, combine) for each in dialect.conditions())
    constraints = tuple(Constraint(expression, "", span) for expression in expressions)
    return Model("Plain", parameters, constraints, source=model.source, relations=model.relations)


def fold_condition(
    condition: Condition, leaf: Callable[[Choice], T], combine: Callable[[bool, list[T]], T]
) -> T:
    """`combine` is told whether the parts must all hold, or any one. It does not recurse."""
    order, pending = [], [condition]
    while pending:
        order.append(node := pending.pop())
        pending += node.parts if isinstance(node, Join) else ()
    results: list[T] = []
    for node in reversed(order):
        if isinstance(node, Join):
            count = len(node.parts)
            results[-count:] = [combine(node.connective is Operator.AND, results[-count:])]
        else:
            assert isinstance(node, Choice)
            results.append(leaf(node))
    return results[0]
