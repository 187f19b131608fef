from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine import OptionError, coverage
from citengine.suites import Difference, Origin, assign_ids, every_change, tally
from tests.citengine.brute_force import tuples_in
from tests.citengine.strategies import random_system, random_tests

RANDOMS = st.randoms(use_true_random=True)


def model(text):
    return citengine.parse_model(f"Model M Parameters: {text}")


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
    result = citengine.update(old, new, tests, renames={"os": "system", "Mac": "MacOS"})
    assert result.kept == (0,)
    assert result.suite[0].items() >= {"system": "MacOS", "size": 2}.items()
    extras = {"Note": "Smoke", "system (old)": "mine", "beta (removed)": "true"}
    assert result.suite.extras(0) == extras
    assert "The parameter 'os' is now 'system'." in [note.message for note in result.suite.notes]


def test_a_parameter_that_is_back_is_refilled_from_its_column():
    old, new = model("a: {X, Y}"), model("a: {X, Y} n: {3, 2, 1}")
    tests = [{"a": "X", "n (removed)": n} for n in ("1", "2", "5", "")]
    result = citengine.update(old, new, tests, effort="fast")
    assert [test["n"] for test in result.suite[:3]] == [1, 2, 3]
    assert [(c.index, c.cells) for c in result.suite.changes] == [(2, (Difference("n", "5", "3"),))]
    assert result.suite.extra_columns == ()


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
    same = citengine.update(
        old.model, old.model, old, seeds=seeds[:5], all_seeds=True, effort="fast"
    ).suite
    assert (list(same), same.changes, same.seed_count) == (list(old), (), old.seed_count)
    assert [seed.row for seed in same.dropped] == [seed.row for seed in old.dropped]

    suite = citengine.update(old.model, old.model, old, seeds=seeds, effort="fast").suite
    assert suite[: len(old)] == list(old)
    for seed in filter(system.repaired, seeds):
        (test,) = [
            t for index, t in enumerate(suite) if suite.extras(index)["Note"] == seed["Note"]
        ]
        assert system.repaired(seed).items() <= test.items()


def test_a_seed_that_only_fits_a_test_takes_none_of_its_notes_in_silence():
    same = model("a: {X, Y} b: {P, Q}")
    tests = [{"a": "X", "b": "P", "Note": "Passed"}, {"a": "Y", "b": "P", "Note": "Failed"}]
    seeds = [{"a": "X"}, {"a": "Y", "Note": "Smoke"}]
    suite = citengine.update(same, same, tests, seeds=seeds, effort="fast").suite
    assert [suite.extras(index)["Note"] for index in (0, 1)] == ["Passed", "Smoke"]
    assert [n.message for n in suite.notes] == [
        "The seed 'Smoke' joins a test whose Note was 'Failed'."
    ]


@pytest.mark.parametrize(("given", "count"), [("Chrome", 2), ("Firefox", 1)])
def test_a_models_mistyped_seed_is_held_only_by_one_with_the_value_it_means(given, count):
    acts = citengine.parse_model(
        "[Parameter]\nos (enum) : Linux, Mac\nweb (enum) : Chrome, Firefox\n"
        "[Test Set]\nos, web\nMac, Firefx\n"
    )
    suite = citengine.generate(acts, seeds=[{"os": "Mac", "web": given}], effort="fast")
    assert (suite[0], len(suite.seeds)) == ({"os": "Mac", "web": "Firefox"}, count)


def test_a_seed_fills_a_new_parameter_unless_that_breaks_the_old_test():
    old = model("a: {X, Y} b: {P, Q}")
    new = model("a: {X, Y} b: {P, Q} c: Boolean Constraints: # b = Q => !c #")
    tests = [{"a": "X", "b": "P"}, {"a": "Y", "b": "Q"}]
    seeds = [{"a": "X", "c": True}, {"a": "Y", "c": True}]
    suite = citengine.update(old, new, tests, seeds=seeds).suite
    assert suite[:3] == [tests[0] | {"c": True}, tests[1] | {"c": False}, seeds[1] | {"b": "P"}]


SHOP = """browser: {Chrome, IE11, Safari} os: {Windows, Mac, Linux} guest: Boolean size: [1 .. 3]
Results: page: if guest then SignUp else Pay"""
SEEDS = [
    {"ID": "A", "browser": "IE11", "os": "Windows", "guest": True, "size": 1},
    {"ID": "B", "browser": "Chrome", "os": "Linux", "guest": False},
    {"ID": "C", "browser": "Safari", "os": "Mac", "size": 3},
]


def first_suite(seeds=SEEDS):
    return assign_ids(citengine.generate(model(SHOP), seeds=seeds, effort="fast"))


def updated(suite, text=SHOP, **options):
    return citengine.update(suite.model, model(text), suite, effort="fast", **options)


def test_a_replaced_value_changes_its_tests_unless_it_is_told_to_be_a_rename():
    old, text = first_suite(), SHOP.replace("IE11", "Edge")
    result = updated(old, text)
    assert list(result.repaired) == [i for i, test in enumerate(old) if test["browser"] == "IE11"]
    assert {c.cells for c in result.suite.changes} == {(Difference("browser", "IE11", "Edge"),)}
    assert list(map(str, result.renames.guesses)) == ["browser:IE11=Edge"]
    told = updated(old, text, renames={"IE11": "Edge"})
    assert (len(told.kept), told.suite.changes, told.suite[0]["browser"]) == (len(old), (), "Edge")


def test_an_update_repairs_a_seeds_test_as_the_seeds_status_says():
    old, text = first_suite(SEEDS[:2]), SHOP.replace("IE11, Safari", "Safari, Edge")
    (repair,) = citengine.review_seeds(model(text), SEEDS[:2]).seeds[0].repairs
    suite = updated(old, text, seeds=SEEDS[:2]).suite
    assert suite[0]["browser"] == repair.replacement == "Safari"


def test_seeds_alone_count_the_same_before_and_after_an_update():
    suite = updated(first_suite(), seeds=SEEDS, all_seeds=True).suite
    by_seeds = coverage.review(suite.model, suite).curve.by_seeds
    assert by_seeds[-1] == citengine.seed_coverage(suite.model, SEEDS).covered


def test_a_replaced_boolean_changes_every_test_unless_it_is_told_to_be_a_rename():
    old, text = first_suite(), SHOP.replace("guest", "member")
    assert len(updated(old, text).repaired) == len(old)
    told = updated(old, text, renames={"guest": "member"})
    assert [test["member"] for test in told.suite] == [test["guest"] for test in old]
    assert len(told.kept) == len(old)


@pytest.mark.parametrize("renames", [{"IE11": "Safari"}, {"Opera": "Edge"}, "IE11=Edge", [1]])
def test_a_rename_that_does_not_fit_is_refused(renames):
    with pytest.raises(OptionError, match="rename"):
        updated(first_suite(), SHOP.replace("IE11", "Edge"), renames=renames)


def test_a_changed_expected_result_is_reported_for_a_test_that_is_kept():
    old = first_suite()
    suite = updated(old, SHOP.replace("SignUp", "Register")).suite
    guests = [old.ids[index] for index, test in enumerate(old) if test["guest"]]
    assert [(change.kind, change.test_id, change.results) for change in suite.changes] == [
        ("kept", test_id, (Difference("page", "SignUp", "Register"),)) for test_id in guests
    ]
    assert tally(suite) == (len(old), 0, 0, 0, 0, len(guests))


def test_a_result_under_a_new_name_changes_only_the_tests_that_expect_something_else():
    old, text = first_suite(), SHOP.replace("page", "screen")
    suite = updated(old, text).suite
    assert not suite.changes
    assert "The result 'screen' takes the place of 'page'." in [n.message for n in suite.notes]
    changes = updated(old, text.replace("SignUp", "Register")).suite.changes
    assert {change.results for change in changes} == {(Difference("screen", "SignUp", "Register"),)}


@pytest.mark.parametrize("with_ids", [True, False])
def test_an_edited_seed_replaces_its_test_and_a_deleted_one_is_found(with_ids):
    a, b, c = ({k: v for k, v in seed.items() if with_ids or k != "ID"} for seed in SEEDS)
    old, today = first_suite([a, b, c]), [c | {"os": "Linux"}, a]
    assert citengine.deleted_seeds(old, old.model, today) == [1]

    suite = updated(old, seeds=today, all_seeds=True).suite
    assert suite[: len(old)] == [*old[:2], old[2] | {"os": "Linux"}, *old[3:]]
    assert [(c.kind, c.test_id) for c in suite.changes] == [("kept", 2), ("edited", 3)]
    origins = [suite.test_origin(index) for index in range(4)]
    assert origins == [Origin.SEED, Origin.CARRIED, Origin.SEED, Origin.CARRIED]
    assert citengine.deleted_seeds(assign_ids(suite), old.model, today) == []

    without = updated(old, seeds=today, all_seeds=True, remove=[1])
    assert (without.dropped, without.suite.ids[:2]) == ((1,), (1, 3))
    assert [c.test_id for c in every_change(without.suite) if c.kind == "removed"] == [2]


def test_a_further_seed_is_no_edit_of_one_that_is_like_it():
    old, like = first_suite(), SEEDS[0] | {"ID": "D", "size": 2}
    for options in ({"seeds": [like]}, {"seeds": [*SEEDS[1:], like], "all_seeds": True}):
        suite = updated(old, **options).suite
        assert (suite[0], suite.extras(0)["ID"]) == (old[0], "A")
        assert "D" in [suite.extras(index)["ID"] for index in range(len(suite))]


def test_a_tests_filled_cells_give_way_to_its_edited_seed():
    old = first_suite()
    text = SHOP.replace("Results", f"Constraints: # os = Mac => size != {old[1]['size']} # Results")
    suite = updated(old, text, seeds=[SEEDS[1] | {"os": "Mac"}]).suite
    assert suite[1] == old[1] | {"os": "Mac", "size": suite[1]["size"]}
    (change,) = [change for change in suite.changes if change.index == 1]
    assert [cell.name for cell in change.cells] == ["os", "size"]


def test_an_edit_that_cannot_be_made_is_reported_and_a_typo_is_followed():
    old = first_suite()
    seeds = [SEEDS[0] | {"browser": "Lynx"}, SEEDS[1] | {"os": "Windos"}]
    suite = updated(old, seeds=seeds).suite
    assert suite[:2] == [old[0], old[1] | {"os": "Windows"}]
    assert any("no value 'Lynx'. Its test has 'IE11'" in note.message for note in suite.notes)


def test_minimal_names_its_condition_and_what_starting_afresh_gives():
    old = citengine.generate(model("a: [1 .. 3] b: [1 .. 3]"), seeds=[{"a": 1, "b": 1}])
    suite = citengine.with_afresh(updated(old, "a: [1 .. 2] b: [1 .. 3]").suite)
    assert (len(suite), suite.minimal, suite.afresh) == (9, True, 6)
    assert suite.must_keep == "the 1 seed and the 8 carried-over tests"
