"""The pair matrix, and the views of it. They need numpy, but no numba."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class PairState(IntEnum):
    INFEASIBLE = 0
    MISSING = 1
    COVERED = 2
    SEED = 3


class PairCounts(NamedTuple):
    """Pairs of values, by parameter and parameter. `covered` includes `by_seeds`."""

    feasible: NDArray[np.int64]
    covered: NDArray[np.int64]
    by_seeds: NDArray[np.int64]


class PairBlock(NamedTuple):
    """By value and value: a `PairState`, and the number of the first covering test, or 0."""

    states: NDArray[np.uint8]
    first: NDArray[Any]


class WeakPair(NamedTuple):
    """Two parameters, by position, and the counts of their pairs of values."""

    one: int
    other: int
    covered: int
    feasible: int


@dataclass(frozen=True, eq=False)
class PairMatrix:
    """Symmetric arrays over all values. Parameter p has those from `starts[p]` to `starts[p + 1]`.

    `first` holds the number, from 1, of the first test that covers a pair, or 0 if none does.
    `first_seed` is the same for the seeds' kept cells. Two values of one parameter are infeasible.
    So is a pair that needs no covering. N/A is no value here.
    In each view, `after` counts only so many tests from the start.
    """

    starts: tuple[int, ...]
    feasible: NDArray[np.bool_] = field(repr=False)
    first: NDArray[Any] = field(repr=False)
    first_seed: NDArray[Any] = field(repr=False)

    def by_parameter(self, after: int | None = None) -> PairCounts:
        def totals(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
            rows = [flags[self._values(p)].sum(0, np.int64) for p in range(len(self.starts) - 1)]
            return np.add.reduceat(np.array(rows), self.starts[:-1], axis=1)

        return PairCounts(
            totals(self.feasible),
            totals(_reached(self.first, after)),
            totals(_reached(self.first_seed, after)),
        )

    def by_value(
        self, row: int | None = None, column: int | None = None, after: int | None = None
    ) -> PairBlock:
        """The values of two parameters, given by position. None stands for every parameter."""
        block = self._values(row), self._values(column)
        covered = _reached(self.first[block], after)
        # Each state implies the one before it, so their sum is the state.
        states = self.feasible[block].astype(np.uint8) + covered
        states += _reached(self.first_seed[block], after)
        return PairBlock(states, self.first[block] * covered)

    def weakest(self, count: int) -> list[WeakPair]:
        """Parameters with missing pairs: the lowest share covered first, then the most missing."""
        feasible, covered, _ = self.by_parameter()
        short = np.triu(covered < feasible)
        feasible, covered = feasible[short], covered[short]
        order = np.lexsort((-feasible, covered / feasible))[:count]
        found = np.column_stack([np.argwhere(short), covered, feasible])[order]
        return [WeakPair(*row) for row in found.tolist()]

    def _values(self, parameter: int | None) -> slice:
        if parameter is None:
            return slice(None)
        return slice(self.starts[parameter], self.starts[parameter + 1])


def _reached(first: NDArray[Any], after: int | None) -> NDArray[np.bool_]:
    return first > 0 if after is None else (first > 0) & (first <= after)
