"""Classes, `when`, names and ordered results, with negative values, relations and seeds."""

from itertools import combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st

import citengine
from citengine import coverage
from citengine.coverage import PairState
from citengine.model.tests import GivenTest, GivenTests
from tests.citengine.full_systems import ADDITIONS, full_systems, full_systems_with_tests

strengths = st.integers(1, 3)
negative_tests = st.sampled_from(["pairs", "once"])
fewer = settings(max_examples=settings().max_examples // 3)


def model_of(parameters, rest=""):
    return citengine.parse_model(f"Model M\nParameters:\n{parameters}\n{rest}")


def stated(tests):
    return [{name: "N/A" if cell is None else cell for name, cell in t.items()} for t in tests]


def read_back(system, suite):
    return [system.of_row(row) for row in suite.rows]


def assert_valid_and_complete(system, suite, once):
    tests, feasible = read_back(system, suite), system.feasible(suite.strength, once)
    assert all(test in system.valid for test in tests)
    assert system.covered(tests, suite.strength, once) == feasible
    assert system.covered(tests, 1) >= {cells for cells in system.feasible(1) if len(cells) == 1}
    assert suite.report.covered == len(feasible)
    assert suite.lower_bound.size <= len(suite)


def fits_in(system, missing, rows, strength, once):
    """Whether so many tests can cover the missing tuples."""
    covers = {frozenset(system.covered([test], strength, once)) for test in system.valid}
    holders = {one: [cover for cover in covers if one in cover] for one in missing}
    most = max(map(len, covers))

    def search(missing, rows):
        if not missing or len(missing) > rows * most:
            return not missing
        return any(search(missing - c, rows - 1) for c in min(map(holders.get, missing), key=len))

    return rows >= 0 and search(frozenset(missing), rows)


@fewer
@given(full_systems_with_tests(), strengths, negative_tests, st.sampled_from(["fast", "normal"]))
def test_a_suite_covers_what_applies_and_keeps_its_seeds(case, strength, negatives, effort):
    (system, tests), once = case, negatives == "once"
    seeds = list(filter(system.completions, tests))
    suite = citengine.generate(
        system.model, strength, seeds=stated(seeds), effort=effort, negative_tests=negatives
    )
    assert_valid_and_complete(system, suite, once)
    assert suite.covered_by_seeds == len(system.covered(seeds, strength, once))
    assert len(suite.seeds) == len(seeds)
    for seed, test in zip(seeds, read_back(system, suite), strict=False):
        assert system.classed(seed).items() <= test.items()
    gains = suite.report.gains[len(seeds) :]
    assert list(gains) == sorted(gains, reverse=True)
    shrunk = citengine.shrink(suite)
    assert_valid_and_complete(system, shrunk, once)
    assert len(shrunk) <= len(suite)


@fewer
@given(full_systems())
def test_expected_results_follow_the_first_rule_that_is_definitely_true(system):
    suite = citengine.generate(system.model, len(system.choices), effort="fast")
    for index, test in enumerate(read_back(system, suite)):
        assert suite.results(index) == ({"r": system.expected(test)} if system.chain else {})


@fewer
@given(full_systems_with_tests(most_tests=2, parameters=(2, 3)), strengths, negative_tests)
def test_no_suite_is_smaller_than_the_bound(case, strength, negatives):
    (system, tests), once = case, negatives == "once"
    seeds = list(filter(system.completions, tests))
    suite = citengine.generate(
        system.model, strength, seeds=stated(seeds), negative_tests=negatives
    )
    feasible, rows = system.feasible(strength, once), suite.lower_bound.size - 1
    if not suite.lower_bound.conditional:
        seeds = []
    for whole in product(*map(system.completions, seeds)):
        missing = feasible - system.covered(whole, strength, once)
        assert not fits_in(system, missing, rows - len(seeds), strength, once)


@fewer
@given(full_systems_with_tests(most_tests=12), strengths, negative_tests)
def test_verification_counts_as_brute_force_does(case, strength, negatives):
    (system, tests), once = case, negatives == "once"
    report = citengine.verify(system.model, stated(tests), strength, negative_tests=negatives)
    invalid = [index for index, test in enumerate(tests) if not system.completions(test)]
    assert [test.index for test in report.invalid_tests] == invalid
    covered, feasible = system.covered(tests, strength, once), system.feasible(strength, once)
    assert (report.covered, report.feasible) == (len(covered), len(feasible))
    assert report.infeasible == len(system.combinations(strength, once) - feasible)
    assert {frozenset(cells.items()) for cells in report.missing_tuples} == feasible - covered
    for test in report.invalid_tests:
        if len(tests[test.index]) == len(system.choices):
            names = {system.names[index] for index in system.broken_by(tests[test.index])}
            assert {c.name for c in test.constraints} - {""} == names - {""}
    measures = citengine.stats(system.model, strength)
    assert (measures.valid_tests, measures.feasible_tuples, measures.tuples) == (
        len(system.valid),
        len(system.feasible(strength)),
        len(system.combinations(strength)),
    )
    assert measures.valid_tests <= measures.size


@fewer
@given(full_systems_with_tests(most_tests=12), negative_tests)
def test_the_pair_matrix_agrees_with_brute_force(case, negatives):
    (system, tests), once = case, negatives == "once"
    review = coverage.review(system.model, stated(tests), negative_tests=negatives)
    covered, feasible = system.covered(tests, 2, once), system.feasible(2, once)
    wanted = system.combinations(2, once)
    assert coverage.missing_tuples(review).total == len(feasible - covered)
    if review.next_curve:
        assert review.next_curve.covered[-1] == len(system.covered(tests, 3, once))
    for (a, one), (b, other) in combinations(enumerate(system.choices), 2):
        states, sides = review.matrix.by_value(a, b).states, [one, other]
        assert states.shape == tuple(len(system.choices[name]) for name in sides)
        for (x, first), (y, second) in product(*(enumerate(system.choices[n]) for n in sides)):
            pair = frozenset([(one, first.value), (other, second.value)])
            assert states[x, y] == PairState((pair in feasible) + (pair in covered))
            detail = coverage.explain_pair(review, (a, x), (b, y))
            assert bool(detail.tests) == (pair in covered)
            assert bool(detail.reason) == (pair not in feasible)
            assert detail.exempt == (pair not in wanted)


@fewer
@given(full_systems(), strengths, negative_tests)
def test_free_cells_can_take_any_values_together(system, strength, negatives):
    suite = citengine.generate(
        system.model, strength, effort="fast", dont_care=True, negative_tests=negatives
    )
    names, fixed, once = system.model.names, [], negatives == "once"
    for test, free in zip(read_back(system, suite), suite.free, strict=True):
        free = [names[p] for p in free]
        assert None not in map(test.get, free)
        options = [[c.value for c in system.choices[name] if not c.is_negative] for name in free]
        for values in product(*options):
            changed = test | dict(zip(free, values, strict=True))
            assert changed in system.valid
            assert not system.chain or system.expected(changed) == system.expected(test)
        fixed.append({name: cell for name, cell in test.items() if name not in free})
    assert system.covered(fixed, strength, once) == system.feasible(strength, once)


@fewer
@given(full_systems(additions=["classes", "when", "names"]), strengths)
def test_the_published_algorithm_covers_what_applies(system, strength):
    suite = citengine.generate(system.model, strength, generator="pmedici")
    assert_valid_and_complete(system, suite, once=False)


@fewer
@given(full_systems(constraints=(1, 3), additions=ADDITIONS), st.randoms(use_true_random=True))
def test_a_test_may_break_just_the_rule_that_it_names(system, rng):
    width, sizes = len(system.choices), system.model.sizes
    rows = rng.choices(list(product(*map(range, sizes))), k=20)
    claims = [rng.choice([*system.names, "", "Another"]) for _ in rows]
    tests = [GivenTest(1, row, breaks=claim) for row, claim in zip(rows, claims, strict=True)]
    review = coverage.review(system.model, GivenTests(tuple(tests), (None,) * width))
    meant, valid = {}, {}
    for index, test in enumerate(map(system.of_row, rows)):
        broken = [system.names[position] for position in system.broken_by(test)]
        if claims[index] and system.is_well_formed(test) and broken == [claims[index]]:
            meant[index] = claims[index]
        elif not claims[index] and test in system.valid:
            valid[index] = test
    assert review.report.broken_rules == meant
    assert review.report.invalid == len(rows) - len(meant) - len(valid)
    covered = system.covered(valid.values(), 2)
    assert review.report.covered == len(covered)
    assert review.matrix.by_parameter().covered.sum() == 2 * sum(len(c) == 2 for c in covered)


@fewer
@given(full_systems(), negative_tests, st.randoms(use_true_random=True))
def test_part_of_a_suite_is_judged_by_the_suites_own_goal(system, negatives, rng):
    suite = citengine.generate(system.model, effort="fast", negative_tests=negatives)
    tests, once = read_back(system, suite), negatives == "once"
    chosen = rng.sample(range(len(suite)), rng.randint(0, len(suite)))
    for report, some in (
        (coverage.covered_by(suite, chosen), [tests[index] for index in chosen]),
        (coverage.cut(suite, tests=1).report, tests[:1]),
        (coverage.review(system.model, suite).report, tests),
    ):
        assert report.covered == len(system.covered(some, 2, once))
        assert report.feasible == suite.report.feasible


def test_a_parameter_that_does_not_apply_costs_no_tests():
    parameters = (
        "kind: { a, b }\nsize: [1 .. 4]\nx: [1 .. 3] when kind = a\ny: Boolean when kind = b"
    )
    suite = citengine.generate(model_of(parameters))
    assert len(suite) == 4 * 3 + 4 * 2


def test_a_value_that_is_in_no_pair_still_gets_a_test():
    model = model_of("user: { Guest, Member, ~Banned }\nplan: { Free, Paid } when user = Member")
    suite = citengine.generate(model)
    assert [test["user"] for test in suite] == ["Member", "Member", "Guest", "Banned"]
    assert (suite.report.feasible, suite.lower_bound.size) == (2, 2)
    assert "user = Guest and user = Banned" in suite.notes[-1].message
    assert citengine.shrink(suite).notes == suite.notes
    assert [note.message for note in coverage.cut(suite, tests=2).notes[-3:]] == [
        "The cut leaves 1 invalid input with no test: user = Banned.",
        "The cut leaves no test of user = Guest.",
        "The suite is cut to 2 of its 4 tests, and is still complete.",
    ]


def test_a_parameter_is_free_only_where_it_applies():
    model = model_of("a: [1 .. 6]\nb: [1 .. 6]\nc: Boolean when a > 1")
    suite = citengine.generate(model, dont_care=True)
    assert {test["a"] for test, free in zip(suite, suite.free, strict=True) if free} == {
        *range(2, 7)
    }
