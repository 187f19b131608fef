import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import settings

import citengine
from citengine import CitError, LimitError, coverage, limits, load_model, parse_model
from citengine.coverage import PairState
from tests.citengine.brute_force import spelled, tuples_in
from tests.citengine.strategies import random_system, random_tests

CASES = Path(__file__).parents[3] / "cases"


def cell(model, parameter, code):
    return model.names[parameter], model.parameters[parameter].values[code]


def kept_cells(suite):
    return [
        {name: value for p, (name, value) in enumerate(test.items()) if p in seed.kept}
        for test, seed in zip(suite, suite.seeds, strict=False)
    ]


def running_totals(tests, strength):
    seen, totals = set(), [0]
    for test in tests:
        seen |= tuples_in([test], strength)
        totals.append(len(seen))
    return tuple(totals)


@pytest.fixture(params=range(settings().max_examples // 5))
def case(request):
    """A random system, and some tests: whole, partial and invalid."""
    rng = random.Random(request.param)
    system = random_system(rng, parameters=(3, 5), constraints=(1, 4))
    return system, random_tests(rng, system, rng.choice([0, 3, 12, 300]))


@pytest.fixture(params=["brought", "generated"])
def reviewed(request, case):
    """A review, the valid tests, the tests as they count, and the seeds' kept cells."""
    system, tests = case
    model, valid = system.model, system.valid
    if request.param == "brought":
        return coverage.review(model, tests), valid, system.counting(tests), []
    suite = citengine.generate(model, seeds=tests[:5], effort="fast")
    return coverage.review(model, suite), valid, list(suite), kept_cells(suite)


@pytest.fixture(scope="module")
def shop():
    model = load_model(CASES / "shop.ctw")
    return citengine.generate(model, seeds=CASES / "shop-seeds.csv", effort="fast")


def test_the_curves_count_each_start_of_the_suite(reviewed):
    review, valid, tests, seeds = reviewed
    assert [curve.strength for curve in review.curves] == [2, 3]
    for curve in review.curves:
        assert curve.feasible == len(tuples_in(valid, curve.strength))
        assert curve.covered == running_totals(tests, curve.strength)
        assert curve.by_seeds == running_totals(seeds, curve.strength)


@pytest.mark.parametrize("after", [None, 0, 2, 1000])
def test_the_matrix_gives_each_pairs_state_and_first_test(reviewed, after):
    review, valid, tests, seeds = reviewed
    sizes, counts = review.model.sizes, review.matrix.by_parameter(after)
    known = [tuples_in(some, 2) for some in (valid, tests[:after], seeds[:after])]
    for p, q in combinations(range(len(sizes)), 2):
        block = review.matrix.by_value(p, q, after)
        assert (review.matrix.by_value(q, p, after).states == block.states.T).all()
        for a, b in product(range(sizes[p]), range(sizes[q])):
            pair = frozenset([cell(review.model, p, a), cell(review.model, q, b)])
            holding = (n for n, test in enumerate(tests[:after], 1) if pair <= test.items())
            assert block.first[a, b] == next(holding, 0)
            assert block.states[a, b] == PairState(sum(pair in some for some in known))
        assert [count[p, q] for count in counts] == [
            sum(dict(pair).keys() == {f"p{p}", f"p{q}"} for pair in some) for some in known
        ]


def test_the_weakest_parameters_have_the_lowest_share_of_their_pairs(reviewed):
    review, valid, tests, _ = reviewed
    feasible, covered = (
        Counter((int(x[0][1]), int(y[0][1])) for x, y in map(sorted, tuples_in(some, 2)))
        for some in (valid, tests)
    )
    short = [(*key, covered[key], total) for key, total in feasible.items() if covered[key] < total]
    short.sort(key=lambda pair: (pair[2] / pair[3], -pair[3], pair))
    assert review.matrix.weakest(4) == short[:4]


def test_a_review_has_the_lower_bound_that_generation_has(shop):
    assert coverage.review(shop.model, shop).lower_bound == shop.lower_bound


def test_a_long_curve_is_plotted_at_a_few_steps_that_include_its_ends_and_the_last_seed():
    steps = coverage.Curve(2, 5000, tuple(range(5001)), tuple(range(778))).steps(50)
    assert len(steps) <= 52
    assert {0, 777, 5000} <= set(steps)


def test_a_cell_lists_its_tests_or_else_what_forbids_it(case):
    system, tests = case
    model, valid = system.model, system.valid
    review, counted = coverage.review(model, tests), system.counting(tests)
    for a, b in product(range(model.sizes[0]), range(model.sizes[2])):
        pair = {cell(model, 0, a), cell(model, 2, b)}
        detail = coverage.explain_pair(review, (0, a), (2, b))
        assert detail.tests == tuple(n for n, t in enumerate(counted, 1) if pair <= t.items())
        assert sorted(detail.tests + detail.invalid_tests) == [
            n for n, test in enumerate(tests, 1) if pair <= test.items()
        ]
        assert bool(detail.constraints) != any(pair <= test.items() for test in valid)


def test_a_pair_that_only_two_constraints_forbid_names_both():
    model = load_model(CASES / "implied.ctw")
    detail = coverage.explain_pair(coverage.review(model, []), (0, 0), (2, 1))
    assert detail.constraints == model.constraints
    assert detail.reason.endswith("forbid it together.")


@pytest.mark.parametrize(("parameter", "value"), [("", ""), ("P1", ""), ("", "re"), (" p2", "0")])
@pytest.mark.parametrize("strength", [1, 2, 3])
def test_pages_of_missing_tuples_add_up_to_all_that_pass(case, strength, parameter, value):
    system, tests = case
    model, valid = system.model, system.valid
    expected = [
        found
        for found in tuples_in(valid, strength) - tuples_in(system.counting(tests[:6]), strength)
        if any(parameter.strip().lower() in name and value in spelled(v) for name, v in found)
    ]
    review = coverage.review(model, tests[:6], strength)
    pages = [
        coverage.missing_tuples(review, parameter=parameter, value=value, start=start, count=7)
        for start in range(0, len(expected) + 7, 7)
    ]
    assert {page.total for page in pages} == {len(expected)}
    assert Counter(frozenset(t.items()) for page in pages for t in page.tuples) == Counter(expected)


@pytest.mark.parametrize(("text", "total"), [("p1", 2), ("p", 4), ("10", 2), ("zz", 0)])
def test_a_whole_name_in_a_filter_wins_over_longer_names(text, total):
    review = coverage.review(parse_model("Model M Parameters: p1: Boolean p10: Boolean"), [], 1)
    assert coverage.missing_tuples(review, parameter=text).total == total


@pytest.mark.parametrize("percent", [0.1, 50, 80.5, 100])
def test_a_cut_to_a_percentage_keeps_the_fewest_tests_that_reach_it(case, percent):
    system, tests = case
    model, valid = system.model, system.valid
    suite = citengine.generate(model, seeds=tests[:5], effort="fast")
    short, feasible = coverage.cut(suite, percent=percent), len(tuples_in(valid, 2))
    assert list(short) == suite[: len(short)]
    assert short.report.covered == len(tuples_in(short, 2)) >= feasible * percent / 100
    assert len(tuples_in(short[:-1], 2)) < feasible * percent / 100
    assert short.report.missing == feasible - short.report.covered
    assert short.covered_by_seeds == len(tuples_in(kept_cells(short), 2))
    assert coverage.review(model, list(suite), percent=percent).report.tests == len(short)


def test_a_cut_says_that_it_is_incomplete_and_reports_the_seeds_past_it(shop):
    short = coverage.cut(shop, tests=4)
    assert not short.report.complete
    assert not short.minimal
    assert f"cut to 4 of its {len(shop)} tests, and is incomplete" in short.notes[-1].message
    assert {repair.index for repair in short.repairs} == {3}
    (dropped,) = short.dropped
    assert (dropped.row, dropped.reason) == (8, "It is past the cut at 4 tests.")
    assert dropped.cells == {
        "browser": "Chrome",
        "os": "macOS",
        "payment": "Cheque",
        "guest": "false",
        "items": "3",
        "ID": "T5",
        "Note": "payment retired",
    }


def test_a_percentage_out_of_reach_cuts_nothing_and_says_so(shop):
    short = coverage.cut(coverage.cut(shop, tests=2), percent=90)
    assert len(short) == 2
    assert "never reaches 90%" in short.notes[-1].message


def test_only_complete_coverage_is_a_hundred_percent():
    curve = coverage.Curve(2, 100_000, (0, 99_900, 99_999, 100_000))
    assert [curve.percent(n) for n in (1, 2, 3, 4)] == [99.9, 99.9, 100, 100]
    assert [curve.tests_for(percent) for percent in (99.9, 100)] == [1, 3]


@pytest.mark.parametrize(
    "cut",
    [{}, {"tests": 0}, {"tests": 1.5}, {"percent": float("nan")}, {"tests": 1, "percent": 5}],
)
def test_a_cut_that_makes_no_sense_is_refused(shop, cut):
    with pytest.raises(CitError, match=r"tests|percentage"):
        coverage.cut(shop, **cut)


@pytest.mark.parametrize("other", [(0, 1), (9, 0), (1, -1)])
def test_a_cell_outside_the_matrix_is_refused(shop, other):
    with pytest.raises(CitError, match="parameter"):
        coverage.explain_pair(coverage.review(shop.model, shop), (0, 0), other)


def test_what_is_past_a_limit_is_left_out_with_the_reason(shop, monkeypatch):
    monkeypatch.setattr(limits, "CURVE_STEPS", 100)
    monkeypatch.setattr(limits, "MATRIX_VALUES", 10)
    monkeypatch.setattr(limits, "FILTERED_GROUPS", 1)
    review = coverage.review(shop.model, shop, tests=2)
    assert (review.next_curve, review.matrix) == (None, None)
    assert "Strength 3 is left out" in review.why_no_next_curve
    assert "16 values" in review.why_no_matrix
    with pytest.raises(LimitError, match="groups of parameters"):
        coverage.missing_tuples(review, value="Edge")


def test_a_pickled_review_is_read_without_numba(shop):
    program = (
        "import pickle, sys, citengine.exports, citengine.coverage\n"
        "review = pickle.load(sys.stdin.buffer)\n"
        "print(review.matrix.by_parameter().by_seeds.sum() // 2,"
        " len(citengine.coverage.explain_pair(review, (0, 2), (1, 0)).constraints),"
        " {'numba', 'openpyxl'} & set(sys.modules))"
    )
    data = pickle.dumps(coverage.review(shop.model, pickle.loads(pickle.dumps(shop))))
    printed = subprocess.check_output([sys.executable, "-c", program], input=data)
    assert printed.decode().strip() == f"{shop.covered_by_seeds} 1 set()"


def test_a_suite_is_verified_at_its_own_strength_unless_another_is_given():
    model = parse_model("Model M Parameters: a: Boolean b: Boolean c: Boolean")
    suite = citengine.generate(model, strength=3)
    assert citengine.verify(model, suite).strength == 3
    assert citengine.verify(model, suite, 2).strength == 2
    assert citengine.verify(model, list(suite)).strength == 2


def test_a_seed_of_the_models_own_text_is_still_one_when_it_is_cut():
    model = parse_model("[Parameter]\na (int): 1, 2\nb (int): 1, 2\n[Test Set]\na,b\n1,1\n2,2\n")
    (dropped,) = coverage.cut(citengine.generate(model), tests=1).dropped
    assert (dropped.row, dropped.in_model) == (7, True)


def test_a_seed_that_breaks_a_rule_adds_nothing_to_the_seeds_share():
    model = parse_model('Model M Parameters: a: {1, 2} b: {1, 2} Constraints: "R": # a <= b #')
    seeds = [{"a": 2, "b": 1, "Breaks rule": "R"}, {"a": 1, "b": 1}]
    suite = citengine.generate(model, seeds=seeds)
    assert coverage.review(model, suite).curve.by_seeds == (0, 0, 1)
    assert coverage.cut(suite, tests=1).covered_by_seeds == 0
