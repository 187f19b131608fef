import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine.analysis import reasons
from citengine.analysis.verification import LISTED_MISSING
from tests.citengine.brute_force import tuples_in
from tests.citengine.strategies import systems_with_tests


@pytest.mark.usefixtures("back_end")
@given(systems_with_tests(most_tests=20, unknown=0.03), st.integers(1, 4), st.integers(1, 2))
def test_any_suite_covers_what_its_valid_tests_state(case, strength, jobs):
    system, tests = case
    report = citengine.verify(system.model, tests, strength, jobs=jobs)
    assert report.strength == min(strength, len(system.domains))
    feasible, counting = system.feasible(report.strength), system.counting(tests)
    totals = [len(tuples_in(counting[:n], report.strength)) for n in range(len(tests) + 1)]
    missing = feasible - tuples_in(counting, report.strength)
    assert (report.tests, report.covered, report.missing) == (len(tests), totals[-1], len(missing))
    assert report.infeasible == len(tuples_in(system.tests, report.strength) - feasible)
    assert list(report.gains) == [totals[n + 1] - totals[n] for n in range(len(tests))]
    assert len(report.missing_tuples) == min(len(missing), LISTED_MISSING)
    assert len({frozenset(t.items()) for t in report.missing_tuples} & missing) == len(
        report.missing_tuples
    )
    assert report.complete == (not missing)


@pytest.mark.usefixtures("back_end")
@given(systems_with_tests(most_tests=20, unknown=0.03, constraints=(2, 7)))
def test_each_invalid_test_is_reported_with_its_cause(case):
    system, tests = case
    report = citengine.verify(system.model, tests)
    invalid = [index for index, test in enumerate(tests) if not system.allows(test)]
    assert [found.index for found in report.invalid_tests] == invalid
    for found in report.invalid_tests:
        test, blamed = tests[found.index], set(system.positions(found.constraints))
        assert all(str(constraint) in found.reason for constraint in found.constraints)
        if gone := [name for name, value in test.items() if value == "gone"]:
            assert all(f"'{name}' has no value 'gone'" in found.reason for name in gone)
        elif len(test) == len(system.domains):
            assert blamed == system.broken_by(test)
        else:
            assert not system.allows(test, blamed)
            assert all(system.allows(test, blamed - {spare}) for spare in blamed)


def test_many_missing_tuples_are_all_counted_but_not_all_listed():
    model = citengine.parse_model("Model M Parameters: a: [1 .. 30] b: [1 .. 30] c: [1 .. 30]")
    report = citengine.verify(model, [])
    assert (report.missing, len(report.missing_tuples)) == (2700, LISTED_MISSING)


def test_integers_beyond_64_bits_are_compared_exactly():
    big = 10**30
    model = citengine.parse_model(
        f"Model M Parameters: a: {{{big}, {big + 1}}} b: Boolean Constraints: # a * a % 2 = 0 #"
    )
    report = citengine.verify(model, [{"a": big, "b": True}, {"a": big + 1, "b": True}])
    assert [test.index for test in report.invalid_tests] == [1]


def test_the_search_for_near_values_is_bounded_and_remembered(monkeypatch):
    monkeypatch.setattr(reasons, "_MOST_COMPARISONS", 2)
    model = citengine.parse_model("Model M Parameters: os: {Linux, Windows}")
    report = citengine.verify(model, [{"os": text} for text in ("Linus", "Widnows", "Linus")])
    assert ["Did you mean" in test.reason for test in report.invalid_tests] == [True, False, True]
