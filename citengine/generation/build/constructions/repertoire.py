"""Which constructions to try for one case, and how they share a budget."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from citengine.generation.build.constructions import codes, optimal
from citengine.generation.build.constructions.budget import Budget
from citengine.generation.build.constructions.fields import field_for
from citengine.generation.build.constructions.hash_families import HashFamilies
from citengine.generation.build.constructions.products import (
    doubled,
    orthogonal_power,
    pairwise_product,
)
from citengine.generation.build.constructions.residues import cyclotomic
from citengine.generation.build.constructions.starters import developed
from citengine.generation.build.constructions.symmetries import symmetries
from citengine.jit import Array

# Starters would be too many to search well.
_MOST_DEVELOPED_ROWS = 500


class Case(NamedTuple):
    """So many columns, each with so many values."""

    strength: int
    values: int
    columns: int
    random_seed: int = 0

    @property
    def order(self) -> int:
        """Of the field to work in. There must be one."""
        order = field_for(self.values)
        assert order
        return order


def arrays(case: Case, to_beat: Callable[[], int], budget: Budget) -> Iterator[Array]:
    """The cheapest first. An array may have more columns and values than the case, or gaps."""
    strength, values, columns, random_seed = case
    if strength == 2:
        yield from _products(case, budget)
    else:
        if values == 2 and columns <= codes.shortened_columns(strength) + 1:
            yield codes.nordstrom_robinson(strength)
        array = cyclotomic(strength, values, columns, to_beat(), budget.part(0.15))
        if array is not None:
            yield array
        if values > 2:
            share = budget.part(0.5 if to_beat() <= _MOST_DEVELOPED_ROWS else 1)
            families = HashFamilies(case.order, strength, columns, random_seed)
            yield from (blocks.array() for blocks in families.thorough(share))
        if strength == 3:
            yield from _doubling(case, to_beat(), budget.part(0.3))
    if (array := _developed(case, to_beat(), budget)) is not None:
        yield array


def pairwise(case: Case, budget: Budget, with_constant_rows: bool = False) -> Array:
    """A complete array of strength 2."""
    order, columns = case.order, case.columns
    if case.values == 2 and not with_constant_rows:
        return optimal.boolean_pairwise(columns)
    best = orthogonal_power(order, columns, with_constant_rows)
    if len(best) > case.values**2:
        found = _developed(case, len(best), budget, with_constant_rows)
        best = best if found is None else found[:, :columns]
    return best


def _products(case: Case, budget: Budget) -> Iterator[Array]:
    """With the last copy, a factor needs fewer columns, but also constant rows."""
    order = case.order
    # Otherwise the factor is so narrow that the quick start has the same product.
    if case.columns > order**2 or (order > case.values and case.columns > 2 * order):
        for copies in (order + 1, order):
            factor = pairwise(_narrower(case, copies), budget.part(0.3), copies > order)
            yield pairwise_product(order, factor)


def _doubling(case: Case, below: int, budget: Budget) -> Iterator[Array]:
    half = _narrower(case, 2)
    if half.columns > case.strength:
        pairs = pairwise(half._replace(strength=2), budget.part(0.3)) % case.values
        triples = _developed(half, below - (case.values - 1) * len(pairs), budget)
        if triples is not None:
            yield doubled(case.values, triples[:, : half.columns], pairs)


def _developed(
    case: Case, below: int, budget: Budget, with_constant_rows: bool = False
) -> Array | None:
    if below > _MOST_DEVELOPED_ROWS or not budget:
        return None
    every = symmetries(case.strength, case.values, case.columns)
    chosen = (each for each in every if each.has_constant_rows or not with_constant_rows)
    return developed(case.strength, chosen, below, budget, case.random_seed)


def _narrower(case: Case, copies: int) -> Case:
    return case._replace(columns=max(2, -(-case.columns // copies)))
