"""What a review of a suite's coverage finds."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from citengine.analysis.coverage.curve import Curve
from citengine.analysis.coverage.cutting import is_loss
from citengine.analysis.coverage.execution import Execution
from citengine.analysis.report import LowerBound, Report
from citengine.analysis.results import expected_results
from citengine.errors import Problem
from citengine.model import FREE, Constraint, Model, Value
from citengine.model.tests import GivenTests

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from citengine.analysis.coverage.matrix import PairMatrix


@dataclass(frozen=True, eq=False)
class Review:
    """A suite's coverage. Where `next_curve` or `matrix` is None, the field after it says why.

    `given` holds the tests, with their rows in the user's file and their extra cells.
    `uncut` is how many the suite had before any cut. Only tests with outcomes have an `execution`.
    """

    model: Model = field(repr=False)
    given: GivenTests = field(repr=False)
    uncut: int
    report: Report
    curve: Curve
    next_curve: Curve | None
    why_no_next_curve: str
    matrix: "PairMatrix | None"
    why_no_matrix: str
    lower_bound: LowerBound
    execution: Execution | None = None

    @property
    def curves(self) -> tuple[Curve, ...]:
        return (self.curve, self.next_curve) if self.next_curve else (self.curve,)

    @property
    def losses(self) -> list[Problem]:
        """Those of the report's notes that say what a cut leaves untested."""
        return list(filter(is_loss, self.report.notes))

    def results(self, index: int) -> dict[str, Value | None]:
        """What the model's rules expect of a valid test."""
        (expected,) = expected_results(self.model, [self.given.tests[index].codes])
        return dict(zip((result.name for result in self.model.results), expected, strict=True))


@dataclass(frozen=True)
class PairDetail:
    """`tests` cover the pair, and `invalid_tests` hold it in vain. Both count from 1.

    `constraints` forbid it together, and none of them is spare. `reason` says so in words, or says
    why the pair is `exempt` from covering. `rule_tests` hold it, and break a rule on purpose.
    """

    tests: tuple[int, ...]
    invalid_tests: tuple[int, ...]
    constraints: tuple[Constraint, ...]
    reason: str
    exempt: bool = False
    rule_tests: tuple[int, ...] = ()


@dataclass(frozen=True)
class MissingPage:
    """Some of the missing tuples. `total` counts all that pass the filter."""

    total: int
    tuples: tuple[dict[str, Value], ...]


def counted_codes(model: Model, given: GivenTests, report: Report) -> "NDArray[np.int16]":
    """The tests as an array, in which one that breaks a constraint states nothing."""
    import numpy as np

    codes = np.array([test.codes for test in given.tests], np.int16).reshape(-1, len(model.sizes))
    codes[report.uncounted] = FREE
    return codes
