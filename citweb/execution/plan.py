"""A round's tests: those of its suite, and then those that were added to it."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from citengine.exports import outdated_columns
from citengine.model import NOT_APPLICABLE, Parameter, Value, label
from citengine.outcomes import status_columns
from citengine.suites import BREAKS, ID_COLUMN, id_label
from citengine.suites.stored import StoredSuite
from citengine.tables import fold
from citweb.models import AddedTest, Round
from citweb.suites.services import suite_of

Texts = Mapping[str, str]


@dataclass(frozen=True)
class RoundTest:
    """All as text. `expected` has the results that the model settles, and `extras` a seed's cells.

    Only an added test has a `purpose`, and a follow-up its `reason` in words. An error test has an
    invalid input or breaks a rule, so it passes by being refused.
    """

    id: int
    values: Texts
    expected: Texts
    broken_rule: str = ""
    purpose: str = ""
    extras: Texts = field(default_factory=dict)
    is_error_test: bool = False
    reason: str = ""

    @property
    def label(self) -> str:
        return id_label(self.id)

    @property
    def cells(self) -> Texts:
        """As a row of a table, which the engine reads."""
        rule = {BREAKS: self.broken_rule} if self.broken_rule else {}
        return {ID_COLUMN: self.label, **self.extras, **rule, **self.values}

    @cached_property
    def digest(self) -> str:
        return digest_of(self.values, self.expected, self.is_error_test)


Plan = dict[int, RoundTest]


def digest_of(values: Texts, expected: Texts, is_error_test: bool) -> str:
    said = json.dumps([sorted(values.items()), sorted(expected.items()), is_error_test])
    return hashlib.sha256(said.encode()).hexdigest()[:32]


def settled(results: Mapping[str, Value | None]) -> Texts:
    return {name: label(value) for name, value in results.items() if value not in (None, "")}


def whole(parameters: Iterable[Parameter], values: Texts) -> Texts:
    """The values of these parameters. One that they lack does not apply, if it has a `when`."""
    each = (p for p in parameters if p.name in values or p.absent is not None)
    return {p.name: values.get(p.name, NOT_APPLICABLE) for p in each}


def plan_of(round_: Round) -> Plan:
    """By ID, in the order of execution."""
    return plan_with(suite_of(round_.run), map(_added, round_.added.all()))


def plan_with(suite: StoredSuite, added: Iterable[RoundTest]) -> Plan:
    return _tests_of(suite) | _by_id(suite, added)


def _by_id(suite: StoredSuite, tests: Iterable[RoundTest]) -> Plan:
    """It marks the error tests."""
    negative = [parameter for parameter in suite.parameters if parameter.negatives]

    def is_error_test(test: RoundTest) -> bool:
        invalid = (p.code_of(test.values.get(p.name, "")) in p.negatives for p in negative)
        return bool(test.broken_rule) or any(invalid)

    return {t.id: replace(t, is_error_test=True) if is_error_test(t) else t for t in tests}


# A suite never changes, and marking a test should not mean spelling out 50,000 again.
@lru_cache(maxsize=2)
def _tests_of(suite: StoredSuite) -> Plan:
    results, left_out = suite.result_cells(), _own_columns(suite)
    tests = (
        RoundTest(
            test_id,
            suite.texts(index),
            settled({name: cells[index] for name, cells in results.items()}),
            broken_rule=suite.broken_rule(index) or "",
            extras={t: text for t, text in suite.extras(index).items() if t not in left_out},
        )
        for index, test_id in enumerate(suite.ids)
        if test_id
    )
    return _by_id(suite, tests)


def _own_columns(suite: StoredSuite) -> set[str]:
    """The extra columns in whose place a round has its own: an old "Pass" is no outcome."""
    columns = dict(zip(suite.extra_columns, zip(*suite.extra_cells, strict=True), strict=False))
    own = {fold(ID_COLUMN), fold(BREAKS)}
    return {
        *status_columns(columns),
        *outdated_columns(columns),
        *(t for t in columns if fold(t) in own),
    }


def _added(test: AddedTest) -> RoundTest:
    values, expected = dict(test.values), dict(test.expected)
    return RoundTest(test.test_id, values, expected, purpose=test.purpose, reason=test.reason)
