import os
import random
import threading
from itertools import groupby

import dd
import dd.autoref
import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine.space import valid_space
from tests.citengine.brute_force import tuples_in
from tests.citengine.strategies import random_system, random_tests, systems_with_tests

strengths = st.integers(1, 4)
efforts = st.sampled_from(["fast", "normal"])
random_seeds = st.integers(-(2**70), 2**70)


def assert_valid_and_complete(system, suite):
    assert all(test in system.valid for test in suite)
    assert tuples_in(suite, suite.strength) == system.feasible(suite.strength)
    assert suite.lower_bound.size <= len(suite)


@pytest.fixture(scope="module")
def shrinkable():
    """No suite reaches its lower bound, so shrinking ends only when it is told to."""
    parameters = " ".join(f"p{p}: [1 .. {3 + p % 3}]" for p in range(30))
    return citengine.parse_model(f"Model M Parameters: {parameters} Constraints: # p0 != p1 #")


@pytest.mark.usefixtures("back_end")
@pytest.mark.parametrize("effort", ["fast", "normal"])
@given(systems_with_tests(most_tests=4, parameters=(1, 6)), strengths, random_seeds)
def test_a_suite_is_valid_and_complete_and_starts_with_the_seeds(
    effort, case, strength, random_seed
):
    system, tests = case
    seeds = list(filter(system.allows, tests))
    suite = citengine.generate(
        system.model, strength, seeds=seeds, effort=effort, random_seed=random_seed
    )
    assert suite.strength == min(strength, len(system.domains))
    assert_valid_and_complete(system, suite)
    assert len(suite.seeds) == len(seeds)
    assert all(seed.items() <= test.items() for seed, test in zip(seeds, suite, strict=False))
    assert suite.covered_by_seeds == len(tuples_in(seeds, suite.strength))
    assert not suite.repairs


@pytest.mark.usefixtures("back_end")
@given(systems_with_tests(2, parameters=(2, 4), most_values=3, constraints=(0, 3)), strengths)
def test_the_lower_bound_is_never_above_the_optimum(case, strength):
    system, tests = case
    seeds = list(filter(system.allows, tests))
    if len(system.valid) > 24:
        strength = 1
    suite = citengine.generate(system.model, strength, seeds=seeds, effort="fast")
    assert suite.lower_bound.size <= system.optimum(suite.strength, seeds) <= len(suite)


@given(systems_with_tests(3, parameters=(5, 6), constraints=(1, 3)), strengths, efforts)
def test_the_number_of_jobs_does_not_change_the_suite(
    back_end, monkeypatch, case, strength, effort
):
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    system, seeds = case
    alone, together = (
        citengine.generate(system.model, strength, seeds=seeds, effort=effort, jobs=jobs)
        for jobs in (1, 3)
    )
    assert alone.rows == together.rows


@given(systems_with_tests(3, parameters=(4, 6), constraints=(2, 5)), strengths, efforts)
def test_both_diagram_libraries_give_the_same_suite(monkeypatch, case, strength, effort):
    system, seeds = case
    suites = []
    for library in (pytest.importorskip("dd.cudd"), dd.autoref):
        monkeypatch.setattr(dd, "BDD", library.BDD)
        valid_space.cache_clear()
        suites.append(citengine.generate(system.model, strength, seeds=seeds, effort=effort))
    assert suites[0].rows == suites[1].rows


@pytest.mark.parametrize("back_end", ["autoref", "sat"], indirect=True)
def test_shrinking_makes_built_suites_smaller_and_keeps_them_complete(back_end):
    saved = 0
    for number in range(4):
        rng = random.Random(number)
        system = random_system(rng, parameters=(8, 8), most_values=3, constraints=(2, 3))
        seeds = random_tests(rng, system, 3)
        built = citengine.generate(system.model, seeds=seeds, effort="fast")
        shrunk = citengine.shrink(built)
        assert_valid_and_complete(system, shrunk)
        kept = filter(None, map(system.repaired, seeds))
        assert all(seed.items() <= test.items() for seed, test in zip(kept, shrunk, strict=False))
        assert len(shrunk) <= len(built)
        saved += len(built) - len(shrunk)
    assert saved > 0


def test_only_the_random_seed_changes_a_shrunk_suite():
    parameters = " ".join(f"p{p}: [1 .. 3]" for p in range(7))
    model = citengine.parse_model(f"Model M Parameters: {parameters} Constraints: # p1 != p3 #")
    first, again, other = (
        citengine.generate(model, random_seed=number, jobs=jobs).rows
        for number, jobs in [(0, 1), (0, 2), (1, 1)]
    )
    assert first == again != other


def test_progress_names_each_phase_in_order_on_the_calling_thread(shrinkable):
    reports, threads, stop = [], set(), threading.Event()

    def note(progress):
        reports.append(progress)
        threads.add(threading.current_thread())
        if progress.phase == "shrinking" and progress.done > 0:
            stop.set()

    suite = citengine.generate(shrinkable, time_limit=600, on_progress=note, stop=stop)
    phases = [phase for phase, _ in groupby(report.phase for report in reports)]
    assert phases == ["preparing", "building", "shrinking", "verifying"]
    assert all(0 <= report.done <= 1 for report in reports)
    sizes = [report.tests for report in reports if report.phase in phases[2:]]
    assert sizes == sorted(sizes, reverse=True)
    assert (sizes[-1], reports[-1].lower_bound) == (len(suite), suite.lower_bound)
    assert threads == {threading.current_thread()}


def stopped_in(phase, model):
    stop = threading.Event()
    return citengine.generate(
        model, time_limit=600, stop=stop, on_progress=lambda now: now.phase == phase and stop.set()
    )


@pytest.mark.parametrize("phase", ["preparing", "building"])
def test_stopping_before_a_suite_is_complete_cancels_the_run(shrinkable, phase):
    with pytest.raises(citengine.CancelledError):
        stopped_in(phase, shrinkable)


def test_stopping_while_shrinking_keeps_the_best_suite(shrinkable):
    report = citengine.verify(shrinkable, list(stopped_in("shrinking", shrinkable)))
    assert (report.invalid, report.missing) == (0, 0)


def test_the_build_finishes_even_with_no_time(shrinkable):
    assert citengine.verify(shrinkable, list(citengine.generate(shrinkable, time_limit=0))).complete


def test_reaching_the_lower_bound_ends_a_timed_run():
    model = citengine.parse_model("Model M Parameters: a: [1 .. 3] b: [1 .. 3] c: Boolean")
    phases = []
    suite = citengine.generate(model, time_limit=30, on_progress=lambda p: phases.append(p.phase))
    assert (len(suite), suite.minimal) == (9, True)
    assert phases.count("shrinking") <= 1
