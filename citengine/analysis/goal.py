"""What a suite must cover: every feasible tuple of every group of parameters."""

from collections.abc import Iterator
from functools import cached_property
from math import prod

import numpy as np

from citengine import limits
from citengine.analysis.groups import EveryGroup, Groups, Layer, ListedGroups
from citengine.errors import LimitError, OptionError, Problem
from citengine.model import Model
from citengine.space import ValidSpace, valid_space
from citengine.wording import listed


class Goal:
    """The groups of `strength` concrete parameters, and the larger ones that relations ask for.

    `layers` holds them by their number of members, the largest first.
    """

    notes: tuple[Problem, ...] = ()

    def __init__(self, model: Model, strength: int) -> None:
        if isinstance(strength, bool) or not isinstance(strength, int | np.integer) or strength < 1:
            raise OptionError(f"The strength must be a whole number from 1 up, not {strength!r}.")
        self._aim(model, min(int(strength), len(model.concrete)))
        self.notes = tuple(
            Problem(message, model.source, severity="note") for message in _notes(model, strength)
        )

    def _aim(self, model: Model, strength: int) -> None:
        """At strength 0 there are only the relations' groups."""
        self.model, self.width, self.strength = model, len(model.parameters), strength
        self.relations = [relation for relation in model.relations if relation.strength > strength]
        higher = sorted({relation.strength for relation in self.relations}, reverse=True)
        self.order = self._most_demanding_first()
        self.layers: list[Layer] = [ListedGroups(model, members, self.order) for members in higher]
        if strength:
            self.layers.append(EveryGroup(model, strength, self.order))
        self.most_members = self.layers[0].strength
        self.group_count = sum(layer.count for layer in self.layers)
        self.largest_group = max(layer.largest_group for layer in self.layers)
        self.tuples = sum(layer.tuples for layer in self.layers)

    @cached_property
    def space(self) -> ValidSpace:
        return valid_space(self.model)

    @cached_property
    def core(self) -> tuple[tuple[int, ...], int]:
        """The parameters, and their strength, that alone need the most tests."""
        demands = [(relation.parameters, relation.strength) for relation in self.relations]
        demands.append((self.model.concrete, self.strength))

        def tests_needed(demand: tuple[tuple[int, ...], int]) -> int:
            return prod(sorted((self.model.sizes[p] for p in demand[0]), reverse=True)[: demand[1]])

        return max(demands, key=tests_needed)

    def check_limits(self) -> None:
        for count, limit, what in (
            (self.tuples, limits.TUPLES, "combinations to cover"),
            (self.group_count, limits.GROUPS, "groups of parameters"),
            (self.largest_group, limits.GROUP_TUPLES, "combinations in one group of parameters"),
        ):
            if count > limit:
                shown = f"{count:,}" if count < 10**30 else "more than 10^30"
                message = (
                    f"At strength {self.most_members} there are {shown} {what}, and the limit is "
                    f"{limit:,}. Lower the strength, or use fewer parameters or values."
                )
                raise LimitError(Problem(message, self.model.source))

    def batches(self, size: int) -> Iterator[Groups]:
        """Every group, in arrays of at most `size`."""
        for layer in reversed(self.layers):
            yield from layer.batches(size)

    def sample(self, count: int) -> Groups:
        """About so many groups, evenly spaced, or all of them.

        Smaller groups are padded with `width`, which stands for a parameter with one value.
        """
        count = min(count, self.group_count)
        samples = [
            layer.sample(-(-count * layer.count // self.group_count)) for layer in self.layers
        ]
        groups = np.full((sum(map(len, samples)), self.most_members), self.width, np.int32)
        first = 0
        for sample in samples:
            groups[first : first + len(sample), : sample.shape[1]] = sample
            first += len(sample)
        return groups

    def _most_demanding_first(self) -> Groups:
        """The order of building: the core, the rest, then the abstract, each largest first."""
        rank = np.ones(self.width, np.int8)
        rank[list(self.core[0])], rank[list(self.model.abstract)] = 0, 2
        return np.lexsort((-np.array(self.model.sizes), rank)).astype(np.int32)


def _notes(model: Model, strength: int) -> Iterator[str]:
    if model.abstract:
        names = listed([f"'{model.names[at]}'" for at in sorted(model.abstract)], most=4)
        yield f"Abstract parameters need no covering: {names}."
    if strength > len(model.concrete):
        which = "parameters to cover" if model.abstract else "parameters"
        yield (
            f"Strength {strength} is more than the number of {which}, "
            f"so it means all {len(model.concrete)} of them."
        )
