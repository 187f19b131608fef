"""Groups of permutations that an array can be made to respect."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from citengine.generation.build.constructions.fields import FIELDS, all_vectors, finite_field
from citengine.generation.build.constructions.optimal import boolean_pairwise
from citengine.generation.build.constructions.starter_search import Orbits
from citengine.generation.build.constructions.subsets import Subsets
from citengine.jit import Array

# A few more columns than are needed may allow longer cycles.
_SPARE_COLUMNS = 3


class Symmetry(NamedTuple):
    """The columns turn in cycles of `period`, and any that is left over stays.

    Apart from that, each row of `relabellings` permutes the values, alike in all columns. The
    `given` rows cover tuples with short orbits, on which a starter would waste rows.
    """

    period: int
    relabellings: Array
    given: Array

    @property
    def columns(self) -> int:
        return int(self.given.shape[1])

    @property
    def values(self) -> int:
        return int(self.relabellings.shape[1])

    @property
    def order(self) -> int:
        return self.period * len(self.relabellings)

    @property
    def has_constant_rows(self) -> bool:
        """Whether one is given for each value."""
        constant = (self.given == self.given[:, :1]).all(axis=1)
        return bool(constant.sum() == self.values)

    def turns(self) -> Array:
        """For each turn, where each column goes."""
        columns, by = np.arange(self.columns), np.arange(self.period)[:, None]
        turned = columns - columns % self.period + (columns + by) % self.period
        return np.where(columns < self.columns - self.columns % self.period, turned, columns)

    def develop(self, starters: Array) -> Array:
        images = self.relabellings[:, starters[:, self.turns()]]
        return np.concatenate([self.given, images.reshape(-1, self.columns)]).astype(np.int16)

    def orbits(self, groups: Subsets) -> Orbits:
        """Tuples are numbered by their group, and then by their values."""
        values, strength = self.values, groups.members.shape[1]
        tuples, strides = all_vectors(values, strength), values ** np.arange(strength)[::-1]
        least_relabelled = (self.relabellings[:, tuples] @ strides).min(axis=0)
        images = self.turns()[:, groups.members]
        names = np.sort(images) @ self.columns ** np.arange(strength)[::-1]
        least = names.min(axis=0)
        first = np.unique(least, return_inverse=True)[1] * len(tuples)
        labels = np.full((len(least), len(tuples)), len(least) * len(tuples))
        for image, name in zip(images, names, strict=True):
            at = np.flatnonzero(name == least)
            moved = strides[image[at].argsort().argsort()] @ tuples.T
            labels[at] = np.minimum(labels[at], first[at, None] + least_relabelled[moved])
        numbers = (np.cumsum(np.bincount(labels.ravel()) > 0) - 1).astype(np.uint32)
        return Orbits(numbers[labels.ravel()], groups.holding, strides[groups.places])


def symmetries(strength: int, values: int, columns: int) -> Iterator[Symmetry]:
    for width in range(columns, columns + _SPARE_COLUMNS + 1):
        shortest = 1 if width == columns else max(3, columns // 4)
        periods = [period for period in range(shortest, width + 1) if width % period < 2]
        for relabellings, given in _relabellings(strength, values, width):
            yield from (Symmetry(period, relabellings, given) for period in periods)


def _relabellings(strength: int, values: int, columns: int) -> Iterator[tuple[Array, Array]]:
    """Each with its given rows."""
    constant = np.arange(values).repeat(columns).reshape(values, columns)
    yield _rotations(values, 0), constant[:0]
    yield _rotations(values, 0), constant
    yield _rotations(values, values - 1), constant[:1]
    if values > 2:
        yield _rotations(values, 1), constant[:1]
        yield _rotations(values, 1), constant
    if strength == 2 and values > 3:
        yield _rotations(values, 2), boolean_pairwise(columns)
    if strength > 2 and values > 2:
        for fixed in (0, 1):
            if values - fixed in FIELDS[1:]:
                yield _affine_maps(values - fixed, fixed), constant


def _rotations(values: int, fixed: int) -> Array:
    """Of all but the first few values."""
    moving = np.arange(values - fixed)
    return _after(fixed, (moving[:, None] + moving) % len(moving))


def _affine_maps(order: int, fixed: int) -> Array:
    field = finite_field(order)
    return _after(fixed, field.plus[:, field.times[1:]].reshape(-1, order))


def _after(fixed: int, permutations: Array) -> Array:
    return np.hstack([np.tile(np.arange(fixed), (len(permutations), 1)), permutations + fixed])
