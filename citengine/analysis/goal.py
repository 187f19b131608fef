"""What a suite must cover: every feasible tuple of every group of parameters."""

from collections.abc import Iterator
from functools import cached_property
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from citengine import limits
from citengine.errors import LimitError, OptionError, Problem
from citengine.model import Model
from citengine.model.system import tuple_counts

Groups = NDArray[np.int32]


class Goal:
    """The groups of `strength` parameters. An array of groups has one in each row."""

    def __init__(self, model: Model, strength: int) -> None:
        if isinstance(strength, bool) or not isinstance(strength, int | np.integer) or strength < 1:
            raise OptionError(f"The strength must be a whole number from 1 up, not {strength!r}.")
        self.model, self.width = model, len(model.parameters)
        self.strength = min(int(strength), self.width)
        self.notes: tuple[Problem, ...] = ()
        if strength > self.width:
            message = (
                f"Strength {strength} is more than the number of parameters, "
                f"so it means all {self.width} of them."
            )
            self.notes = (Problem(message, model.source, severity="note"),)
        self.group_count = comb(self.width, self.strength)
        self.largest_group = prod(sorted(model.sizes)[-self.strength :])
        self.tuples = tuple_counts(model.sizes, self.strength)[-1]

    def check_limits(self) -> None:
        for count, limit, what in (
            (self.tuples, limits.TUPLES, "combinations to cover"),
            (self.group_count, limits.GROUPS, "groups of parameters"),
            (self.largest_group, limits.GROUP_TUPLES, "combinations in one group of parameters"),
        ):
            if count > limit:
                shown = f"{count:,}" if count < 10**30 else "more than 10^30"
                message = (
                    f"At strength {self.strength} there are {shown} {what}, and the limit is "
                    f"{limit:,}. Lower the strength, or use fewer parameters or values."
                )
                raise LimitError(Problem(message, self.model.source))

    def ending_at(self, position: int, order: NDArray[np.int32] | None = None) -> Groups:
        """The groups whose last member is at this position, with the parameters in `order`."""
        stems = self._stems[: comb(position, self.strength - 1)]
        groups = np.column_stack([stems, np.full(len(stems), position, np.int32)])
        return groups if order is None else order[groups]

    def batches(self, size: int) -> Iterator[Groups]:
        """Every group, in arrays of at most `size`."""
        waiting: list[Groups] = []
        count = 0
        for position in range(self.strength - 1, self.width):
            waiting.append(self.ending_at(position))
            count += len(waiting[-1])
            if count >= size or position == self.width - 1:
                yield from np.array_split(np.concatenate(waiting), -(-count // size))
                waiting, count = [], 0

    def sample(self, count: int) -> Groups:
        """So many groups, evenly spaced, or all of them."""
        count = min(count, self.group_count)
        ranks = np.arange(count, dtype=np.int64) * self.group_count // count
        before = np.array([comb(position, self.strength) for position in range(self.width)])
        lasts = np.searchsorted(before, ranks, side="right") - 1
        return np.column_stack([self._stems[ranks - before[lasts]], lasts.astype(np.int32)])

    @cached_property
    def _stems(self) -> Groups:
        """In colexicographic order, so that the stems below any position come first."""
        stems = np.zeros((1, 0), np.int32)
        for members in range(1, self.strength):
            lasts = range(members - 1, self.width - self.strength + members)
            counts = [comb(last, members - 1) for last in lasts]
            earlier = np.concatenate([stems[:count] for count in counts])
            stems = np.column_stack([earlier, np.repeat(np.array(lasts, np.int32), counts)])
        return stems
