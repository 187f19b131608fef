"""The coverage of a suite that has been executed: as planned, as executed and as passed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from citengine.analysis.coverage.curve import percent_of
from citengine.analysis.report import Report
from citengine.errors import OptionError
from citengine.formats.tables.statuses import status_columns, status_of
from citengine.model import FREE, Model
from citengine.model.tests import GivenTests
from citengine.threads import job_count
from citengine.wording import counted, listed

STATUSES = ("passed", "failed", "blocked")


class Share(NamedTuple):
    """What some of the tests cover."""

    name: str
    meaning: str
    tests: int
    covered: int


@dataclass(frozen=True)
class Execution:
    """`statuses` has one of `STATUSES` for each test, or "" if it was not executed.

    `column` is the title that they were read under, if any, and `unread` counts its cells that
    were not understood. `shares` are what all tests cover, those executed, and those that passed.
    """

    statuses: tuple[str, ...]
    shares: tuple[Share, Share, Share]
    feasible: int
    noun: str
    example: str
    column: str = ""
    unread: int = 0

    @property
    def passed(self) -> int:
        return self.statuses.count("passed")

    @property
    def failed(self) -> int:
        return self.statuses.count("failed")

    @property
    def blocked(self) -> int:
        return self.statuses.count("blocked")

    @property
    def not_executed(self) -> int:
        return self.statuses.count("")

    @property
    def all_passed(self) -> bool:
        return self.passed == len(self.statuses)

    @property
    def verdict(self) -> str:
        tests = counted(len(self.statuses), "test")
        if not any(self.statuses):
            return f"Of {tests}, none has been executed yet."
        parts = [f"{self.passed:,} passed"] + [f"{self.failed:,} failed"] * bool(self.failed)
        for count, state in ((self.blocked, "blocked"), (self.not_executed, "not executed")):
            parts += [f"{count:,} {'is' if count == 1 else 'are'} {state}"] * bool(count)
        share = percent_of(self.shares[-1].covered, self.feasible)
        return f"Of {tests}, {listed(parts)}. The tests that passed cover {share:g}%."

    @property
    def explanation(self) -> str:
        """For someone who has never heard of coverage."""
        counts = "values" if self.noun == "value" else f"{self.noun}s of values"
        example = f", such as {self.example}" if self.example else ""
        return (
            f"Coverage counts the {counts} that the system can be given{example}. There are "
            f"{self.feasible:,}, and each is known to work only once a test that has it has passed."
        )

    @property
    def source(self) -> str:
        """Where the statuses were found, which is a guess."""
        said = f"The outcomes are read from the column '{self.column}'." if self.column else ""
        if self.unread:
            said += f" Not understood there, and so not executed: {counted(self.unread, 'test')}."
        return said


def execution_of(
    model: Model,
    given: GivenTests,
    report: Report,
    statuses: Sequence[str | None] | None = None,
    jobs: int | None = None,
) -> Execution | None:
    """Without `statuses`, they are those of the tests' status column, if it holds any outcome."""
    from citengine.analysis.goal import Goal
    from citengine.analysis.verification import verify_given  # It loads numba.

    column, unread = "", 0
    if statuses is None:
        titles = enumerate(given.extra_columns)
        cells = {title: [test.extras[at] for test in given.tests] for at, title in titles}
        if not (likely := status_columns(cells)):
            return None
        # Of a column for each release, the last is the latest.
        column = likely[-1]
        statuses = [status_of(cell, column) for cell in cells[column]]
        if not set(statuses).intersection(STATUSES):
            return None
        unread = statuses.count(None)
    known = tuple(status if status in STATUSES else "" for status in statuses[: len(given.tests)])
    goal = Goal.of(model, report)

    def share(name: str, meaning: str, *wanted: str) -> Share:
        tests = [test for test, status in zip(given.tests, known, strict=True) if status in wanted]
        return Share(
            name, meaning, len(tests), verify_given(goal, tests, job_count(jobs), 0).covered
        )

    shares = (
        Share("Planned", "in any test", report.tests, report.covered),
        share("Executed", "in a test that passed or failed", "passed", "failed"),
        share("Passed", "in a test that passed", "passed"),
    )
    example = _example(model, given, report)
    return Execution(known, shares, report.feasible, report.noun, example, column, unread)


def _example(model: Model, given: GivenTests, report: Report) -> str:
    """One of the tuples, from the first test that covers any."""
    test = next((t for t, gain in zip(given.tests, report.gains, strict=True) if gain), None)
    cells = [
        f"{parameter.name} = {parameter.labels[code]}"
        for parameter, code in zip(model.parameters, test.codes if test else (), strict=False)
        if code not in (FREE, parameter.absent)
    ]
    return " with ".join(cells[: report.strength])


def check_statuses(statuses: Sequence[str | None], tests: int) -> None:
    if len(statuses) != tests or any(status and status not in STATUSES for status in statuses):
        raise OptionError(
            f"Give a status for each of the {tests:,} tests: {', '.join(STATUSES)}, or None."
        )
