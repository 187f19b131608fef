"""Mixed strength, negative values, abstract parameters, weights and free cells."""

from collections import Counter
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine import coverage
from citengine.coverage import PairState
from citengine.space import component
from citengine.space.compiler import Compiler
from tests.citengine.rich_systems import rich_systems_with_tests

strengths = st.integers(1, 3)


def model_of(parameters, rest=""):
    return citengine.parse_model(f"Model M Parameters: {parameters} {rest}")


def assert_valid_and_complete(system, suite):
    assert all(test in system.valid for test in suite)
    assert system.covered(suite, suite.strength) == system.feasible(suite.strength)
    assert suite.lower_bound.size <= len(suite)


@pytest.mark.usefixtures("back_end")
@given(rich_systems_with_tests(), strengths, st.sampled_from(["fast", "normal"]))
def test_a_suite_covers_every_group_unmasked_and_keeps_its_seeds(case, strength, effort):
    system, tests = case
    seeds = list(filter(system.completions, tests))
    suite = citengine.generate(system.model, strength, seeds=seeds, effort=effort)
    assert_valid_and_complete(system, suite)
    assert suite.covered_by_seeds == len(system.covered(seeds, strength))
    assert len(suite.seeds) == len(seeds)
    for seed, test in zip(seeds, suite, strict=False):
        assert seed.items() <= test.items()
        assert len(system.held_by(test)) == min(
            map(len, map(system.held_by, system.completions(seed)))
        )
    gains = suite.report.gains[len(seeds) :]
    assert list(gains) == sorted(filter(None, gains), reverse=True)


@given(rich_systems_with_tests(), strengths)
def test_shrinking_further_keeps_a_suite_complete(case, strength):
    system, tests = case
    built = citengine.generate(system.model, strength, seeds=tests, effort="fast")
    suite = citengine.shrink(built)
    assert_valid_and_complete(system, suite)
    assert len(suite) <= len(built)
    for index, seed in enumerate(built.seeds):
        assert all(suite.rows[index][p] == built.rows[index][p] for p in seed.kept)


@given(rich_systems_with_tests(most_tests=12), strengths)
def test_verification_counts_as_brute_force_does(case, strength):
    system, tests = case
    report = citengine.verify(system.model, tests, strength)
    invalid = [index for index, test in enumerate(tests) if not system.completions(test)]
    assert [test.index for test in report.invalid_tests] == invalid
    covered, feasible = system.covered(tests, strength), system.feasible(strength)
    assert (report.covered, report.feasible) == (len(covered), len(feasible))
    assert {frozenset(cells.items()) for cells in report.missing_tuples} <= feasible - covered
    measures = citengine.stats(system.model, strength)
    assert (measures.valid_tests, measures.feasible_tuples) == (len(system.valid), len(feasible))


@given(rich_systems_with_tests(most_tests=12))
def test_the_pair_matrix_agrees_with_brute_force(case):
    system, tests = case
    review = coverage.review(system.model, tests)
    covered, feasible = system.covered(tests, 2), system.feasible(2)
    assert coverage.missing_tuples(review).total == len(feasible - covered)
    if len(system.model.concrete) < 2:
        assert review.matrix is None
        return
    for (a, one), (b, other) in combinations(enumerate(system.model.parameters), 2):
        states = review.matrix.by_value(a, b).states
        for (x, first), (y, second) in product(enumerate(one.values), enumerate(other.values)):
            pair = frozenset([(one.name, first), (other.name, second)])
            assert states[x, y] == PairState((pair in feasible) + (pair in covered))
            detail = coverage.explain_pair(review, (a, x), (b, y))
            assert bool(detail.tests) == (pair in covered)
            assert bool(detail.reason) == (pair not in feasible)


@pytest.mark.usefixtures("back_end")
@given(rich_systems_with_tests(most_tests=3), strengths)
def test_free_cells_can_take_any_values_together(case, strength):
    system, tests = case
    suite = citengine.generate(system.model, strength, seeds=tests, effort="fast", dont_care=True)
    names, stated = system.model.names, []
    for test, free in zip(suite, suite.free, strict=True):
        options = [
            [v for v in system.plain.domains[names[p]] if (names[p], v) not in system.negatives]
            for p in free
        ]
        for values in product(*options):
            assert test | {names[p]: v for p, v in zip(free, values, strict=True)} in system.valid
        stated.append({name: test[name] for p, name in enumerate(names) if p not in free})
    assert system.covered(stated, strength) == system.feasible(strength)
    assert all(seed.kept.isdisjoint(f) for seed, f in zip(suite.seeds, suite.free, strict=False))


def test_abstract_parameters_obey_the_constraints_and_cost_no_tests():
    spare = " ".join(f"x{n}: Boolean abstract" for n in range(12))
    model = model_of(
        f"size: [1 .. 9] abstract a: Boolean {spare} b: Boolean", "Constraints: # a <=> size > 8 #"
    )
    for generator in ("default", "pmedici"):
        suite = citengine.generate(model, 3, generator=generator)
        assert (len(suite), suite.strength, suite.report.feasible) == (4, 2, 4)
        assert suite.lower_bound.size == 4
        assert all(test["a"] == (test["size"] == 9) for test in suite)
    assert "'size', 'x0', 'x1', 'x2' and 9 more" in suite.notes[0].message


def test_cells_that_add_nothing_are_free_unless_a_result_depends_on_them():
    parameters = "a: [1 .. 5] b: [1 .. 5] c: Boolean"
    suite = citengine.generate(model_of(parameters), dont_care=True)
    assert len(suite) == 25
    assert set().union(*suite.free) == {2}
    assert not citengine.generate(model_of(parameters)).free
    judged = model_of(parameters, "Results: r: if c then yes otherwise no")
    assert not any(citengine.generate(judged, dont_care=True).free)


def test_a_heavier_value_fills_the_cells_that_coverage_leaves():
    suite = citengine.generate(model_of("a: [1 .. 8] b: [1 .. 8] c: { x, y (20), z }"))
    uses = Counter(test["c"] for test in suite)
    assert len(suite) == 64
    assert uses["y"] > max(uses["x"], uses["z"]) * 1.5


def test_a_relation_costs_only_what_its_group_needs():
    parameters = " ".join(f"p{p}: [1 .. 3]" for p in range(10))
    suite = citengine.generate(model_of(parameters, "Relations: { p2, p5, p7, p9 } strength 3"))
    assert (len(suite), suite.minimal, suite.report.noun) == (27, True, "combination")


def test_the_bound_adds_up_what_each_negative_value_needs():
    suite = citengine.generate(model_of("a: { 1, 2, 3, ~0 } b: { x, y, ~bad } c: Boolean"))
    assert (len(suite), suite.minimal) == (6 + 2 + 3, True)
    assert suite.lower_bound.reason.endswith("2 invalid inputs need 5 more tests")


def test_a_seed_with_two_negative_values_keeps_the_first():
    model = model_of("a: { 1, ~0 } b: { x, ~bad }")
    suite = citengine.generate(model, seeds=[{"a": 0, "b": "bad"}])
    assert suite[0] == {"a": 0, "b": "x"}
    assert "at most one negative value" in suite.repairs[0].reason


def test_the_implied_constraint_is_blamed_but_never_called_redundant():
    parameters = "a: { 1, ~0 } b: { 1, ~0 }"
    (warning,) = citengine.check(model_of(parameters, "Constraints: # a + b > 0 #"))
    assert "follows from 'at most one negative value'" in warning.message


def test_a_negative_decimal_still_makes_its_parameter_divide_exactly():
    model = model_of("a: { 1, 3, ~0.5 } b: Boolean", "Constraints: # b <=> a / 2 > 1 #")
    assert {(test["a"], test["b"]) for test in citengine.generate(model)} == {
        (1, False),
        (3, True),
        (0.5, False),
    }


@given(rich_systems_with_tests(parameters=(3, 5), constraints=(2, 6)), strengths)
def test_negative_values_that_share_diagrams_get_complete_suites(monkeypatch, case, strength):
    monkeypatch.setattr(component, "MOST_VARIANT_NODES", -(10**9))
    assert_valid_and_complete(case[0], citengine.generate(case[0].model, strength, effort="fast"))


def test_a_negative_value_compiles_only_the_constraints_on_its_parameter(monkeypatch):
    monkeypatch.setattr(component, "MOST_VARIANT_NODES", -(10**9))
    compiled, condition = [], Compiler.condition
    monkeypatch.setattr(Compiler, "condition", lambda *a: compiled.append(1) or condition(*a))
    declared = " ".join(f"p{p}: {{ a, b, ~bad }}" for p in range(40))
    rules = " ".join(f"# p{p} = a => p{p + 1} != b #" for p in range(39))
    citengine.generate(model_of(declared, f"Constraints: {rules}"), effort="fast")
    assert len(compiled) < 15 * 40
