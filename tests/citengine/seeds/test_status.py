import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine.formats.tables import read_table
from citengine.model.tests import Table
from tests.citengine.brute_force import spelled, tuples_in
from tests.citengine.strategies import systems_with_tests

cases = systems_with_tests(unknown=0.06, constraints=(1, 7))

SHOP = citengine.parse_model("""Model Shop
Parameters:
  browser : { Chrome, Firefox, Safari }
  os : { Windows, macOS }
  guest : Boolean
  items : [1 .. 4]
Constraints:
  # browser = Safari => os = macOS #
""")


def value_of(system, name, text):
    return next(value for value in system.domains[name] if spelled(value) == text)


def review(text):
    """As the grid has it: reading with the model would already place a column by its values."""
    return citengine.review_seeds(SHOP, read_table(text, header_row=1))


@pytest.mark.usefixtures("back_end")
@given(cases)
def test_each_seed_gets_the_status_that_brute_force_gives(case):
    system, seeds = case
    seeds = seeds + seeds[:2]
    expected = []
    for index, seed in enumerate(seeds):
        if not system.allows(seed):
            expected.append(("conflict", None))
        elif seed in seeds[:index]:
            expected.append(("duplicate", seeds.index(seed) + 1))
        else:
            expected.append(("valid" if len(seed) == len(system.domains) else "partial", None))
    found = citengine.review_seeds(system.model, seeds).seeds
    assert [(seed.status, seed.duplicate_of) for seed in found] == expected


@pytest.mark.usefixtures("back_end")
@given(cases)
def test_a_repair_changes_the_fewest_cells_and_ends_the_conflict(case):
    system, seeds = case
    found = citengine.review_seeds(system.model, seeds)
    for seed, reviewed in zip(seeds, found.seeds, strict=True):
        kept = system.repaired(seed)
        assert {cell.parameter for cell in reviewed.repairs} == seed.keys() - kept.keys()
        new = {c.parameter: value_of(system, c.parameter, c.replacement) for c in reviewed.repairs}
        assert system.allows(kept | new)
        for cell in reviewed.repairs:
            name = cell.parameter
            fitting = [spelled(v) for v in system.domains[name] if system.allows(kept | {name: v})]
            assert sorted(cell.choices) == sorted(fitting)
            assert (cell.column, cell.text) == (found.columns[name], spelled(seed[name]))


@pytest.mark.usefixtures("back_end")
@given(cases)
def test_the_quoted_constraints_rule_out_the_marked_cells(case):
    system, seeds = case
    found = citengine.review_seeds(system.model, seeds)
    spans = [constraint.span for constraint in system.model.constraints]
    for seed, reviewed in zip(seeds, found.seeds, strict=True):
        marked = {name: v for name, v in seed.items() if found.columns[name] in reviewed.columns}
        kept = {name: v for name, v in system.repaired(seed).items() if name in marked}
        for cell in reviewed.repairs:
            blamed = [spans.index(constraint.span) for constraint in cell.constraints]
            assert not system.allows(kept | {cell.parameter: marked[cell.parameter]}, blamed)


@given(cases, st.integers(1, 3))
def test_coverage_and_idle_seeds_agree_with_brute_force(case, strength):
    system, seeds = case
    counted = min(strength, len(system.domains))
    kept = [system.repaired(seed) for seed in seeds]
    totals = [len(tuples_in(kept[:count], counted)) for count in range(len(kept) + 1)]
    gains = [totals[index + 1] - totals[index] for index in range(len(kept))]
    found = citengine.seed_coverage(system.model, seeds, strength)
    assert (found.covered, found.feasible) == (totals[-1], len(system.feasible(counted)))
    assert list(found.gains) == gains
    assert list(found.idle_rows) == [i + 1 for i, seed in enumerate(kept) if seed and not gains[i]]


def test_blank_rows_of_a_grid_are_empty_and_keep_their_numbers():
    rows = (("", ""), ("", "to do"), ("Chrome", ""))
    found = citengine.review_seeds(SHOP, Table(("browser", "Note"), rows, (1, 2, 3)))
    statuses = [(seed.row, seed.status) for seed in found.seeds]
    assert statuses == [(1, "empty"), (2, "empty"), (3, "partial")]


def test_a_mistyped_value_is_replaced_by_the_nearest():
    (cell,) = review("browser,os\nFirefx,Windows").seeds[0].repairs
    assert (cell.nearest, cell.replacement) == ("Firefox", "Firefox")


def test_the_nearest_value_is_not_the_replacement_where_it_would_conflict():
    (cell,) = review("browser,os\nSafar,Windows").seeds[0].repairs
    assert (cell.nearest, cell.replacement) == ("Safari", "Chrome")


@pytest.mark.parametrize(
    ("table", "near"),
    [
        ("browsr,os\nChrome,macOS", {"browsr": "browser"}),
        ("browsr,browser,os\nChrome,,macOS", {"browsr": "browser"}),
        ("client,os\nChrome,macOS\nFirefox,\nOpera,", {"client": "browser"}),
        ("client,browsr,os\nChrome,Safari,macOS", {"browsr": "browser"}),
        ("count,os\n2,macOS\n2,Windows", {"count": "items"}),
        ("browsr,browser\nChrome,Safari", {}),
        ("quest,os\nFind the till,macOS", {}),
        ("ID,os\n2,macOS\n3,Windows", {}),
    ],
)
def test_a_column_is_matched_by_name_or_values_to_a_parameter_that_no_seed_states(table, near):
    assert review(table).near_headers == near
