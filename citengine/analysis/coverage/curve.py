"""Coverage, test by test."""

from bisect import bisect_left
from dataclasses import dataclass, field
from fractions import Fraction

from citengine.errors import OptionError

# The percentages that a summary of a curve gives.
MILESTONES = (50, 75, 80, 90, 95, 99, 100)


@dataclass(frozen=True)
class Curve:
    """`covered[n]` counts the tuples that the first n tests cover, from n = 0.

    `by_seeds[n]` counts those that the seeds among the first n tests cover with their own cells.
    It ends at the last seed. A test that is only carried over is no seed.
    """

    strength: int
    feasible: int
    covered: tuple[int, ...] = field(repr=False)
    by_seeds: tuple[int, ...] = field(default=(0,), repr=False)

    @property
    def tests(self) -> int:
        return len(self.covered) - 1

    @property
    def seeds(self) -> int:
        return len(self.by_seeds) - 1

    def percent(self, tests: int) -> float:
        """The coverage if only so many tests are run."""
        return percent_of(self.covered[min(max(tests, 0), self.tests)], self.feasible)

    def tests_for(self, percent: float) -> int | None:
        """The fewest tests from the start that reach this coverage, or None if all fall short."""
        check_percent(percent)
        # By way of text, so that 99.9 means just that and not the nearest float.
        tests = bisect_left(self.covered, Fraction(str(percent)) * self.feasible / 100)
        return tests if tests <= self.tests else None

    def steps(self, most: int) -> list[int]:
        """Numbers of tests at which to plot: all, or about `most`, closer where the curve bends."""
        if self.tests <= most:
            return list(range(self.tests + 1))
        spread = (self.tests * step**2 // most**2 for step in range(most + 1))
        return sorted({*spread, self.seeds})


def percent_of(covered: int, feasible: int) -> float:
    """Rounded down to a tenth, so that only complete coverage is 100."""
    return covered * 1000 // feasible / 10 if feasible else 100.0


def check_percent(percent: object) -> None:
    if isinstance(percent, bool) or not (isinstance(percent, int | float) and 0 < percent <= 100):
        raise OptionError(f"The percentage must be above 0 and at most 100, not {percent!r}.")
