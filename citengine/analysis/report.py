"""What verification finds."""

from dataclasses import dataclass, field
from functools import cached_property

from citengine.errors import Problem
from citengine.model import Constraint, Value
from citengine.options import NegativeTests
from citengine.wording import tuple_noun


@dataclass(frozen=True)
class InvalidTest:
    """`index` counts the suite's tests from 0, and `row` is the number in the user's file."""

    index: int
    row: int
    reason: str
    constraints: tuple[Constraint, ...]


@dataclass(frozen=True)
class RuleTest:
    """The test at `index` breaks the constraint of this name, as it is meant to, and no other."""

    index: int
    rule: str


@dataclass(frozen=True)
class Report:
    """The verdict on a suite.

    `covered`, `missing` and `infeasible` count tuples, and add up to all that the goal has.
    `gains` gives, for each test in order, the tuples that it is the first to cover.
    `missing_tuples` lists the missing tuples, or the first of them when there are many.
    `notes` holds the remarks on reading the suite. If it is `mixed`, relations add larger tuples.
    `rule_tests` cover nothing, and are no fault.
    """

    strength: int
    tests: int
    covered: int
    missing: int
    infeasible: int
    gains: tuple[int, ...] = field(repr=False)
    invalid_tests: tuple[InvalidTest, ...] = field(repr=False)
    missing_tuples: tuple[dict[str, Value], ...] = field(repr=False)
    notes: tuple[Problem, ...] = field(default=(), repr=False)
    mixed: bool = False
    negative_tests: NegativeTests = "pairs"
    rule_tests: tuple[RuleTest, ...] = field(default=(), repr=False)

    @property
    def noun(self) -> str:
        return tuple_noun(self.strength, self.mixed or self.adds_negatives)

    @property
    def adds_negatives(self) -> bool:
        """Whether each negative value counts alone, beside the larger tuples."""
        return self.negative_tests == "once" and self.strength > 1

    @cached_property
    def broken_rules(self) -> dict[int, str]:
        """The `rule_tests`, by index."""
        return {test.index: test.rule for test in self.rule_tests}

    @property
    def uncounted(self) -> list[int]:
        """The indices of the tests that the model does not allow, whether on purpose or not."""
        return [*(test.index for test in self.invalid_tests), *self.broken_rules]

    @property
    def invalid(self) -> int:
        return len(self.invalid_tests)

    @property
    def feasible(self) -> int:
        return self.covered + self.missing

    @property
    def valid(self) -> bool:
        return not self.invalid_tests

    @property
    def complete(self) -> bool:
        return not self.missing


@dataclass(frozen=True)
class LowerBound:
    """No complete suite that keeps the seeds has fewer than `size` tests, because of `reason`.

    Unless it is `conditional`, no other complete suite has either. Where the reason is that no
    valid test covers two of some tuples, `exclusive` lists them.
    """

    size: int
    reason: str
    conditional: bool = True
    exclusive: tuple[dict[str, Value], ...] = field(default=(), repr=False, compare=False)
