"""Each construction covers what it promises, by brute force."""

from itertools import combinations
from threading import Event

import numpy as np
import pytest

import citengine
from citengine.generation.build.constructions import codes, optimal, products
from citengine.generation.build.constructions.budget import Budget
from citengine.generation.build.constructions.hash_families import HashFamilies, two_planes
from citengine.generation.build.constructions.residues import cyclotomic
from citengine.generation.build.constructions.starters import developed
from citengine.generation.build.constructions.symmetries import symmetries


def gaps(array, strength, values):
    """The number of groups of columns that lack a tuple."""
    assert (array.min(), array.max()) == (0, values - 1)
    groups = combinations(range(array.shape[1]), strength)
    held = (set(array[:, group] @ values ** np.arange(strength)) for group in groups)
    return sum(len(tuples) < values**strength for tuples in held)


def budget(work=3_000_000):
    return Budget(work, lambda: True)


def model_of(sizes, constraints=()):
    parameters = {f"p{p}": range(size) for p, size in enumerate(sizes)}
    return citengine.build_model(parameters, constraints)


@pytest.mark.parametrize(("order", "strength"), [(3, 2), (4, 2), (4, 3), (5, 3), (8, 2), (9, 2)])
def test_an_orthogonal_array_holds_each_tuple_once(order, strength):
    array = optimal.orthogonal(order, strength)
    assert array.shape == (order**strength, optimal.orthogonal_columns(order, strength))
    assert gaps(array, strength, order) == 0


@pytest.mark.parametrize(
    ("order", "columns"), [(3, 5), (3, 12), (3, 13), (3, 37), (4, 20), (5, 31)]
)
@pytest.mark.parametrize("with_constant_rows", [False, True])
def test_a_product_of_orthogonal_arrays_covers_every_pair(order, columns, with_constant_rows):
    array = products.orthogonal_power(order, columns, with_constant_rows)
    assert (array.shape[1], gaps(array, 2, order)) == (columns, 0)
    assert with_constant_rows or len(array) == products.power_rows(order, columns)


def test_a_factor_with_constant_rows_gives_one_more_copy():
    array = products.pairwise_product(4, products.orthogonal_power(4, 4, with_constant_rows=True))
    assert (array.shape, gaps(array, 2, 4)) == ((28, 20), 0)


@pytest.mark.parametrize("values", [4, 5])
def test_doubling_keeps_strength_3(values):
    triples, pairs = (optimal.orthogonal(values, strength)[:, :5] for strength in (3, 2))
    array = products.doubled(values, triples, pairs)
    assert (array.shape[1], gaps(array, 3, values)) == (10, 0)


@pytest.mark.parametrize("strength", [3, 4, 5, 6])
def test_the_shortened_code_has_its_strength(strength):
    array = codes.nordstrom_robinson(strength)
    assert array.shape == (2 ** (strength + 1), codes.shortened_columns(strength))
    assert gaps(array, strength, 2) == 0


@pytest.mark.parametrize(("strength", "values", "columns"), [(3, 2, 11), (4, 2, 11), (3, 3, 25)])
def test_a_cyclotomic_array_is_complete(strength, values, columns):
    array = cyclotomic(strength, values, columns, 200, budget())
    assert (array.shape[1], gaps(array, strength, values)) == (columns, 0)


@pytest.mark.parametrize("order", [3, 4, 5])
def test_two_planes_have_strength_3(order):
    array = two_planes(order, order**2 + order + 1).array()
    assert (len(array), gaps(array, 3, order)) == (2 * order**3 - 1, 0)


@pytest.mark.parametrize(
    ("order", "strength", "columns", "blocks", "tied"),
    [(3, 3, 8, 2, 0), (4, 3, 8, 2, 1), (3, 4, 8, 3, 1), (4, 4, 9, 2, 0), (3, 5, 7, 2, 0)],
)
@pytest.mark.parametrize("random_seed", range(2))
def test_a_hash_family_is_found(order, strength, columns, blocks, tied, random_seed):
    space = HashFamilies(order, strength, columns, random_seed)
    family = space.search(blocks, tied, budget())
    assert family.is_complete
    assert gaps(family.array(), strength, order) == 0
    assert len(family.array()) <= blocks * order**strength - tied * order ** (strength - 1)


def test_a_hash_family_with_gaps_does_not_claim_to_be_complete():
    family = HashFamilies(3, 3, 20, 0).search(2, 0, budget(100_000))
    assert not family.is_complete
    assert gaps(family.array(), 3, 3) > 0


@pytest.mark.parametrize(("strength", "values", "columns"), [(2, 4, 6), (3, 3, 5), (4, 2, 6)])
def test_starters_develop_into_a_complete_array_under_each_symmetry(strength, values, columns):
    for symmetry in symmetries(strength, values, columns):
        below = 6 * values**strength + symmetry.order
        array = developed(strength, [symmetry], below, budget(100_000), 0)
        assert len(array) < below
        assert gaps(array, strength, values) == 0


def test_a_construction_is_a_start_for_a_model_with_constraints_seeds_and_smaller_parameters():
    model = model_of([5] * 13 + [4, 2], ["p0 = 1 => p1 != 2"])
    seed = {"p0": 3, "p1": 2, "p2": 0}
    suite = citengine.generate(model, 3, seeds=[seed])
    assert seed.items() <= suite[0].items()
    # Two blocks have 245 rows. The search alone stays near 300.
    assert len(suite) <= 260


def test_the_searches_repeat_and_beat_the_first_build():
    model = model_of([5] * 9)
    first, second = (citengine.generate(model, jobs=jobs) for jobs in (1, 2))
    assert first.rows == second.rows
    assert len(first) <= 36 < len(citengine.generate(model, effort="fast"))


def test_a_long_run_finds_a_good_start_early_and_keeps_it_when_stopped():
    stop, model = Event(), model_of([3] * 20)
    good = 0.8 * len(citengine.generate(model, 3, effort="fast"))

    def watch(progress):
        if progress.phase == "shrinking" and progress.tests <= good:
            stop.set()

    # Were the search planned for the whole limit, this would not end.
    suite = citengine.generate(model, 3, time_limit=10**6, on_progress=watch, stop=stop)
    assert suite.report.complete
    assert len(suite) <= good


def test_a_start_is_not_preferred_where_a_constraint_rules_out_much_of_it():
    model = model_of([300, 150, 30], ["p0 + p1 <= 10 * p2"])
    suite = citengine.generate(model, effort="fast")
    assert len(suite) < 1.1 * suite.lower_bound.size < 300 * 150
