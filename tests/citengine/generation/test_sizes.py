"""The quality of suites: their sizes, their bounds and their order."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine.space import component, valid_space
from tests.citengine.brute_force import tuples_in
from tests.citengine.strategies import systems_with_tests


def model_of(*sizes):
    return citengine.build_model({f"p{p}": range(size) for p, size in enumerate(sizes)})


@pytest.mark.parametrize(
    ("parameters", "values", "strength", "tests"),
    [(8, 7, 2, 49), (12, 11, 2, 121), (100, 2, 2, 10), (6, 5, 3, 125), (9, 8, 2, 64)],
)
def test_constructions_give_the_known_optimum_and_know_it(parameters, values, strength, tests):
    suite = citengine.generate(model_of(*[values] * parameters), strength, effort="fast")
    assert (len(suite), suite.minimal) == (tests, True)


def test_search_finds_the_best_known_size_where_no_construction_does():
    assert len(citengine.generate(model_of(*[3] * 13))) == 15


def test_an_orthogonal_array_is_cut_down_to_mixed_sizes():
    suite = citengine.generate(model_of(7, 7, 7, 7, 6, 6, 5, 5), effort="fast")
    assert (len(suite), suite.minimal) == (49, True)


def test_the_bound_names_the_widest_group_and_the_seeds_that_repeat_it():
    model = citengine.build_model(
        {"browser": ["a", "b", "c", "d"], "os": ["x", "y", "z"], "guest": [True, False]}
    )
    assert citengine.generate(model).lower_bound.reason == "browser × os has 12 feasible pairs"
    seeds = [{"browser": "a", "os": "x", "guest": guest} for guest in (True, False)]
    bound = citengine.generate(model, seeds=seeds).lower_bound
    assert bound.size == 13
    assert bound.reason.endswith("12 feasible pairs, and 1 of the tests to keep repeats one")


@given(systems_with_tests(most_tests=3, parameters=(3, 6)), st.integers(1, 3))
def test_each_generated_test_adds_at_least_as_much_as_any_later_one(case, strength):
    system, tests = case
    suite = citengine.generate(system.model, strength, seeds=tests)
    for index in range(len(suite.seeds), len(suite)):
        before = tuples_in(suite[:index], strength)
        gains = [len(tuples_in([test], strength) - before) for test in suite[index:]]
        assert gains[0] == max(gains) > 0


def test_free_cells_spread_their_values_evenly():
    suite = citengine.generate(model_of(12, 12, 3), effort="fast")
    uses = Counter(test["p2"] for test in suite)
    assert max(uses.values()) - min(uses.values()) <= 1


def test_shrinking_uses_the_free_cells_of_seeds():
    model = model_of(*[3] * 13)
    seeds = [{"p0": test["p0"], "p1": test["p1"]} for test in citengine.generate(model)]
    built = citengine.generate(model, seeds=seeds, effort="fast")
    assert len(seeds) <= len(citengine.shrink(built)) < len(built)


def test_shrinking_is_about_as_good_on_clauses_as_on_one_diagram(monkeypatch):
    rng = random.Random(1)
    clauses = [
        " || ".join(rng.choice(["!", ""]) + f"f{f}" for f in rng.sample(range(30), 3))
        for _ in range(85)
    ]
    model = citengine.build_model({f"f{f}": [False, True] for f in range(30)}, clauses)
    on_diagram = citengine.generate(model)
    monkeypatch.setattr(component, "MOST_NODES", -1)
    valid_space.cache_clear()
    on_clauses = citengine.generate(model)
    valid_space.cache_clear()
    assert on_clauses.report.feasible == on_diagram.report.feasible
    assert len(on_clauses) <= 1.1 * len(on_diagram)
