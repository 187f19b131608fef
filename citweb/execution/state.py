"""A round as it stands, in one value that can be sent to a worker."""

from dataclasses import dataclass
from typing import Self

from citengine.coverage import NegativeTests
from citengine.model import Model
from citweb.execution.plan import RoundTest, plan_of
from citweb.execution.standing import Standing, standings_of
from citweb.models import Round
from citweb.suites.services import model_text_of, suite_of


@dataclass(frozen=True)
class State:
    """`strength` and `negative_tests` say what its suite was made to cover."""

    model_text: str
    strength: int
    negative_tests: NegativeTests
    tests: list[tuple[RoundTest, Standing]]
    unavailable: list[tuple[str, str]]

    @classmethod
    def of(cls, round_: Round) -> Self:
        plan, report = plan_of(round_), suite_of(round_.run).report
        standings = standings_of(round_, plan)
        return cls(
            model_text_of(round_.run),
            report.strength,
            report.negative_tests,
            [(test, standings[test.id]) for test in plan.values()],
            [(name, text) for name, text in round_.unavailable],
        )

    def having(self, *statuses: str) -> list[RoundTest]:
        """The empty status is that of the tests that are not executed."""
        return [test for test, standing in self.tests if standing.status in statuses]

    def is_unavailable(self, model: Model, test: RoundTest) -> bool:
        """Whether it needs an unavailable value, or a member of an unavailable class."""
        named = {parameter.name: parameter for parameter in model.parameters}
        return any(
            named[name].code_of(test.values[name]) == named[name].code_of(text)
            for name, text in self.unavailable
        )
