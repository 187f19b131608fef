"""Pairwise suites for a reduced goal. The models are small, so every goal is made to be reduced."""

import random
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citengine
from citengine.analysis import reduction
from citengine.analysis.goal import Goal
from citengine.errors import CancelledError
from citengine.generation.pairs import building
from citengine.generation.shrink import schedule
from citengine.space.implications import unpacked
from tests.citengine.brute_force import System, Term, tuples_in
from tests.citengine.full_systems import full_systems_with_tests
from tests.citengine.generation import test_whole_language as whole_language
from tests.citengine.strategies import random_tests, systems

fewer = settings(max_examples=settings().max_examples // 2)
chances = st.randoms(use_true_random=True)


@pytest.fixture(autouse=True)
def always_reduced(monkeypatch):
    monkeypatch.setattr(reduction, "LEAST_TUPLES", 0)
    monkeypatch.setattr(reduction, "MOST_VALUES_EACH", 100)
    monkeypatch.setattr(building, "MOST_NEEDED", 100)
    monkeypatch.setattr(schedule, "_NORMAL_WORK", 1_000_000)


def clause(cells):
    text = " || ".join(name if value else f"!{name}" for name, value in cells.items())
    return Term(text, lambda test: any(test[name] == value for name, value in cells.items()))


def product_line(rng, features):
    """Random clauses that one test satisfies. Many are too long for the pairs to stand for them."""
    witness = {f"p{p}": rng.random() < 0.5 for p in range(features)}
    lengths = rng.choices([2, 3, 4], [2, 3, 1], k=rng.randint(4, 3 * features))
    drawn = ({name: rng.random() < 0.5 for name in rng.sample(list(witness), n)} for n in lengths)
    terms = [term for term in map(clause, drawn) if term.value(witness)]
    return System(dict.fromkeys(witness, (False, True)), (clause(witness), *terms))


lines = chances.map(lambda rng: product_line(rng, rng.randint(4, 8)))
any_systems = lines | systems(parameters=(2, 5), constraints=(1, 5))


@pytest.mark.parametrize("back_end", ["autoref", "sat"], indirect=True)
@fewer
@given(any_systems)
def test_the_logic_accepts_just_the_valid_tests_and_the_needed_pairs_bring_all(back_end, system):
    reduced = reduction.reduced(Goal(system.model, 2), lambda: None)
    logic, count = reduced.logic, len(reduced.originals)
    allows, implies = unpacked(logic.allows, count), unpacked(logic.implies, count)
    clauses = np.split(logic.literals, logic.start[1:])[:-1]
    for test in system.tests:
        values = reduced.merged[reduced.first[:-1] + system.codes(test)]
        held = np.isin(np.arange(count), values)
        accepted = (
            (values >= 0).all()
            and allows[np.ix_(held, held)].all()
            and not implies[np.ix_(held, ~held)].any()
            and all(held[each].any() for each in clauses)
        )
        assert accepted == (not system.broken_by(test))
    codes = np.array(list(map(system.codes, system.valid)), np.int16)
    assert (reduced.outward(reduced.inward(codes)) == codes).all()
    holds, brought = unpacked(reduced.inward(codes), count), set()
    for pair in reduced.pairs:
        holders = np.flatnonzero(holds[:, pair].all(axis=1))
        brought |= set.intersection(*(tuples_in([system.valid[row]], 2) for row in holders))
    assert brought == system.feasible(2)


@given(any_systems, chances, st.sampled_from(["fast", "normal"]))
def test_a_suite_is_valid_and_complete_and_keeps_its_seeds(system, rng, effort):
    seeds = list(filter(system.allows, random_tests(rng, system, rng.randint(0, 5))))
    suite = citengine.generate(
        system.model, seeds=seeds, effort=effort, random_seed=rng.getrandbits(70)
    )
    assert all(test in system.valid for test in suite)
    assert tuples_in(suite, 2) == system.feasible(2)
    assert len(suite) >= max(len(seeds), suite.lower_bound.size)
    assert all(seed.items() <= test.items() for seed, test in zip(seeds, suite, strict=False))


@fewer
@given(any_systems, chances)
def test_abstract_parameters_are_valid_but_need_no_covering(system, rng):
    names = list(system.domains)
    abstract = frozenset(rng.sample(range(len(names)), rng.randint(0, len(names) - 2)))
    suite = citengine.generate(replace(system.model, abstract=abstract))

    def pairs_in(tests):
        concrete = [name for at, name in enumerate(names) if at not in abstract]
        return tuples_in([{name: test[name] for name in concrete} for test in tests], 2)

    tests = [
        {n: system.domains[n][code] for n, code in zip(names, row, strict=True)}
        for row in suite.rows
    ]
    assert all(test in system.valid for test in tests)
    assert pairs_in(tests) == pairs_in(system.valid)
    assert suite.lower_bound.size <= len(suite)


@fewer
@given(full_systems_with_tests(), st.sampled_from([2, 3]), st.sampled_from(["pairs", "once"]))
def test_the_whole_language_is_covered(case, strength, negatives):
    """At strength 3, it is the tests with a negative value whose goal is of pairs."""
    system, tests = case
    seeds = whole_language.stated(filter(system.completions, tests))
    suite = citengine.generate(system.model, strength, seeds=seeds, negative_tests=negatives)
    whole_language.assert_valid_and_complete(system, suite, once=negatives == "once")


@fewer
@given(chances.map(lambda rng: product_line(rng, 4)))
def test_a_tiny_suite_is_as_small_as_can_be_and_the_bound_no_higher(system):
    suite = citengine.generate(system.model)
    assert suite.lower_bound.size <= system.optimum(2) == len(suite)


@pytest.fixture(scope="module")
def loose():
    """No suite reaches its lower bound."""
    parameters = " ".join(f"p{p}: Boolean" for p in range(120))
    rng = random.Random(0)
    rules = " ".join("# p{} => p{} || p{} #".format(*rng.sample(range(120), 3)) for _ in range(90))
    return citengine.parse_model(f"Model M Parameters: {parameters} Constraints: {rules}")


def test_only_the_random_seed_changes_a_suite(loose):
    first, again, other = (
        citengine.generate(loose, random_seed=number, jobs=jobs).rows
        for number, jobs in ((1, 1), (1, 2), (2, 1))
    )
    assert first == again != other


def test_a_run_stops_with_its_best_suite_or_before_it_has_one(loose):
    built, stop = citengine.generate(loose, effort="fast"), threading.Event()

    def stopping(phase):
        def watch(progress):
            if progress.phase == phase and progress.tests < len(built):
                stop.set()

        return {"on_progress": watch, "stop": stop, "time_limit": 600, "jobs": 2}

    suite = citengine.generate(loose, **stopping("shrinking"))
    assert suite.report.complete
    assert len(suite) < len(built)
    stop.clear()
    with pytest.raises(CancelledError):
        citengine.generate(loose, **stopping("building"))


def test_a_constraint_with_too_many_clauses_is_left_to_the_general_search():
    names = [f"p{p}" for p in range(24)]
    parameters = " ".join(f"{name}: [0 .. 1]" for name in names)
    model = citengine.parse_model(
        f"Model M Parameters: {parameters} Constraints: # {' + '.join(names)} <= 12 #"
    )
    assert reduction.reduced(Goal(model, 2), lambda: None) is None
    assert citengine.generate(model).report.complete


def test_a_limit_on_the_size_is_kept(loose):
    suite = citengine.generate(loose, max_tests=5)
    assert (len(suite), suite.report.valid) == (5, True)
    assert suite.planning.full_size > 5


def test_the_measures_of_a_large_product_line_have_a_bound_from_exclusive_pairs():
    parameters = " ".join(f"p{p}: Boolean" for p in range(600))
    # At most one of the first ten, and a chain through the others.
    rules = [f"!(p{p} && p{q})" for p in range(10) for q in range(p)]
    rules += [f"p{p} => p{p + 1}" for p in range(10, 599) if p % 3]
    text = f"Model M Parameters: {parameters} Constraints: # {' # # '.join(rules)} #"
    assert citengine.stats(citengine.parse_model(text)).lower_bound.size >= 20
