"""Error tests, a limit on the size, and the order, against brute force."""

from itertools import combinations, pairwise, permutations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citengine
from citengine import OptionError, exports
from citengine.generation.costly import cheapest_order
from citengine.suites import assign_ids, costly_changes, crowding
from citengine.suites.stored import StoredSuite
from tests.citengine.full_systems import full_systems, full_systems_with_tests, random_full_system

QUOTE = (Path(__file__).parents[2] / "cases" / "quote.ctw").read_text()
HALF = settings(max_examples=settings().max_examples // 2)
FAST = {"effort": "fast", "jobs": 1}


@pytest.fixture(scope="module")
def quote():
    return citengine.parse_model(QUOTE)


@pytest.fixture(scope="module")
def breaking(quote):
    return assign_ids(citengine.generate(quote, negative_tests="once", break_rules=True, **FAST))


def ordinary(suite):
    return [test for index, test in enumerate(suite) if not suite.broken_rule(index)]


def breakers(suite):
    return {rule: suite[index] for index, rule in suite.report.broken_rules.items()}


def said(suite):
    return " ".join(note.message for note in suite.notes)


def changes(setups):
    return sum(x != y for a, b in pairwise(setups) for x, y in zip(a, b, strict=True))


def test_the_quote_form_takes_few_tests_and_each_has_an_expected_result(quote):
    suite = citengine.generate(quote, negative_tests="once")
    premiums = [suite.results(index)["premium"] for index in range(len(suite))]
    assert len(suite) <= 30
    assert None not in premiums
    assert premiums.count("Error") == len(quote.negative_cells) == 8
    assert citengine.verify(quote, suite).complete
    assert not citengine.verify(quote, suite, negative_tests="pairs").complete
    assert not crowding(suite)
    assert crowding(citengine.generate(quote, **FAST)).startswith("8 invalid inputs take ")


@HALF
@given(full_systems_with_tests(most_tests=3), st.randoms(use_true_random=True))
def test_the_options_combine(drawn, rng):
    (system, seeds), strength, once = drawn, rng.randint(1, 3), rng.random() < 0.5
    most = rng.choice([None, len(seeds) + rng.randint(1, 6)])
    costly = rng.sample(list(system.choices), rng.randint(0, 2))
    options = {"seeds": seeds, "negative_tests": "once" if once else "pairs", **FAST}
    full = citengine.generate(system.model, strength, **options)
    options |= {"break_rules": True, "max_tests": most, "costly": costly}
    suite = citengine.generate(system.model, strength, dont_care=rng.random() < 0.3, **options)

    tests = ordinary(suite)
    assert all(system.classed(test) in system.valid for test in tests)
    assert len(suite) <= (most or len(suite))
    covered = system.covered(tests, strength, once)
    assert suite.report.covered == len(covered)
    assert suite.report.missing == len(system.feasible(strength, once) - covered)
    assert len(covered) >= len(system.covered(full[: len(tests)], strength, once))
    assert suite.report.complete or (len(suite) == most and "missing" in said(suite))
    for name, value in {cell for test in full for cell in system.held_by(test)}:
        is_tested = any((name, value) in system.held_by(test) for test in tests)
        assert is_tested or f"{name} = {value}" in said(suite).partition("not tested")[2]

    assert suite.seeds == full.seeds
    for index, seed in enumerate(suite.seeds):
        assert all(suite.rows[index][at] == full.rows[index][at] for at in seed.kept)

    for position, rule in filter(lambda each: each[1], enumerate(system.names)):
        able = [
            test
            for test in system.tests
            if system.is_well_formed(test)
            and not system.held_by(test)
            and system.broken_by(test) == {position}
        ]
        if rule in breakers(suite):
            assert system.classed(breakers(suite)[rule]) in able
        elif able:
            assert len(suite) == most
            assert rule in said(suite).partition("no room")[2]
        else:
            assert f"No test can break '{rule}' alone" in said(suite)

    setups = [tuple(test[name] for name in costly) for test in suite]
    start, rest = setups[: len(suite.seeds)], set(setups[len(suite.seeds) :])
    assert sum(costly_changes(suite).values()) == changes(setups)
    if len(rest) <= 6:
        assert changes(setups) == min(changes([*start, *order]) for order in permutations(rest))

    stored = StoredSuite.load(StoredSuite.of(suite).dump()).with_model(system.model)
    assert citengine.verify(system.model, stored).gains == suite.report.gains
    assert citengine.update(system.model, system.model, stored, **FAST).suite[: len(suite)] == [
        *suite
    ]


@HALF
@given(full_systems(parameters=(3, 3), additions=("when", "negatives")), st.integers(1, 3))
def test_no_other_tests_as_few_cover_more(system, most):
    suite = citengine.generate(system.model, max_tests=most, jobs=1)
    each = {frozenset(system.covered([test], 2)) for test in system.valid}
    choices = combinations(each, min(most, len(each)))
    assert suite.report.covered == max(len(frozenset().union(*some)) for some in choices)


def test_a_limit_beats_cutting_the_suite_and_says_what_is_left_out(quote):
    gains = citengine.generate(quote, **FAST).report.gains
    suite = citengine.generate(quote, max_tests=12, seeds=[{"postcode": "Blank"}], **FAST)
    assert suite[0]["postcode"] == "Blank"
    assert "invalid inputs are not tested: age = 16" in said(suite)
    assert "Blank" not in said(suite).partition("not tested")[2]
    assert citengine.generate(quote, max_tests=12, **FAST).report.covered > sum(gains[:12])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_tests": 0}, "whole number from 1 up"),
        ({"max_tests": 1, "seeds": [{"claims": 0}, {"claims": 1}]}, "Allow at least 2"),
        ({"costly": ["chanel"]}, "'chanel' is named as costly"),
        ({"negative_tests": "twice"}, "'pairs' or 'once'"),
        ({"max_tests": 5, "generator": "pmedici"}, "Only the default generator"),
    ],
)
def test_options_that_cannot_be_met_are_refused(quote, options, message):
    with pytest.raises(OptionError, match=message):
        citengine.generate(quote, **options, **FAST)


def test_an_invalid_input_that_is_in_no_pair_is_not_dropped_in_silence():
    model = citengine.parse_model("Model M Parameters: a: {1, ~2} b: {1, 2} when a = 1")
    suite = citengine.generate(model, max_tests=2, **FAST)
    assert suite.report.complete
    assert said(suite).startswith("1 invalid input is not tested: a = 2.")


def test_a_rule_that_cannot_be_broken_alone_is_explained():
    model = citengine.parse_model("""Model M Parameters: a: {1, 2, 3, ~9} b: {1, 2}
        Constraints: "Wide": # a = 1 => b = 1 # "Same": # b = 2 => a != 1 #
        "Invalid": # a = 9 => b = 1 # "Always": # b > 0 #""")
    notes = said(citengine.generate(model, break_rules=True, **FAST))
    assert "'Wide' alone: it follows from 'Same'" in notes
    assert "'Invalid' alone: only a test with an invalid input" in notes
    assert "'Always' alone: it holds whatever the values are" in notes


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json", "md"])
def test_tests_that_break_a_rule_survive_a_file(quote, breaking, tmp_path, extension):
    exports.save(breaking, path := tmp_path / f"suite.{extension}")
    report = citengine.verify(quote, path, negative_tests="once")
    assert (report.valid, report.complete, report.notes) == (True, True, ())
    assert report.rule_tests == breaking.report.rule_tests
    again = citengine.generate(quote, seeds=path, negative_tests="once", break_rules=True, **FAST)
    assert (list(again), again.repairs) == (list(breaking), ())
    assert again.results(len(again) - 1) == {"premium": "Rejected"}


def test_an_update_follows_the_rules_and_repairs_no_test_that_breaks_one(quote, breaking):
    text = QUOTE.replace('"BR-2 vans from 25"', '"Vans"').replace(
        "channel = Broker", "channel != Web"
    )
    text = text.replace("claims = 3 => payment = Annual", "claims = 3 => payment = Monthly")
    new = citengine.parse_model(text.replace("  channel  ", "  paper : Boolean\n  channel  ", 1))
    suite = citengine.update(quote, new, breaking, **FAST).suite
    assert sorted(breakers(suite)) == sorted(constraint.name for constraint in new.constraints)
    assert "meant to break 'BR-7 three claims pay annually', but the model allows it" in said(suite)
    for index in breaking.report.broken_rules:
        assert suite[suite.ids.index(breaking.ids[index])].items() >= breaking[index].items()
    assert suite.report.negative_tests == "once"


def test_raising_the_strength_and_shrinking_keep_the_plan():
    model = citengine.parse_model("""Model M Parameters: a: [1 .. 3] b: [1 .. 3] c: [1 .. 3]
        d: [1 .. 3] e: [1 .. 3] f: {1, 2, ~3} Constraints: "R": # a = 1 => b != 1 #""")
    plan = {"negative_tests": "once", "break_rules": True, "costly": "a", **FAST}
    first = citengine.generate(model, 1, **plan)
    raised = citengine.update(model, model, first, 2, **FAST).suite
    for before in (raised, citengine.generate(model, **plan)):
        after = citengine.shrink(before, jobs=1)
        assert len(after) < len(before)
        assert after[: len(before.seeds)] == before[: len(before.seeds)]
        assert breakers(after) == breakers(before) != {}
        assert changes([(test["a"],) for test in after[len(after.seeds) :]]) == 2
        assert said(after).count("In this order") == 1
        assert citengine.verify(model, after).complete


@pytest.mark.parametrize("sizes", [(3, 4), (5, 7), (4, 3, 5)])
def test_a_full_grid_of_setups_changes_one_thing_at_a_time(sizes):
    setups = sorted(product(*(map(str, range(size)) for size in sizes)), key=lambda s: s[::-1])
    ordered = [setups[index] for index in cheapest_order(setups)]
    assert sorted(ordered) == sorted(setups)
    assert changes(ordered) == len(setups) - 1
    assert changes([setup[:1] for setup in ordered]) == sizes[0] - 1


@HALF
@given(st.randoms(use_true_random=True))
def test_further_tests_cover_all_that_can_be_and_defer_the_rest(rng):
    system, strength, once = random_full_system(rng), rng.randint(1, 3), rng.random() < 0.5
    done, only = (rng.choices(system.valid, k=rng.randint(0, 4)) for _ in range(2))
    only = rng.choice([only, None])
    cells = ([c for c in rng.choice(system.valid).items() if c[1] is not None] for _ in range(2))
    avoid = [dict(rng.sample(some, rng.randint(1, min(2, len(some))))) for some in cells]
    avoid = avoid[: rng.randint(0, 2)]
    goal = {"negative_tests": "once" if once else "pairs", "jobs": 1}
    rest = citengine.cover_rest(system.model, done, strength, only=only, avoid=avoid, **goal)

    allowed = [t for t in system.valid if not any(each.items() <= t.items() for each in avoid)]
    wanted = system.covered(system.valid if only is None else only, strength, once)
    wanted -= system.covered(done, strength, once)
    deferred = wanted - system.covered(allowed, strength, once)
    assert all(system.classed(test) in allowed for test in rest.tests)
    assert wanted - system.covered(rest.tests, strength, once) == deferred
    assert {frozenset(each.items()) for each in rest.deferred_tuples} == deferred
    assert rest.deferred == len(deferred)
    assert len(rest.tests) <= len(wanted - deferred)


def test_blocked_tests_are_replaced_by_few_that_avoid_a_member(quote, breaking):
    tests = ordinary(breaking)
    blocked = [test for test in tests if test["age"] == 17]
    done = [test for test in tests if test not in blocked]
    rest = citengine.cover_rest(
        quote, done, negative_tests="once", only=blocked, avoid=[{"age": 17}]
    )
    assert 0 < len(rest.tests) <= len(blocked)
    assert 17 not in [test["age"] for test in rest.tests]
    assert citengine.verify(quote, done + rest.tests, negative_tests="once").complete
    with pytest.raises(OptionError, match="no value 'Fax'"):
        citengine.cover_rest(quote, done, avoid=[{"channel": "Fax"}])


def test_a_test_that_breaks_a_rule_stands_at_its_boundary(breaking):
    tests = breakers(breaking)
    assert tests["BR-2 vans from 25"]["age"] == tests["BR-5 young drivers pay excess"]["age"] == 24
    assert tests["BR-4 high values need cover"]["value"] == 20000


@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        ([{"claims": 0}, {"claims": 1}, {"claims": "lots"}], "must keep 2 as .* at least 2"),
        ([{"Breaks rule": "BR-2 vans from 25", "age": 20}], "one that breaks no rule"),
    ],
)
def test_too_many_seeds_are_refused_before_any_test_is_built(quote, seeds, message):
    progress = []
    with pytest.raises(OptionError, match=message):
        citengine.generate(quote, seeds=seeds, max_tests=1, on_progress=progress.append)
    assert not progress
