"""Groups of parameters that all have one number of members. An array has a group in each row."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import comb, prod
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from citengine import limits
from citengine.errors import LimitError, Problem
from citengine.model import Model, Relation
from citengine.model.system import tuple_counts

Groups = NDArray[np.int32]


class Layer(Protocol):
    """`tuples` and `largest_group` count tuples, feasible or not."""

    strength: int
    count: int
    tuples: int
    largest_group: int

    def tuples_of(self, sizes: Sequence[int]) -> int:
        """How many tuples it would have if the model's parameters had these sizes."""

    def ending_at(self, position: int) -> Groups:
        """The groups whose last member, in the order of building, is at this position."""

    def batches(self, size: int) -> Iterator[Groups]:
        """Every group, with its members in the model's order, in arrays of at most `size`."""

    def sample(self, count: int) -> Groups:
        """So many groups, evenly spaced."""


class EveryGroup:
    """Those of the concrete parameters, which come first in `order`.

    There can be hundreds of millions, so they are made as they are needed.
    """

    def __init__(self, model: Model, strength: int, order: Groups) -> None:
        sizes = [model.sizes[parameter] for parameter in model.concrete]
        self.concrete = np.array(model.concrete, np.int32)
        self.width, self.strength, self.order = len(sizes), strength, order
        self.count = comb(self.width, strength)
        self.largest_group = prod(sorted(sizes)[-strength:])
        self.tuples = self.tuples_of(model.sizes)

    def tuples_of(self, sizes: Sequence[int]) -> int:
        return tuple_counts([sizes[p] for p in self.concrete.tolist()], self.strength)[-1]

    def ending_at(self, position: int) -> Groups:
        if position >= self.width:
            return np.zeros((0, self.strength), np.int32)
        return self.order[self._ending_at(position)]

    def batches(self, size: int) -> Iterator[Groups]:
        waiting: list[Groups] = []
        count = 0
        for position in range(self.strength - 1, self.width):
            waiting.append(self._ending_at(position))
            count += len(waiting[-1])
            if count >= size or position == self.width - 1:
                groups = self._in_model(np.concatenate(waiting))
                yield from np.array_split(groups, -(-count // size))
                waiting, count = [], 0

    def sample(self, count: int) -> Groups:
        ranks = np.arange(count, dtype=np.int64) * self.count // count
        before = np.array([comb(position, self.strength) for position in range(self.width)])
        lasts = np.searchsorted(before, ranks, side="right") - 1
        stems = self._stems[ranks - before[lasts]]
        return self._in_model(np.column_stack([stems, lasts.astype(np.int32)]))

    def _in_model(self, groups: Groups) -> Groups:
        """From places among the concrete parameters, which mostly are all, to positions."""
        return groups if self.width == len(self.order) else self.concrete[groups]

    def _ending_at(self, position: int) -> Groups:
        stems = self._stems[: comb(position, self.strength - 1)]
        groups = np.empty((len(stems), self.strength), np.int32)
        groups[:, :-1], groups[:, -1] = stems, position
        return groups

    @cached_property
    def _stems(self) -> Groups:
        return _subsets(self.width - 1, self.strength - 1)


class ListedGroups:
    """Those of some relations of one strength, each once."""

    def __init__(self, model: Model, relations: Sequence[Relation], order: Groups) -> None:
        strength = relations[0].strength
        count = sum(comb(len(relation.parameters), strength) for relation in relations)
        # Memory goes by members, so a wide group counts as several.
        if count * -(-strength // 8) > limits.RELATION_GROUPS:
            message = (
                f"The relations of strength {strength} have more than the limit of "
                f"{limits.RELATION_GROUPS:,} groups of parameters. Make them smaller."
            )
            raise LimitError(Problem(message, model.source, relations[-1].span))
        members = (np.array(relation.parameters, np.int32) for relation in relations)
        each = [some[_subsets(len(some), strength)] for some in members]
        self.groups = np.unique(np.concatenate(each), axis=0) if each[1:] else each[0]
        self.strength, self.order, self.count = strength, order, len(self.groups)
        tuples = np.array(model.sizes, object)[self.groups].prod(axis=1)
        self.tuples, self.largest_group = int(tuples.sum()), int(tuples.max())

    def tuples_of(self, sizes: Sequence[int]) -> int:
        return int(np.array(sizes, object)[self.groups].prod(axis=1).sum())

    def ending_at(self, position: int) -> Groups:
        ending: Groups = self._positions[self._positions[:, -1] == position]
        return self.order[ending]

    def batches(self, size: int) -> Iterator[Groups]:
        yield from np.array_split(self.groups, -(-self.count // size))

    def sample(self, count: int) -> Groups:
        return self.groups[np.arange(count, dtype=np.int64) * self.count // count]

    @cached_property
    def _positions(self) -> Groups:
        return np.sort(np.argsort(self.order).astype(np.int32)[self.groups], axis=1)


def _subsets(width: int, size: int) -> Groups:
    """In colexicographic order, so that the subsets below any position come first."""
    subsets = np.zeros((1, 0), np.int32)
    for members in range(1, size + 1):
        lasts = range(members - 1, width - size + members)
        counts = [comb(last, members - 1) for last in lasts]
        earlier = np.concatenate([subsets[:count] for count in counts])
        subsets = np.column_stack([earlier, np.repeat(np.array(lasts, np.int32), counts)])
    return subsets
