"""Covering again what only failed tests held, since one fault may hide another."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

import numpy as np

from citengine import limits
from citengine.diagnosis.candidates import Array
from citengine.diagnosis.chooser import Chooser
from citengine.diagnosis.columns import Combination, Row
from citengine.errors import LimitError
from citengine.model import FREE


class Recovering:
    """A row of `_columns` and `_codes` is one combination that is still wanted.

    `_sources` has the failed test that it came from.
    """

    def __init__(
        self, chooser: Chooser, failed: Sequence[Row], causes: Sequence[Combination], strength: int
    ) -> None:
        self._chooser, self._failed = chooser, failed
        self._safe = chooser.finder.ban(*causes)
        concrete = chooser.columns.model.concrete
        strength = min(strength, len(concrete))
        if (count := comb(len(concrete), strength) * len(failed)) > limits.COVERED_AGAIN:
            raise LimitError(
                f"The failed tests hold {count:,} combinations to cover again, and the limit is "
                f"{limits.COVERED_AGAIN:,}. Lower the strength."
            )
        groups = np.array(list(combinations(concrete, strength)), np.int16)
        rows = np.array(failed, np.int16)
        usable = np.array([[c not in chooser.columns.silent for c in enumerate(r)] for r in failed])
        wanted = usable[:, groups].all(axis=2)
        for source, row in enumerate(failed):
            if chooser.columns.is_negative(enumerate(row)):
                wanted[source] &= self._negatives(row)[groups].any(axis=1)
            # What holds a cause cannot pass.
            for cause in causes:
                if all(row[column] == code for column, code in cause):
                    inside = np.isin(groups, [column for column, _ in cause]).sum(axis=1)
                    wanted[source] &= inside < len(cause)
        self._sources, picked = np.nonzero(wanted)
        self._columns = groups[picked]
        self._codes = rows[self._sources[:, None], self._columns]

    def _negatives(self, row: Row) -> Array:
        return np.array([cell in self._chooser.columns.negative for cell in enumerate(row)])

    def cover(self, row: Row) -> bool:
        """Whether the test held anything that was wanted, which no longer is."""
        codes = np.array(row, np.int16)
        held = np.flatnonzero(codes[self._columns[:, 0]] == self._codes[:, 0])
        held = held[(codes[self._columns[held]] == self._codes[held]).all(axis=1)]
        if (negatives := self._negatives(row)).any():
            held = held[negatives[self._columns[held]].any(axis=1)]
        self._drop(held)
        return len(held) > 0

    def _drop(self, which: Array | list[int]) -> None:
        if len(which):
            self._sources, self._columns, self._codes = (
                np.delete(each, which, axis=0)
                for each in (self._sources, self._columns, self._codes)
            )

    def _cells(self, index: int) -> Combination:
        return tuple(zip(self._columns[index].tolist(), self._codes[index].tolist(), strict=True))

    def tests(self) -> Iterator[Row]:
        while len(self._sources):
            first = self._cells(0)
            bans = [self._safe]
            if not self._chooser.columns.is_negative(first):
                bans.append(self._chooser.no_negatives)
            if not self._chooser.allows(first, bans):
                self._drop([0])
                continue
            row = self._filled(first, bans)
            yield row
            self.cover(row)

    def _filled(self, first: Combination, bans: list[int]) -> Row:
        """A test with the first combination, and with each later one that still fits."""
        like, cells = self._failed[self._sources[0]], dict(first)
        chosen = np.full(len(like), FREE, np.int16)
        open_ = np.arange(len(self._sources))
        while len(open_):
            chosen[list(cells)] = list(cells.values())
            now = chosen[self._columns[open_]]
            fits = ((now == FREE) | (now == self._codes[open_])).all(axis=1)
            open_ = open_[fits & (now == FREE).any(axis=1)]
            for tried, index in enumerate(open_.tolist(), 1):
                more = cells | dict(self._cells(index))
                if self._chooser.allows(more.items(), bans):
                    cells, open_ = more, open_[tried:]
                    break
            else:
                break
        row = self._chooser.find(cells.items(), bans, like)
        assert row is not None
        return row
