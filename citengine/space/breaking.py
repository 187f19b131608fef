"""The tests that break one named constraint and no other, and hold no negative value."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from citengine.model import FREE, Constant, Model, Operation, Operator, Parameter, Reference
from citengine.model.tests import GivenTest
from citengine.space.valid import Completer, ValidSpace, valid_space
from citengine.wording import listed


class BreakingSpace:
    """It gives the model one more parameter, whose value says which rule is broken, or 0."""

    def __init__(self, model: Model) -> None:
        self._model = model
        named = [constraint.name for constraint in model.constraints if constraint.name]
        self.rules = {name: number for number, name in enumerate(named, 1)}

    def test_for(self, rule: str, codes: Sequence[int] | None = None) -> list[int] | None:
        """A whole test that breaks the rule alone and has these cells, if there is one."""
        asked = self._asking(rule, codes)
        if not (self._space.positive and self._space.positive.allows(asked)):
            return None
        return self._completer.complete(asked)[:-1]

    def meant_by(self, test: GivenTest) -> tuple[str, list[int]] | None:
        """The rule that a user's test names, by its name today, and the test made whole.

        It is None unless the test can break that rule alone.
        """
        if test.unknown or not test.breaks:
            return None
        rules = [test.breaks]
        if test.breaks not in self.rules:
            rules = [] if valid_space(self._model).allows(test.codes) else list(self.rules)
        for rule in rules:
            if codes := self.test_for(rule, test.codes):
                return rule, codes
        return None

    def why_not(self, rule: str) -> str:
        """For a rule that has no test."""
        if self._space.allows(self._asking(rule, None)):
            return "only a test with an invalid input can do that"
        obstacles = [c for c in self._space.why_not(self._asking(rule, None)) if c.name != rule]
        if not obstacles:
            return "it holds whatever the values are"
        names = listed([f"'{c.name}'" if c.name else c for c in obstacles], most=4)
        return f"it follows from {names}"

    def _asking(self, rule: str, codes: Sequence[int] | None) -> list[int]:
        return [*(codes or [FREE] * len(self._model.parameters)), self.rules[rule]]

    @cached_property
    def _completer(self) -> Completer:
        return Completer(self._space.positive or self._space)

    @cached_property
    def _space(self) -> ValidSpace:
        model, constraints = self._model, []
        for constraint in model.constraints:
            if constraint.name:
                span, number = constraint.span, self.rules[constraint.name]
                sides = Reference(len(model.parameters), span), Constant(number, span)
                kept = Operation(Operator.UNEQUAL, sides, span)
                exactly = Operation(Operator.IFF, (kept, constraint.expression), span)
                constraint = replace(constraint, expression=exactly, written=None)
            constraints.append(constraint)
        which = Parameter("", tuple(range(len(self.rules) + 1)), model.parameters[0].span)
        parameters = (*model.parameters, which)
        return ValidSpace(replace(model, parameters=parameters, constraints=tuple(constraints)))
