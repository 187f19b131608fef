"""Covering perfect hash families: stacked linear blocks over a finite field.

A block gives each column a vector, and has a row for each linear form. It covers the groups of
columns whose vectors are independent. The rows that two blocks share are kept once.
"""

from collections.abc import Iterator
from functools import cached_property
from math import comb, log, prod
from typing import NamedTuple

import numpy as np

from citengine.generation.build.constructions import hash_search
from citengine.generation.build.constructions.budget import SLICE, Budget
from citengine.generation.build.constructions.fields import all_vectors, finite_field
from citengine.generation.build.constructions.hash_search import Family, Geometry
from citengine.generation.build.constructions.subsets import Subsets, subsets
from citengine.jit import Array, random_state

# Of `HashFamilies.hardness`: a search soon succeeds; it even does among the points that start
# with 1; it leaves few enough gaps for the builder.
_EASY, _EASY_IF_AFFINE, _PROMISING = 0.4, 0.3, 1.7
# How much less likely a move is for each fault that it adds.
_COOLING = (6, 8, 11, 16, 25, 50, 200)

_MOST_BLOCKS = 16
_MOST_GROUPS = 3_000_000
_MOST_HYPERPLANES = 120_000
# A larger space offers only a sample of its points.
_INCIDENCES, _FEWEST_POINTS = 2_000_000, 128


class Blocks(NamedTuple):
    """`vectors[block, column]` is a vector over the field of this order."""

    order: int
    vectors: Array
    is_complete: bool

    def array(self) -> Array:
        strength = self.vectors.shape[2]
        field, forms = finite_field(self.order), all_vectors(self.order, strength)[:, ::-1]
        parts = [field.dot(forms, self.vectors[0])]
        for block in self.vectors[1:]:
            same = (block == self.vectors[0]).all(axis=0)
            parts.append(field.dot(forms[self.order ** int(same.cumprod().sum()) :], block))
        return np.concatenate(parts).astype(np.int16)


class HashFamilies:
    """The families for so many columns, at a strength of 3 or more."""

    def __init__(self, order: int, strength: int, columns: int, random_seed: int) -> None:
        self.order, self.strength, self.columns = order, strength, columns
        self.size = (order**strength - 1) // (order - 1)
        # The legacy generator's stream is frozen across numpy's releases, so suites repeat.
        self._random = np.random.RandomState(random_state(random_seed).view("<u4"))
        self._geometries: dict[bool, tuple[Array, Geometry]] = {}

    @property
    def in_two_planes(self) -> bool:
        return self.strength == 3 and self.columns <= self.size

    @cached_property
    def easy_blocks(self) -> int | None:
        """The fewest blocks that are quickly found, or None if the search would be too large."""
        if self.size > _MOST_HYPERPLANES or comb(self.columns, self.strength) > _MOST_GROUPS:
            return None
        if self.in_two_planes:
            return 2
        return next((n for n in range(2, _MOST_BLOCKS + 1) if self.hardness(n) <= _EASY), None)

    def rows(self, blocks: int) -> int:
        """Of an affine family."""
        return int(blocks * (self.order**self.strength - self.order) + self.order)

    def hardness(self, blocks: int) -> float:
        """The gaps that random points would leave, over the information in the choice of points."""
        spanned = ((self.order**rank - 1) // (self.order - 1) for rank in range(self.strength))
        dependent = 1 - prod(1 - points / self.size for points in spanned)
        gaps = comb(self.columns, self.strength) * dependent**blocks
        return float(gaps / (self.columns * blocks * log(self.size)))

    def quick(self, budget: Budget) -> Blocks:
        assert self.easy_blocks
        if self.in_two_planes and self.hardness(2) > _EASY_IF_AFFINE:
            return two_planes(self.order, self.columns)
        is_affine = self.hardness(self.easy_blocks) <= _EASY_IF_AFFINE
        return self.search(self.easy_blocks, 0, budget, is_affine)

    def thorough(self, budget: Budget) -> Iterator[Blocks]:
        """The smallest complete family that is found, and a smaller one with gaps."""
        if not self.easy_blocks:
            return
        best = self.quick(budget.part(0.3))
        if not best.is_complete:
            yield best
            best = self.search(min(self.easy_blocks + 1, _MOST_BLOCKS), 0, budget.part(0.3))
        else:
            while self._is_promising(fewer := len(best.vectors) - 1):
                if not (smaller := self.search(fewer, 0, budget.part(0.5))).is_complete:
                    yield smaller
                    break
                best = smaller
        yield self._tightened(best, budget)

    def _is_promising(self, blocks: int) -> bool:
        """In a small field, one block leaves too many gaps however few the columns are."""
        fewest = 1 if self.order > self.strength + 1 else 2
        return blocks >= fewest and self.hardness(blocks) <= _PROMISING

    def _tightened(self, best: Blocks, budget: Budget) -> Blocks:
        """As many blocks, that share more rows."""
        blocks, tied = len(best.vectors), 0
        while tied + 1 < blocks:
            if not (tighter := self.search(blocks, tied + 1, budget.part(0.6))).is_complete:
                break
            best, tied = tighter, tied + 1
        if tied + 1 < blocks and (best.vectors[..., 0] != 1).any():
            affine = self.search(blocks, tied, budget, is_affine=True)
            best = affine if affine.is_complete else best
        return best

    def search(self, blocks: int, tied: int, budget: Budget, is_affine: bool = False) -> Blocks:
        """`tied` blocks differ from the first only in the last coordinate, so share many rows.

        In an affine family every point starts with 1, so all blocks share the constant rows.
        """
        vectors, geometry = self._geometry(is_affine)
        stems = self._stems
        groups = comb(self.columns, self.strength)
        # All columns start on one point, so every group is a gap.
        family = Family(
            points=np.zeros((blocks, self.columns), np.int32),
            best=np.zeros((blocks, self.columns), np.int32),
            tied=tied,
            spans=np.full((blocks, len(stems.members)), self.size, np.uint32),
            covering=np.zeros(len(stems.members), np.uint16),
            costs=np.zeros((blocks, len(vectors)), np.int32),
            common=np.zeros(geometry.bits.shape[1], np.uint64),
            odds=np.zeros(8, np.int64),
            random=random_state(self._random.randint(2**30)),
            state=np.array([groups, groups, 0]),
        )
        for ratio, work in _coolings(budget.left):
            family.odds[:] = [2**16 // ratio**cost for cost in range(len(family.odds))]
            stage = Budget(work, lambda: bool(budget), budget)
            while stage and family.state[hash_search.FAULTS]:
                stage.spend(hash_search.anneal(geometry, stems, family, min(SLICE, stage.left)))
        return Blocks(self.order, vectors[family.best], not family.state[hash_search.FAULTS])

    @cached_property
    def _stems(self) -> Subsets:
        return subsets(self.columns, self.strength - 1)

    def _geometry(self, is_affine: bool) -> tuple[Array, Geometry]:
        """The points on offer, as vectors, and the hyperplanes that they lie on."""
        if is_affine not in self._geometries:
            every = _points(self.order, self.strength)
            offered = every[every[:, 0] == 1] if is_affine else every
            most = max(_FEWEST_POINTS, _INCIDENCES // self.size)
            offered = offered[self._random.permutation(len(offered))[:most]]
            lies = finite_field(self.order).dot(offered, every) == 0
            bits = np.packbits(np.pad(lies, ((0, 0), (0, -self.size % 64))), 1, "little")
            lies = np.pad(lies, ((0, 0), (0, 1)), constant_values=1).astype(np.uint8, order="C")
            kinds = offered[:, :-1] @ self.order ** np.arange(self.strength - 1)
            words = np.ascontiguousarray(bits).view("<u8")
            geometry = Geometry(lies.T.copy(), lies, words, kinds.astype(np.int32))
            self._geometries[is_affine] = offered, geometry
        return self._geometries[is_affine]


def _coolings(work: int) -> Iterator[tuple[int, float]]:
    """A short cooling for what is easy, and two longer ones. Each stage has its share of work."""
    for share in (0.04, 0.16, 0.8):
        for ratio in _COOLING:
            yield ratio, work * share / len(_COOLING)


def two_planes(order: int, columns: int) -> Blocks:
    """Strength 3 for up to order² + order + 1 columns (Raaphorst, Moura and Stevens).

    A shift register runs through all points of the plane. No three are on a line both when it runs
    forwards and when it runs backwards.
    """
    field, size = finite_field(order), order**2 + order + 1
    for taps in all_vectors(order, 3)[order**2 :].tolist():
        terms = [0, 0, 1]
        # Two zeros in a row are the first point again.
        while len(terms) < 5 or terms[-3] or terms[-2]:
            a, b, c = field.times[taps, terms[-3:]]
            terms.append(field.plus[field.plus[a, b], c])
        if len(terms) == size + 3:
            states = np.lib.stride_tricks.sliding_window_view(np.array(terms, np.int16), 3)
            return Blocks(order, np.stack([states[:columns], states[::-1][:columns]]), True)
    raise AssertionError("every field has a primitive polynomial")


def _points(order: int, length: int) -> Array:
    """The vectors whose first coordinate that is not 0 is 1."""
    numbers = np.concatenate([np.arange(order**power, 2 * order**power) for power in range(length)])
    return np.stack(np.unravel_index(numbers, (order,) * length), axis=1).astype(np.int16)
