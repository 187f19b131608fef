import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citengine
from citengine import coverage
from citengine.analysis.exclusion.check import need_a_test_each
from citengine.analysis.goal import Goal
from citengine.exports import export
from citengine.model import FREE
from citengine.suites.stored import StoredSuite
from tests.citengine.full_systems import full_systems_with_tests

QUOTE = Path(__file__).parents[2] / "cases" / "quote.ctw"
# No group has more than 4 pairs, but a test has at most one of the features.
ALTERNATIVES = """Model M Parameters: a: Boolean b: Boolean c: Boolean d: Boolean e: { 0.5, 1.50 }
Constraints: # !(a && b) # # !(a && c) # # !(b && c) # # !(a && d) # # !(b && d) # # !(c && d) #"""


@pytest.fixture(scope="module")
def alternatives():
    return citengine.parse_model(ALTERNATIVES)


@pytest.mark.usefixtures("back_end")
@settings(max_examples=settings().max_examples // 3)
@given(
    full_systems_with_tests(most_tests=3, parameters=(3, 5), constraints=(2, 4)),
    st.integers(1, 3),
    st.sampled_from(["pairs", "once"]),
)
def test_no_valid_test_covers_two_of_the_listed_tuples(case, strength, negatives):
    (system, tests), once = case, negatives == "once"
    seeds = [
        {name: "N/A" if cell is None else cell for name, cell in test.items()}
        for test in filter(system.completions, tests)
    ]
    suite = citengine.generate(system.model, strength, seeds=seeds, negative_tests=negatives)
    listed = [frozenset(cells.items()) for cells in suite.lower_bound.exclusive]
    assert len(listed) <= suite.lower_bound.size <= len(suite)
    covers = [system.covered([test], strength, once) for test in system.valid] if listed else []
    # Beside a negative value, a smaller tuple may stand for the larger ones that include it.
    holders = [
        {at for at, cover in enumerate(covers) if any(cells <= each for each in cover)}
        for cells in listed
    ]
    assert all(holders)
    assert all(one.isdisjoint(other) for one, other in combinations(holders, 2))


def test_the_quote_form_is_proven_minimal_with_any_number_of_jobs():
    model = citengine.load_model(QUOTE)
    one, two = (citengine.generate(model, negative_tests="once", jobs=jobs) for jobs in (1, 2))
    assert (len(one), one.minimal, len(one.lower_bound.exclusive)) == (28, True, 20)
    assert "20 pairs of which no two fit in one test" in one.lower_bound.reason
    assert (one.rows, one.lower_bound.exclusive) == (two.rows, two.lower_bound.exclusive)


@pytest.mark.usefixtures("back_end")
def test_the_measures_and_a_review_find_the_bound_without_a_run():
    model = citengine.parse_model(ALTERNATIVES)
    assert citengine.stats(model).lower_bound.size == 8
    assert len(coverage.review(model, [{"a": True}]).lower_bound.exclusive) == 8


def test_seeds_that_hold_none_of_the_tuples_add_to_the_bound(alternatives):
    idle = dict.fromkeys("abcd", False)
    suite = citengine.generate(alternatives, seeds=[idle, idle | {"e": 0.5}])
    assert (len(suite), suite.minimal, suite.must_keep) == (10, True, "the 2 seeds")
    assert suite.lower_bound.reason.endswith("and none fits in the 2 tests to keep")


def test_the_bound_rises_during_a_run_and_ends_it(alternatives):
    reports = []
    suite = citengine.generate(alternatives, time_limit=600, on_progress=reports.append)
    sizes = [report.lower_bound.size for report in reports if report.lower_bound]
    assert (sizes[0], sizes[-1], len(suite)) == (4, 8, 8)


def test_the_tuples_are_stored_and_exported(alternatives):
    suite = citengine.generate(alternatives)
    stored = StoredSuite.load(json.loads(json.dumps(StoredSuite.of(suite).dump())))
    assert repr(stored.lower_bound.exclusive) == repr(suite.lower_bound.exclusive)
    document = json.loads(export(stored.with_model(alternatives), "json"))
    assert document["lower_bound"] == 8
    assert document["lower_bound_tuples"] == [{n: True, "e": e} for n in "abcd" for e in (0.5, 1.5)]


@pytest.mark.parametrize(
    ("tuples", "seeds", "verdict"),
    [
        ([{0: 1, 4: 0}, {1: 1, 4: 0}], [[0, 0, FREE, FREE, FREE]], True),
        ([{0: 1, 4: 0}, {1: 1, 4: 0}], [[0, FREE, FREE, FREE, FREE]], False),
        ([{0: 1, 4: 0}, {2: 1, 4: 1}, {1: 0, 4: 0}], [], False),
        ([{0: 1, 4: 0}, {0: 1, 4: 0}], [], False),
        ([{0: 1, 1: 1}, {2: 1, 4: 0}], [], False),
        ([{0: 1, 1: 0, 4: 0}], [], False),
    ],
    ids=["sound", "fits a seed", "two fit", "twice", "infeasible", "not asked for"],
)
def test_the_check_refuses_a_false_claim(alternatives, tuples, seeds, verdict):
    kept = np.array(seeds, np.int16).reshape(-1, 5)
    assert need_a_test_each(Goal(alternatives, 2), tuples, kept) is verdict
