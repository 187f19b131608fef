import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine import limits
from citengine.analysis.results import expected_results
from citengine.space import witnesses
from citengine.space.clauses import Encoding
from tests.citengine.brute_force import spelled
from tests.citengine.strategies import random_condition, random_system, random_tests

SHOP = """Model Shop
Parameters:
  guest : Boolean
  items : { 0, 5, 20 }
  card  : { Visa, Amex }
Results:
  checkout:
    if items = 0 then "Empty cart"
    if guest && items > 10 then "Sign in"
    otherwise Accepted
"""


class Ruled:
    """A random system with one result, and what its rules say by brute force."""

    def __init__(self, random_seed):
        self.rng = rng = Random(random_seed)
        self.system = system = random_system(rng, constraints=(0, 3))
        self.rules = [
            (
                random_condition(rng, system.domains, rng.randint(0, 1)),
                rng.choice(["yes", "no", 1, True]),
            )
            for _ in range(rng.randint(1, 3))
        ]
        self.otherwise = {"rest"} if rng.random() < 0.4 else set()
        lines = [f"if {term.text} then {spelled(value)}" for term, value in self.rules]
        lines += [f"otherwise {value}" for value in self.otherwise]
        self.model = citengine.parse_model("\n".join([system.text, "Results:", "out:", *lines]))

    def values(self, test):
        return {spelled(value) for term, value in self.rules if term.value(test)} or self.otherwise

    def faults(self, tests):
        counts = {min(len(self.values(test)), 2) for test in tests}
        return {fault for count, fault in ((0, "No rule"), (2, "Two rules")) if count in counts}


def faults_in(problems):
    found = (re.match("No rule|Two rules", problem.message) for problem in problems)
    return {match[0] for match in found if match}


ruled_systems = st.integers(0, 2**32).map(Ruled)


@given(ruled_systems)
def test_a_suite_has_the_results_and_the_warnings_that_its_rules_give(ruled):
    suite = citengine.generate(ruled.model, effort="fast", jobs=1)
    for index, test in enumerate(suite):
        found, values = suite.results(index)["out"], ruled.values(test)
        assert (found is None) if len(values) != 1 else {spelled(found)} == values
    assert faults_in(suite.notes) == ruled.faults(suite)


@given(ruled_systems)
def test_a_partial_test_has_a_result_only_if_every_way_to_fill_it_has_that_one(ruled):
    tests = random_tests(ruled.rng, ruled.system, 6)
    results = expected_results(ruled.model, [ruled.system.codes(test) for test in tests])
    for test, (found,) in zip(tests, results, strict=True):
        each = [ruled.values(t) for t in ruled.system.tests if test.items() <= t.items()]
        settled = len(each[0]) == 1 and all(values == each[0] for values in each)
        assert (found is not None) == settled
        assert not settled or {spelled(found)} == each[0]


@pytest.mark.parametrize("most_edges", [witnesses._MOST_EDGES, -1])
@given(ruled_systems)
def test_check_finds_gaps_and_disagreements_among_valid_tests_with_a_true_example(
    monkeypatch, most_edges, ruled
):
    monkeypatch.setattr(witnesses, "_MOST_EDGES", most_edges)
    problems = citengine.check(ruled.model)
    assert faults_in(problems) == ruled.faults(ruled.system.valid)
    for problem in problems:
        if fault := faults_in([problem]):
            example = re.findall(r"(p\d) = (-?\w+)", problem.message)
            alike = [t for t in ruled.system.valid if all(spelled(t[p]) == v for p, v in example)]
            assert alike
            assert all(ruled.faults([test]) == fault for test in alike)


def test_a_disagreement_points_at_one_rule_and_names_the_other():
    (warning,) = citengine.check(citengine.parse_model(SHOP.replace("items = 0", "items != 5")))
    assert str(warning) == (
        "9:5: warning: Two rules disagree on 'checkout' in some tests, such as one with "
        "guest = true and items = 20. This one expects 'Sign in', and the one on line 8 "
        "'Empty cart'. Narrow one, or the cell stays empty."
    )


def test_shrinking_keeps_one_warning_for_a_gap():
    model = citengine.parse_model(SHOP.replace("otherwise Accepted", ""))
    suite = citengine.shrink(citengine.generate(model, effort="fast"))
    assert [note.message[:24] for note in suite.notes] == ["No rule gives 'checkout'"]


@pytest.mark.parametrize("title", ["checkout", "Checkout ", "$checkout"])
def test_a_seeds_column_that_repeats_the_rules_gives_way_to_them(title):
    seeds = [{"items": 0, title: "empty CART", "ID": "T1"}, {"items": 5, title: "?"}]
    suite = citengine.generate(citengine.parse_model(SHOP), seeds=seeds, effort="fast")
    assert (suite.extras(0), suite.results(0)) == ({"ID": "T1"}, {"checkout": "Empty cart"})
    assert not suite.notes


@pytest.mark.parametrize(
    ("seed", "why"),
    [({"items": 0}, "give 'Empty cart'"), ({"items": 20}, "do not settle it")],
)
def test_a_seeds_column_that_says_more_than_the_rules_is_kept_with_a_warning(seed, why):
    seeds = [seed | {"checkout": "Accepted", "checkout (given)": "older"}]
    suite = citengine.generate(citengine.parse_model(SHOP), seeds=seeds, effort="fast")
    assert suite.extras(0) == {"checkout (given)_": "Accepted", "checkout (given)": "older"}
    assert [why in note.message for note in suite.notes] == [True]


def test_an_updated_suite_follows_the_new_rules():
    old, new = (citengine.parse_model(text) for text in (SHOP, SHOP.replace("Empty cart", "Empty")))
    suite = citengine.generate(old, effort="fast")
    table = [test | suite.results(index) for index, test in enumerate(suite)]
    updated = citengine.update(old, new, table, effort="fast").suite
    assert (updated.extra_columns, updated.rows) == ((), suite.rows)
    assert {updated.results(i)["checkout"] for i, t in enumerate(updated) if not t["items"]} == {
        "Empty"
    }


def test_an_open_cell_may_have_a_negative_value_beside_another():
    model = citengine.parse_model(SHOP.replace("{ 0,", "{ ~0,").replace("Amex", "~Amex"))
    assert expected_results(model, [(-1, 0, 1), (0, -1, 1)]) == [("Empty cart",), (None,)]


def test_a_model_without_rules_has_no_results():
    suite = citengine.generate(replace(citengine.parse_model(SHOP), results=()), effort="fast")
    assert suite.results(-1) == {}


@given(ruled_systems)
def test_check_finds_just_the_ordered_rules_that_no_valid_test_reaches(ruled):
    terms = [term for term, _ in ruled.rules] * 2
    rules = "\nelse ".join(f"if {term.text} then yes" for term in terms)
    text = f"{ruled.system.text}\nResults:\nout:\n{rules}\nelse no"
    first_line = text.count("\n") + 1 - len(terms)
    reached = {
        [*(bool(t.value(test)) for t in terms), True].index(True) for test in ruled.system.valid
    }
    problems = citengine.check(citengine.parse_model(text))
    unreached = {p.span.line - first_line for p in problems if "No test reaches" in p.message}
    assert unreached == set(range(len(terms) + 1)) - reached


def with_rules(width, rules):
    declared = " ".join(f"p{p}: {{ a, b, c, d }}" for p in range(width))
    return citengine.parse_model(f"Model M Parameters: {declared} Results: out:\n{rules}")


def test_unrelated_rules_need_no_diagram_of_them_all(monkeypatch):
    monkeypatch.setattr(limits, "CONSTRAINT_NODES", 100)
    rng = Random(0)
    each = (
        " && ".join(f"p{p} = {rng.choice('abcd')}" for p in rng.sample(range(30), 3))
        for _ in range(100)
    )
    model = with_rules(30, "\n".join(f"if {c} then r{n % 5}" for n, c in enumerate(each)))
    assert faults_in(citengine.check(model)) == {"No rule", "Two rules"}


@pytest.mark.parametrize(("table_bits", "notes"), [(24, 0), (0, 2)])
def test_rules_too_hard_for_the_solver_get_a_diagram_or_a_note(monkeypatch, table_bits, notes):
    monkeypatch.setattr(witnesses, "QUESTION_WORK", 200)
    monkeypatch.setattr(witnesses, "_TABLE_BITS", table_bits)
    rows = enumerate(product("abcd", repeat=3))
    rules = (f"if p0 = {x} && p1 = {y} && p2 = {z} then r{n % 7}" for n, (x, y, z) in rows)
    problems = citengine.check(with_rules(3, "\n".join(rules)))
    assert [problem.message[:11] for problem in problems] == ["Not checked"] * notes


def test_rules_with_wide_arithmetic_never_become_clauses(monkeypatch):
    monkeypatch.delattr(Encoding, "clauses")
    model = citengine.parse_model(
        "Model M Parameters: amount: [0 .. 200] fee: [0 .. 100] most: [0 .. 200] step 10 "
        "Results: out:\nif amount + fee > most then no\nif amount + fee < most then yes"
    )
    assert faults_in(citengine.check(model)) == {"No rule"}
