"""Covering again what only failed tests held, since one fault may hide another."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import comb

import numpy as np

from citengine import limits
from citengine.diagnosis.candidates import Array, changes, holders, shared
from citengine.diagnosis.chooser import Chooser
from citengine.diagnosis.columns import Combination, Row
from citengine.errors import LimitError
from citengine.space import valid_space
from citengine.space.finder import Ban, Cell


class Recovering:
    """A row of `_members` is a combination of a failed test, as positions in `_cells`.

    `_wanted` tells those that are still to be covered, and `_sources` the test that each is from.
    """

    def __init__(
        self, chooser: Chooser, failed: Sequence[Row], causes: Sequence[Combination], strength: int
    ) -> None:
        self._chooser, self._failed = chooser, failed
        self._safe, columns = chooser.finder.ban(*causes), chooser.columns
        concrete = columns.model.concrete
        # Any value will do in the other columns, so the solver need not be asked.
        self._tied = {p for part in valid_space(columns.model).components for p in part.parameters}
        self._tied |= {columns.parameter_of[c] for cause in causes for c, _ in cause}
        strength = min(strength, len(concrete))
        if (count := comb(len(concrete), strength) * len(failed)) > limits.COVERED_AGAIN:
            raise LimitError(
                f"The failed tests hold {count:,} combinations, and the limit is "
                f"{limits.COVERED_AGAIN:,}, so these are not covered again."
            )
        self._cells = sorted({(column, row[column]) for row in failed for column in concrete})
        self._columns = np.array([column for column, _ in self._cells])
        self._is_negative = np.array([cell in columns.negative for cell in self._cells])
        usable = np.array(
            [c not in columns.silent and chooser.allows([c], [self._safe]) for c in self._cells]
        )
        position = {cell: at for at, cell in enumerate(self._cells)}
        rows = np.array([[position[c, row[c]] for c in concrete] for row in failed], np.int32)
        held = rows[:, list(combinations(range(len(concrete)), strength))]
        # As in a suite, a test with a negative value only covers what holds that value.
        negative = self._is_negative[rows].any(axis=1, keepdims=True)
        covered = usable[held].all(axis=2) & (self._is_negative[held].any(axis=2) == negative)
        sources, groups = np.nonzero(covered)
        first = _distinct(members := held[sources, groups])
        self._want(members[first], sources[first], groups[first])

    def _want(self, members: Array, sources: Array, groups: Array) -> None:
        self._members, self._sources, self._groups = members, sources, groups
        self._wanted: Array = np.ones(len(members), np.bool_)
        self._negative: Array = np.asarray(self._is_negative[members].any(axis=1))

    def cover(self, rows: Iterable[Row]) -> bool:
        """Whether the tests hold anything that was wanted, which no longer is."""
        columns, before = self._chooser.columns, self._wanted.sum()
        tests = np.array(list(rows), np.int32).reshape(-1, len(columns.levels))
        negative = np.array([columns.is_negative(enumerate(row)) for row in tests.tolist()], bool)
        for kind in np.unique(negative):
            for word in holders(tests[negative == kind], self._cells).T:
                open_ = np.flatnonzero(self._wanted & (self._negative == kind))
                self._wanted[open_[shared(word, self._members[open_]) != 0]] = False
        return bool(self._wanted.sum() < before)

    def tests(self) -> Iterator[Row]:
        """Each starts in the group of parameters that has the most left to cover."""
        self._want(*(each[self._wanted] for each in (self._members, self._sources, self._groups)))
        flat = self._members.ravel()
        order = np.argsort(flat, kind="stable")
        ends = np.searchsorted(flat[order], np.arange(1, len(self._cells)))
        by_cell = np.split(order // self._members.shape[1], ends)
        while self._wanted.any():
            left = np.bincount(self._groups, self._wanted)
            worth = self._wanted * left[self._groups]
            of_source = np.bincount(self._sources, worth)
            urgent = np.flatnonzero(self._wanted & (self._groups == left.argmax()))
            for first in urgent[np.argsort(-of_source[self._sources[urgent]], kind="stable")]:
                if row := self._test(first, worth, by_cell):
                    yield row
                    self.cover([row])
                    break
                self._wanted[first] = False

    def _test(self, first: int, worth: Array, by_cell: list[Array]) -> Row | None:
        """It has this combination, then what else its failed test alone held, then any more."""
        bans = [self._safe, *[self._chooser.no_negatives] * (not self._negative[first])]
        own, like = self._members[first].tolist(), self._failed[self._sources[first]]
        if not self._chooser.allows([self._cells[at] for at in own], bans):
            return None
        worth = worth * (self._negative == self._negative[first])
        kin = self._sources == self._sources[first]
        weights = np.bincount(self._members[kin].ravel(), worth[kin].repeat(len(own)))
        mates = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)].tolist()
        taken = self._filled(own + mates, bans, worth, by_cell)
        # Seldom, the fullest test has been handed out before.
        choices = ([self._cells[at] for at in some] for some in (np.flatnonzero(taken), own))
        return next(filter(None, (self._chooser.find(cells, bans, like) for cells in choices)))

    def _filled(
        self, start: list[int], bans: list[Ban], worth: Array, by_cell: list[Array]
    ) -> Array:
        """Which cells a test takes: those at the start, then each time the one that adds most."""
        tied, taken = list[Cell](), np.zeros(len(self._cells), np.bool_)
        # Before a value completes anything, what it might yet be part of breaks the tie.
        total = np.bincount(self._members.ravel(), worth.repeat(self._members.shape[1]), len(taken))
        gains = total / (total.max() + 1)
        start = start[::-1]
        while start or gains.max() > 0:
            at = start.pop() if start else int(gains.argmax())
            if gains[at] < 0:
                continue
            gains[at], cell = -np.inf, self._cells[at]
            if cell[0] in self._tied:
                if not self._chooser.finder.allows([*tied, cell], [*bans, self._chooser.available]):
                    continue
                tied.append(cell)
            taken[at], gains[self._columns == cell[0]] = True, -np.inf
            members = self._members[by_cell[at]]
            lacking = ~taken[members]
            nearly = lacking.sum(axis=1) == 1
            np.add.at(gains, members[nearly][lacking[nearly]], worth[by_cell[at][nearly]])
        return taken


def _distinct(rows: Array) -> Array:
    """The position of each row's first occurrence."""
    order = np.lexsort(rows.T)
    return np.sort(order[changes(rows[order])])
