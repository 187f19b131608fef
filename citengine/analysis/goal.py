"""What a suite must cover: every feasible tuple of every group of parameters."""

from collections.abc import Iterator
from functools import cached_property
from math import prod
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from citengine import limits
from citengine.analysis.groups import EveryGroup, Groups, Layer, ListedGroups
from citengine.analysis.report import Report
from citengine.errors import LimitError, OptionError, Problem
from citengine.model import Model, Relation
from citengine.options import NegativeTests
from citengine.space import ValidSpace, valid_space
from citengine.wording import listed


class Goal:
    """The groups of `strength` concrete parameters, and the larger ones that relations ask for.

    `layers` holds them by their number of members, the largest first. `tuples` counts all their
    tuples, and `combinations` leaves out those that are `exempt`. `sizes` counts each parameter's
    values without N/A, which is its last.

    If `negative_tests` is "once", a negative value is to be covered alone, and in no larger tuple.
    """

    notes: tuple[Problem, ...] = ()
    negative_tests: NegativeTests = "pairs"

    def __init__(
        self, model: Model, strength: int, negative_tests: NegativeTests = "pairs"
    ) -> None:
        if isinstance(strength, bool) or not isinstance(strength, int | np.integer) or strength < 1:
            raise OptionError(f"The strength must be a whole number from 1 up, not {strength!r}.")
        if negative_tests not in get_args(NegativeTests):
            raise OptionError(f"The negative tests are 'pairs' or 'once', not {negative_tests!r}.")
        if model.negative_cells:
            self.negative_tests = negative_tests
        self._aim(model, min(int(strength), len(model.concrete)))
        self.notes = tuple(
            Problem(message, model.source, severity="note") for message in _notes(model, strength)
        )

    @staticmethod
    def of(model: Model, report: Report) -> "Goal":
        """The goal that the report judged by."""
        return Goal(model, report.strength, report.negative_tests)

    def _aim(self, model: Model, strength: int) -> None:
        """At strength 0 there are only the relations' groups."""
        self.model, self.width, self.strength = model, len(model.parameters), strength
        self.sizes = tuple(len(p.present) for p in model.parameters)
        self.has_absent = model.has_absent
        self.relations = [relation for relation in model.relations if relation.strength > strength]
        higher = sorted({relation.strength for relation in self.relations}, reverse=True)
        self.order = self._most_demanding_first()
        self.layers: list[Layer] = [
            ListedGroups(model, [r for r in self.relations if r.strength == members], self.order)
            for members in higher
        ]
        if strength:
            self.layers.append(EveryGroup(model, strength, self.order))
        if self.negative_tests == "once" and strength > 1:
            alone = [
                Relation((at,), 1, model.parameters[at].span) for at, _ in model.negative_cells
            ]
            self.layers.append(ListedGroups(model, alone, self.order))
        self.most_members = self.layers[0].strength
        self.group_count = sum(layer.count for layer in self.layers)
        self.largest_group = max(layer.largest_group for layer in self.layers)
        self.tuples = sum(layer.tuples for layer in self.layers)

    @cached_property
    def space(self) -> ValidSpace:
        return valid_space(self.model)

    @cached_property
    def exempt(self) -> NDArray[np.bool_]:
        """Row n - 1 flags, among all values, those whose tuples of n members need no covering.

        It is empty if there are none.
        """
        once = self.negative_tests == "once"
        if not (self.has_absent or once):
            return np.zeros((0, 0), np.bool_)
        values = [(p, code) for p in self.model.parameters for code in range(len(p.values))]
        exempt = np.tile([code == p.absent for p, code in values], (self.most_members, 1))
        if once:
            negative = np.array([code in p.negatives for p, code in values])
            exempt[1:] |= negative
            if self.strength > 1:
                exempt[0] = ~negative
        return exempt

    @cached_property
    def combinations(self) -> int:
        if not len(self.exempt):
            return self.tuples
        starts = np.cumsum([0, *self.model.sizes[:-1]])
        sizes = np.add.reduceat(~self.exempt, starts, axis=1, dtype=np.int64).tolist()
        return sum(layer.tuples_of(sizes[layer.strength - 1]) for layer in self.layers)

    @cached_property
    def core(self) -> tuple[tuple[int, ...], int]:
        """The parameters, and their strength, that alone need the most tests."""
        demands = [(relation.parameters, relation.strength) for relation in self.relations]
        demands.append((self.model.concrete, self.strength))

        def tests_needed(demand: tuple[tuple[int, ...], int]) -> int:
            return prod(sorted((self.sizes[p] for p in demand[0]), reverse=True)[: demand[1]])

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
        return np.lexsort((-np.array(self.sizes), rank)).astype(np.int32)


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
