"""A feature tree as Boolean parameters and constraints."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from citengine.errors import Span
from citengine.formats.syntax import terms
from citengine.formats.syntax.builder import Builder, Entry
from citengine.formats.syntax.terms import Typed
from citengine.formats.syntax.tokens import StatementError, Token
from citengine.model import Constant, Constraint, Expression, Model, Operation, Operator, Reference
from citengine.model.expressions import joined
from citengine.model.system import at_most_one_of
from citengine.wording import listed

TREE_LOSS = "The feature tree becomes constraints, and each feature a Boolean."


class Feature(NamedTuple):
    name: str
    selected: Reference

    @property
    def span(self) -> Span:
        return self.selected.span


class FeatureBuilder(Builder):
    """Each rule of the tree is one constraint, whose text says it in words.

    A feature's own rule is given before those of its children.
    """

    noun = "feature"
    too_expanded = (
        "Written out, the model's counts and sums of features take more than {:,} terms. "
        "Let this one span fewer features."
    )

    def __init__(self, text: str, source: str) -> None:
        super().__init__(text, source)
        # The features that the tree alone puts in every test.
        self._always: set[str] = set()

    def feature(self, name: Token, abstract: bool = False) -> Feature:
        position = len(self.scope.declared)
        self.declare(name, [Entry("false", name.span), Entry("true", name.span)])
        if abstract:
            self.abstract.add(position)
        return Feature(name.text, Reference(position, name.span))

    def named(self, name: Token) -> Typed:
        """A feature where a constraint names it."""
        position, _ = self.find(name.text, name.span)
        return Typed(Reference(position, name.span), "condition", name.span)

    def root(self, feature: Feature) -> None:
        self._always.add(feature.name)
        self._rule(feature.selected, f"{feature.name} is the root", feature.span)

    def child(self, parent: Feature, child: Feature, mandatory: bool) -> None:
        text = f"{child.name} is {'mandatory' if mandatory else 'optional'} in {parent.name}"
        for rule in self._tie(child.selected, parent, mandatory):
            self._rule(rule, text, child.span)
        if mandatory and parent.name in self._always:
            self._always.add(child.name)

    def group(
        self, parent: Feature, children: Sequence[Feature], least: int, most: int | None, span: Span
    ) -> None:
        """With the parent come from `least` to `most` of the children, and without it none."""
        if most is not None and most < least:
            raise StatementError(f"No number is from {least} up to {most}.", span)
        if least >= len(children) and parent.name in self._always:
            self._always.update(child.name for child in children)
        each = [child.selected for child in children]
        parts = self._tie(joined(Operator.OR, each, span), parent, mandatory=least > 0)
        if least > 1:
            enough = self._at_least(least, each, span)
            parts.append(Operation(Operator.IMPLIES, (parent.selected, enough), span))
        if most == 1 and len(each) > 1:
            parts.append(at_most_one_of(each))
        elif most is not None and most < len(each):
            parts.append(Operation(Operator.NOT, (self._at_least(most + 1, each, span),), span))
        amount = {least: f"exactly {least}", None: f"at least {least}"}.get(
            most, f"{least} to {most}"
        )
        names = listed([child.name for child in children], most=6)
        if parts:
            text = f"{parent.name} has {amount} of {names}"
            self._rule(joined(Operator.AND, parts, span), text, span)

    def model(self) -> Model:
        if self.abstract and len(self.abstract) == len(self.scope.declared):
            self.abstract.clear()
            self.note("Every feature is abstract, so all are covered.", self.parameters[0].span)
        self.constraints.sort(key=lambda constraint: constraint.span)
        return super().model()

    def _tie(self, below: Expression, parent: Feature, mandatory: bool) -> list[Expression]:
        """A parent that is always there needs no mention, which a check would call redundant."""
        if parent.name in self._always:
            return [below] if mandatory else []
        sign = Operator.IFF if mandatory else Operator.IMPLIES
        return [Operation(sign, (below, parent.selected), below.span)]

    def _rule(self, expression: Expression, text: str, span: Span) -> None:
        self.constraints.append(Constraint(expression, text, span))

    def _at_least(self, count: int, each: Sequence[Reference], span: Span) -> Expression:
        """Shares the count between the two halves in every way. It recurses for each halving."""

        @cache
        def among(count: int, start: int, end: int) -> Typed:
            if end - start == 1:
                return Typed(each[start], "condition", span)
            middle, ways = (start + end) // 2, []
            for left in range(max(0, count - (end - middle)), min(count, middle - start) + 1):
                shares = (left, start, middle), (count - left, middle, end)
                ways.append(all_of([among(*share) for share in shares if share[0]]))
                self.check_expansion(ways[-1].size, span)
            return any_of(ways)

        if count > len(each):
            return Constant(False, span)
        found = among(count, 0, len(each))
        self.expand(found.size, span)
        return found.expression


def all_of(conditions: Sequence[Typed]) -> Typed:
    return terms.conjunction(*conditions) if conditions[1:] else conditions[0]


def any_of(conditions: Sequence[Typed]) -> Typed:
    return terms.disjunction(*conditions) if conditions[1:] else conditions[0]
