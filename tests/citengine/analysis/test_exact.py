import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citengine
from citengine.analysis.exact import one_fewer
from citengine.analysis.exclusion.check import are_too_few
from citengine.analysis.exclusion.search import ExclusionSearch
from citengine.analysis.exclusion.values import Values
from citengine.analysis.goal import Goal
from citengine.analysis.verification import verify_codes
from citengine.model import FREE
from tests.citengine.strategies import systems_with_tests

PLENTY = 10**9
# Its smallest suite is larger than any set of exclusive pairs.
LOOSE = """Model M Parameters: a: Boolean b: Boolean c: Boolean d: Boolean e: Boolean f: Boolean
Constraints: # a || b #"""


@settings(max_examples=settings().max_examples // 2)
@given(
    systems_with_tests(2, parameters=(3, 4), most_values=3, constraints=(0, 3)),
    st.integers(1, 2),
    st.integers(0, 2),
)
def test_it_shrinks_a_suite_to_the_optimum_and_proves_it(case, strength, unpinned):
    system, tests = case
    seeds = list(filter(system.allows, tests))
    goal = Goal(system.model, 1 if len(system.valid) > 24 else strength)
    kept = np.array(list(map(system.codes, seeds)), np.int16).reshape(-1, goal.width)
    rows = citengine.generate(system.model, goal.strength, seeds=seeds, effort="fast").rows
    codes = np.array([*rows, rows[-1]], np.int16)
    search = ExclusionSearch(Values(goal), kept)
    search.advance(codes, len(codes))
    found, optimum = search.found[unpinned:], system.optimum(goal.strength, seeds)
    while len(codes) > max(1, len(kept) + len(found)):
        outcome = one_fewer(search.values, kept, found, codes, PLENTY, lambda: True)
        if outcome.smaller is None:
            assert outcome.is_minimal == (len(codes) == optimum) or not outcome.work
            break
        codes = outcome.smaller
        report = verify_codes(goal, codes, 1, lambda: None)
        assert report.valid
        assert report.complete
        assert ((codes[: len(kept)] == kept) | (kept == FREE)).all()


@pytest.mark.parametrize("time_limit", [None, 600])
def test_a_run_proves_what_exclusive_tuples_cannot(time_limit):
    model = citengine.parse_model(LOOSE)
    suite = citengine.generate(model, time_limit=time_limit)
    assert citengine.stats(model).lower_bound.size < len(suite)
    assert (suite.minimal, suite.must_keep, suite.lower_bound.exclusive) == (True, "", ())
    assert suite.lower_bound.reason.endswith(f"shows that {len(suite) - 1} tests are too few")


def test_shrinking_further_keeps_the_higher_bound_and_counts_the_broken_rules():
    model = citengine.parse_model(LOOSE.replace("# a", '"either": # a'))
    built = citengine.generate(model, effort="fast", break_rules=True)
    shrunk = citengine.shrink(built)
    assert built.lower_bound.size < shrunk.lower_bound.size == len(shrunk)
    assert shrunk.lower_bound.reason.endswith("too few; breaking rules takes 1 more test")


def test_the_check_refuses_a_false_proof():
    goal, seeds = Goal(citengine.parse_model(LOOSE), 2), np.zeros((0, 6), np.int16)
    pairs = [{2: c, 3: d} for c in (0, 1) for d in (0, 1)]
    assert are_too_few(goal, 3, seeds, [], pairs, PLENTY, lambda: True)
    assert not are_too_few(goal, 3, seeds, [], pairs, PLENTY, lambda: False)
    for tests, required in ((4, pairs), (9, [{0: 0, 1: 0}]), (1, [{2: 0}, {2: 1}])):
        with pytest.raises(RuntimeError, match="is wrong"):
            are_too_few(goal, tests, seeds, [], required, PLENTY, lambda: True)
