import numpy as np
import pytest
from hypothesis import given

from citengine import build_model
from citengine.model import FREE
from citengine.space import ValidSpace, component, repairs, sweeps, valid_space
from citengine.space.sat import Sat
from tests.citengine.strategies import systems_with_tests

cases = systems_with_tests(parameters=(3, 5), constraints=(2, 7))


def as_codes(system, tests):
    return np.array([system.codes(t) for t in tests], np.int16).reshape(-1, len(system.domains))


def assert_releases_are_least(system, tests):
    repairer = repairs.Repairer(valid_space(system.model))
    released = repairer.releases(as_codes(system, tests), lambda: None)
    for index, test in enumerate(tests):
        lost = test.keys() - system.repaired(test).keys()
        assert released.get(index, []) == [p for p, n in enumerate(system.domains) if n in lost]


@pytest.mark.usefixtures("back_end")
@given(cases)
def test_the_fewest_cells_are_released_and_earlier_ones_stay(case):
    assert_releases_are_least(*case)


@pytest.mark.parametrize(("limit", "value"), [("_WIDEST", 0), ("_COSTS_AT_ONCE", 1)])
@given(cases)
def test_large_diagrams_release_the_same_cells(monkeypatch, limit, value, case):
    monkeypatch.setattr(sweeps, limit, value)
    assert_releases_are_least(*case)


@pytest.mark.usefixtures("back_end")
@given(cases)
def test_the_choices_for_a_free_cell_are_the_values_that_fit(case):
    system, tests = case
    tests = [system.repaired(test) for test in tests]
    codes, domains = as_codes(system, tests), list(system.domains.items())
    cells = np.argwhere(codes == FREE).tolist()
    choices = repairs.Repairer(valid_space(system.model)).choices(codes, cells)
    for (index, parameter), found in zip(cells, choices, strict=True):
        name, values = domains[parameter]
        fitting = [
            c for c, value in enumerate(values) if system.allows(tests[index] | {name: value})
        ]
        assert list(found) == fitting


def test_many_repairs_leave_no_solver_much_larger_than_it_began(monkeypatch):
    monkeypatch.setattr(component, "MOST_NODES", -1)
    rules = [f"p{p} != p{(p + 1) % 12}" for p in range(12)]
    space = ValidSpace(build_model({f"p{p}": ["a", "b", "c"] for p in range(12)}, rules))
    sizes, allows = [], Sat.allows
    monkeypatch.setattr(
        Sat, "allows", lambda sat, x: sizes.append(sat.solver.nof_clauses()) or allows(sat, x)
    )
    codes = np.random.default_rng(0).integers(3, size=(200, 12), dtype=np.int16)
    assert len(repairs.Repairer(space).releases(codes, lambda: None)) > 150
    assert max(sizes) < 6 * sizes[0]
