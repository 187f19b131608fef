"""What the exports are made from: a generated suite, or the review of any suite."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from citengine import coverage, limits
from citengine.analysis.breaking import REJECTED
from citengine.analysis.coverage.curve import percent_of
from citengine.analysis.coverage.matrix import PairMatrix
from citengine.analysis.coverage.review import Review
from citengine.analysis.results import Expected
from citengine.api import given_tests, with_id_column
from citengine.errors import Problem
from citengine.exports.wording import aim
from citengine.formats.tables.spelling import any_value
from citengine.model import FREE, Value, label
from citengine.model.tests import GivenTest, GivenTests
from citengine.suites.ids import id_column
from citengine.suites.suite import Suite, expected_of
from citengine.wording import counted

T = TypeVar("T")
INCOMPLETE = "Incomplete at "


class Listing:
    """`suite` is None for tests that the user brought, which may be partial or invalid."""

    def __init__(self, source: Suite | Review, ids: bool = True) -> None:
        self._tests = source
        self.model, self.report = source.model, source.report
        self.lower_bound = source.lower_bound
        self.suite = source if isinstance(source, Suite) else None
        given = source.given if isinstance(source, Review) else given_tests(self.model, source)
        if ids and self.suite is not None:
            given = with_id_column(given, self.model, self.suite)
        self._given = given if ids else _without_id_column(given)
        self.with_ids, self.source = ids, given.source
        self.extra_columns = self._given.extra_columns
        self.model_columns = (*self.model.names, *(result.name for result in self.model.results))
        self.header = self.model_columns + self.extra_columns

    @cached_property
    def tests(self) -> tuple[GivenTest, ...]:
        """As they are shown: a cell whose value does not matter is open."""
        tests, free = self._given.tests, self.suite.free if self.suite else ()
        return tuple(map(_opened, tests, free)) if free else tests

    @cached_property
    def results(self) -> list[Expected]:
        return expected_of(self.model, [t.codes for t in self.tests], self.report.broken_rules)

    @cached_property
    def review(self) -> Review:
        """Reviewing a suite loads numba, so only the formats that show coverage ask."""
        if isinstance(self._tests, Review):
            return self._tests
        return coverage.review(self.model, self._tests)

    @property
    def matrix(self) -> tuple[PairMatrix | None, str]:
        """The pair matrix, or else why it is left out."""
        if (values := sum(self.model.sizes)) > limits.EXPORTED_MATRIX_VALUES:
            return None, (
                f"The pair matrix is left out: the model has {values:,} values, and an export has "
                f"room for {limits.EXPORTED_MATRIX_VALUES:,}."
            )
        return self.review.matrix, self.review.why_no_matrix

    @cached_property
    def model_lines(self) -> list[str]:
        return re.split(r"\r\n|\r|\n", self.model.text.rstrip())

    @property
    def minimal(self) -> bool:
        return self.report.complete and self.report.tests <= self.lower_bound.size

    @cached_property
    def column_texts(self) -> list[set[str]]:
        """For each column, all the texts that it may hold."""
        texts = [set(parameter.labels) for parameter in self.model.parameters]
        for test in self.tests:
            for position, text in test.unknown.items():
                texts[position].add(text)
            for position, member in test.members.items():
                texts[position].add(label(member))
        rejected = {REJECTED} if self.report.broken_rules else set()
        texts += ({label(rule.value) for rule in r.rules} | rejected for r in self.model.results)
        extras = range(len(self.extra_columns))
        return texts + [{test.extras[column] for test in self.tests} for column in extras]

    @property
    def notes(self) -> tuple[Problem, ...]:
        return self.suite.notes if self.suite is not None else self.report.notes

    @property
    def caveat(self) -> str:
        """What every export of an incomplete suite says first. A complete one has none."""
        report = self.report
        if report.complete:
            return ""
        return (
            f"{INCOMPLETE}{aim(report)}: with {counted(report.tests, 'test')} this "
            f"suite covers {percent_of(report.covered, report.feasible):g}% and misses "
            f"{counted(report.missing, report.noun)}."
        )

    def rows(
        self,
        cell: Callable[[Value], T],
        extra: Callable[[str], T] | None = None,
        nothing: T | None = None,
        absent: T | None = None,
    ) -> Iterator[list[T]]:
        """Each test under `header`. `cell` writes each value once, and by default all else.

        `nothing` stands for an open cell and for an unknown result, and `absent` for N/A.
        """
        # FREE is -1, and so picks the last.
        written = [
            [*map(cell, p.values), cell(any_value(p)) if nothing is None else nothing]
            for p in self.model.parameters
        ]
        for cells, parameter in zip(written, self.model.parameters, strict=True):
            if parameter.absent is not None and absent is not None:
                cells[parameter.absent] = absent
        no_result = (extra or cell)("") if nothing is None else nothing
        for test, results in zip(self.tests, self.results, strict=True):
            row = [cells[code] for cells, code in zip(written, test.codes, strict=True)]
            for position, text in (*test.unknown.items(), *test.members.items()):
                row[position] = cell(text)
            row += (no_result if value is None else cell(value) for value in results)
            row += map(extra or cell, test.extras)
            yield row


def _without_id_column(given: GivenTests) -> GivenTests:
    if (column := id_column(given.extra_columns)) is None:
        return given

    def others(cells: tuple[str, ...]) -> tuple[str, ...]:
        return cells[:column] + cells[column + 1 :]

    tests = tuple(replace(test, extras=others(test.extras)) for test in given.tests)
    return replace(given, tests=tests, extra_columns=others(given.extra_columns))


def _opened(test: GivenTest, free: frozenset[int]) -> GivenTest:
    return replace(
        test,
        codes=tuple(FREE if p in free else c for p, c in enumerate(test.codes)),
        members={p: member for p, member in test.members.items() if p not in free},
    )
