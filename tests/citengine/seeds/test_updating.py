from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine.api import given_tests
from citengine.model import label
from citengine.seeds.joining import join_seeds
from tests.citengine.brute_force import tuples_in
from tests.citengine.strategies import random_system, random_tests

RANDOMS = st.randoms(use_true_random=True)


def model(text):
    return citengine.parse_model(f"Model M Parameters: {text}")


def as_text(test):
    return {name: label(value) for name, value in test.items()}


@given(RANDOMS)
def test_new_constraints_change_only_invalid_tests_and_those_least(rng):
    new = random_system(rng, constraints=(1, 4))
    old = replace(new, constraints=new.constraints[1:])
    before = citengine.generate(old.model, effort="fast")
    result = citengine.update(old.model, new.model, before, effort="fast")
    suite, olds = result.suite, result.old_indexes
    assert [olds[i] for i in result.kept] == [i for i, t in enumerate(before) if new.allows(t)]
    assert list(result.dropped) == [i for i, t in enumerate(before) if not new.repaired(t)]
    for index in (*result.kept, *result.repaired):
        assert new.repaired(before[olds[index]]).items() <= suite[index].items()
    assert list(result.added) == [index for index, old in enumerate(olds) if old is None]
    assert all(map(new.allows, suite))
    assert tuples_in(suite, 2) == new.feasible(2)


def test_columns_follow_renamed_added_and_removed_parameters():
    old = model("os: {Mac, Linux} size: [1 .. 2] beta: Boolean")
    new = model("gift: {A, B} system: {MacOS, Linux} size: [1 .. 2]")
    tests = [{"os": "Mac", "size": 2, "beta": True, "Note": "Smoke", "system": "mine"}]
    result = citengine.update(old, new, tests, effort="fast")
    assert result.kept == (0,)
    assert result.suite[0].items() >= {"system": "MacOS", "size": 2}.items()
    extras = {"Note": "Smoke", "system (old)": "mine", "beta (removed)": "true"}
    assert result.suite.extras(0) == extras
    assert "The parameter 'os' is now 'system'." in [note.message for note in result.suite.notes]


def test_tests_that_share_nothing_with_the_new_model_are_dropped():
    old, new = model("a: {X, Y} b: {P, Q}"), model("c: [1 .. 3] d: [5 .. 6]")
    result = citengine.update(old, new, citengine.generate(old, effort="fast"), effort="fast")
    assert (result.dropped, result.added) == ((0, 1, 2, 3), (0, 1, 2, 3, 4, 5))


@given(RANDOMS)
def test_joining_loses_no_seed_and_repeats_none(rng):
    system = random_system(rng)
    seeds = [
        test | {"Note": f"seed {n}"}
        for n, test in enumerate(random_tests(rng, system, 8, unknown=0.1))
    ]
    old = citengine.generate(system.model, seeds=seeds[:5], effort="fast")
    tests = [as_text(test) | old.extras(index) for index, test in enumerate(old)]

    same = join_seeds(system.model, tests, given_tests(system.model, seeds[:5]))
    assert same.seed_rows == [seed.row for seed in old.dropped]

    joined = join_seeds(system.model, tests, given_tests(system.model, seeds)).tests
    suite = citengine.generate(system.model, seeds=joined, effort="fast")
    assert suite[: len(old)] == list(old)
    for seed in filter(system.repaired, seeds):
        (test,) = [
            t for index, t in enumerate(suite) if suite.extras(index)["Note"] == seed["Note"]
        ]
        assert system.repaired(seed).items() <= test.items()


def test_a_seed_fills_a_new_parameter_unless_that_breaks_the_old_test():
    new = model("a: {X, Y} b: {P, Q} c: Boolean Constraints: # b = Q => !c #")
    old = [{"a": "X", "b": "P"}, {"a": "Y", "b": "Q"}]
    seeds = given_tests(new, [{"a": "X", "c": True}, {"a": "Y", "c": True}])
    tests = [{"a": "X", "b": "P", "c": "true"}, old[1], {"a": "Y", "c": "true"}]
    assert join_seeds(new, old, seeds) == (tests, [2])
