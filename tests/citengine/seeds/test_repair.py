import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine.suites.suite import Origin
from tests.citengine.brute_force import spelled, tuples_in
from tests.citengine.strategies import systems, systems_with_tests

cases = systems_with_tests(unknown=0.06, constraints=(1, 7))


def numbered(seeds):
    return [{"ID": f"T{row}", **seed} for row, seed in enumerate(seeds, 1)]


@pytest.mark.usefixtures("back_end")
@given(cases, st.sampled_from(["fast", "normal"]))
def test_a_seed_keeps_the_most_cells_and_every_change_is_reported(case, effort):
    system, seeds = case
    suite = citengine.generate(system.model, seeds=numbered(seeds), effort=effort)
    kept = {row: system.repaired(seed) for row, seed in enumerate(seeds, 1)}
    staying = [row for row in kept if kept[row]]
    assert [seed.row for seed in suite.seeds] == staying
    assert [seed.row for seed in suite.dropped] == [row for row in kept if not kept[row]]
    assert all(test in system.valid for test in suite)
    assert tuples_in(suite, 2) == system.feasible(2)
    assert suite.covered_by_seeds == len(tuples_in(kept.values(), 2))
    changes = []
    for index, row in enumerate(staying):
        assert kept[row].items() <= suite[index].items()
        assert suite.extras(index) == {"ID": f"T{row}"}
        for position, name in enumerate(system.domains):
            origin = Origin.SEED if name in kept[row] else Origin.FILLED
            if name in seeds[row - 1].keys() - kept[row].keys():
                origin = Origin.REPAIRED
                changes.append(
                    (row, index, name, spelled(seeds[row - 1][name]), suite[index][name])
                )
            assert suite.origin(index, position) is origin
    assert [(r.row, r.index, r.parameter, r.old, r.new) for r in suite.repairs] == changes


@pytest.mark.usefixtures("back_end")
@given(systems_with_tests(most_tests=25, parameters=(3, 5), constraints=(3, 8)))
def test_a_repair_blames_constraints_that_forbid_its_cell_and_no_spare_one(case):
    system, seeds = case
    for repair in citengine.generate(system.model, seeds=seeds, effort="fast").repairs:
        seed, blamed = seeds[repair.row - 1], set(system.positions(repair.constraints))
        with_cell = system.repaired(seed) | {repair.parameter: seed[repair.parameter]}
        assert not system.allows(with_cell, blamed)
        assert all(system.allows(with_cell, blamed - {spare}) for spare in blamed)
        assert all(str(constraint) in repair.reason for constraint in repair.constraints)


@given(cases)
def test_dropping_leaves_out_just_the_invalid_seeds_and_reports_all_their_cells(case):
    system, seeds = case
    suite = citengine.generate(
        system.model, seeds=numbered(seeds), on_conflict="drop", effort="fast"
    )
    valid = list(filter(system.allows, seeds))
    assert (len(suite.seeds), suite.repairs) == (len(valid), ())
    assert all(seed.items() <= test.items() for seed, test in zip(valid, suite, strict=False))
    assert [dropped.cells for dropped in suite.dropped] == [
        {name: spelled(value) for name, value in named.items()}
        for seed, named in zip(seeds, numbered(seeds), strict=True)
        if not system.allows(seed)
    ]


@given(cases)
def test_refusing_names_the_row_of_each_invalid_seed(case):
    system, seeds = case
    refused = []
    try:
        citengine.generate(system.model, seeds=seeds, on_conflict="error", effort="fast")
    except citengine.TableError as error:
        refused = [problem.span.line for problem in error.problems]
    assert refused == [row for row, seed in enumerate(seeds, 1) if not system.allows(seed)]


@given(systems(parameters=(3, 5)))
def test_a_suite_as_seeds_needs_no_more_tests_and_survives_a_higher_strength(system):
    old = citengine.generate(system.model, effort="fast")
    assert list(citengine.generate(system.model, seeds=old)) == list(old)
    raised = citengine.generate(system.model, 3, seeds=old)
    assert raised[: len(old)] == list(old)
    assert tuples_in(raised, 3) == system.feasible(3)


@pytest.mark.usefixtures("back_end")
@given(cases)
def test_the_run_makes_the_repairs_that_the_status_shows(case):
    system, seeds = case
    suite = citengine.generate(system.model, seeds=seeds, effort="fast")
    staying = {seed.row for seed in suite.seeds}
    assert [(r.row, r.parameter, spelled(r.new)) for r in suite.repairs] == [
        (seed.row, repair.parameter, repair.replacement)
        for seed in citengine.review_seeds(system.model, seeds).seeds
        for repair in seed.repairs
        if seed.row in staying
    ]


@pytest.mark.parametrize(
    ("seed", "new", "reason"),
    [
        ({"os": "Windos", "size": 0}, "Windows", "Did you mean 'Windows'?"),
        ({"os": "Widnows"}, "Windows", "Did you mean 'Windows'?"),
        ({"os": "Windos", "size": 20}, "BSD", "That does not go with its other cells."),
        ({"os": "BSD", "size": 14}, 15, "has no value '14'."),
        ({"os": "Windows", "size": 20}, 15, "(line 1)."),
    ],
)
def test_a_repair_takes_the_nearest_valid_value_and_shrinking_keeps_it(seed, new, reason):
    model = citengine.parse_model(
        "Model M Parameters: os: {~None, BSD, Windows} size: [0 .. 20] step 5 "
        "Constraints: # os = Windows => size < 20 #"
    )
    suite = citengine.shrink(citengine.generate(model, seeds=[seed]))
    (repair,) = suite.repairs
    assert repair.new == suite[0][repair.parameter] == new
    assert repair.reason.endswith(reason)


def test_the_bound_allows_for_a_negative_value_in_a_seeds_empty_cell():
    model = citengine.parse_model("Model M Parameters: a: {X, Y} b: {P, ~Bad}")
    suite = citengine.generate(model, seeds=[{"a": "X"}, {"a": "X"}])
    smaller = [{"a": a, "b": b} for a in "XY" for b in ("P", "Bad")]
    assert citengine.verify(model, smaller).complete
    assert suite.lower_bound.size == len(smaller)
    assert suite.minimal == (len(suite) == len(smaller))


def test_refusing_very_many_seeds_lists_some_and_counts_the_rest():
    model = citengine.parse_model("Model M Parameters: a: Boolean b: Boolean Constraints: # a #")
    with pytest.raises(citengine.TableError) as raised:
        citengine.generate(model, seeds=[{"a": False}] * 60, on_conflict="error")
    assert len(raised.value.problems) == 51
    assert "10 more seeds" in raised.value.problems[-1].message
