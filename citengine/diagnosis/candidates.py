"""The combinations in a failed test that no passed test has cleared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain, combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citengine.diagnosis.chooser import Chooser
from citengine.diagnosis.columns import Combination, Row
from citengine.diagnosis.evidence import Evidence
from citengine.space.finder import Cell

Array = NDArray[Any]
# Some of the failed tests, as one bit for each.
Failures = int

# Every combination up to the first size is weighed. Larger ones are sought when none is left.
USUAL_SIZE, LARGEST_SIZE = 3, 6
# In a wider test, that goes for so many of the most suspicious values, and a search adds more.
_WIDEST = 64
_MOST_FOUND, _MOST_STEPS = 400, 30_000


@dataclass
class Candidates:
    """Those of one failed test, the likeliest first.

    A row of `members` has positions in `cells`, padded with `len(cells)`. A row of `failures`
    has the packed bits of the failed tests that hold that candidate.
    """

    cells: list[Cell]
    members: Array
    log_odds: Array
    failures: Array

    def __len__(self) -> int:
        return len(self.members)

    def combination(self, index: int) -> Combination:
        return tuple(self.cells[at] for at in self.members[index].tolist() if at < len(self.cells))

    def within(self, cells: set[Cell]) -> Iterator[Combination]:
        inside = np.array([*(cell in cells for cell in self.cells), True])
        return map(self.combination, np.flatnonzero(inside[self.members].all(axis=1)).tolist())

    @cached_property
    def kinds(self) -> "Kinds":
        return Kinds(self)


class Kinds:
    """Candidates that the same failed tests hold are of one kind: the outcomes treat them alike."""

    def __init__(self, candidates: Candidates) -> None:
        order = np.lexsort(candidates.failures.T)
        failures = candidates.failures[order]
        starts = np.flatnonzero(changes(failures))
        self._order, self._bounds = order, [*starts.tolist(), len(order)]
        self._odds = np.exp(candidates.log_odds[order])
        self._packed = failures[starts].view(np.uint8)
        self.log_odds = np.log(np.add.reduceat(self._odds, starts))
        self.held = np.unpackbits(self._packed, axis=1, bitorder="little")

    def failures(self, kind: int) -> Failures:
        return int.from_bytes(self._packed[kind].tobytes(), "little")

    def shares(self, kind: int) -> tuple[Array, Array]:
        """The candidates of this kind, the likeliest first, and the share of each in its odds."""
        part = slice(self._bounds[kind], self._bounds[kind + 1])
        return self._order[part], self._odds[part] / self._odds[part].sum()


class CandidateFinder:
    """`of(failure)` gives the candidates of the failed test at that position in `failed`."""

    def __init__(self, evidence: Evidence, chooser: Chooser) -> None:
        self._chooser, self._columns = chooser, chooser.columns
        self.failed = list(evidence.failed)
        negative = {row: self._columns.is_negative(enumerate(row)) for row in evidence.passed}
        self._failed = self._matrix(self.failed)
        self._positive = self._matrix([row for row in negative if not negative[row]])
        self._negative = self._matrix([row for row in negative if negative[row]])
        self.of = cache(self._of)

    def _matrix(self, rows: Sequence[Row]) -> Array:
        return np.array(rows, np.int32).reshape(-1, len(self._columns.levels))

    def _of(self, failure: int) -> Candidates:
        row = self.failed[failure]
        cells = self._columns.cells(row)
        failed, positive, negative = (
            holders(matrix, cells) for matrix in (self._failed, self._positive, self._negative)
        )
        # A test with a negative value may be refused before its other values matter.
        masked = bool(negative[-1].any()) and self._columns.is_negative(cells)
        share = (np.bitwise_count(positive).sum(axis=1) + 1) / np.bitwise_count(failed).sum(axis=1)
        suspicious = np.argsort(share[:-1], kind="stable")

        def uncleared(members: Array) -> Array:
            members = self._one_cell_a_parameter(cells, members)
            for word in positive.T:
                members = members[shared(word, members) == 0]
            return self._unrefuted(row, cells, members, negative) if masked else members

        chosen = np.append(np.sort(suspicious[:_WIDEST]), len(cells))
        members = uncleared(chosen[_small_subsets(len(chosen) - 1)])
        wide = len(cells) > _WIDEST
        for size in range(USUAL_SIZE + (not wide), LARGEST_SIZE + 1):
            if size > USUAL_SIZE and len(members):
                break
            found = uncleared(_search(self._agreements(cells), suspicious.tolist(), size))
            members = np.unique(np.concatenate([members, found]), axis=0) if len(members) else found
        odds = np.array([*map(self._columns.log_odds, cells), 0.0])
        by_size = np.array([*map(self._columns.log_odds_of_size, range(LARGEST_SIZE + 1))])
        log_odds = odds[members].sum(axis=1) + by_size[(members < len(cells)).sum(axis=1)]
        order = np.argsort(-log_odds.round(6), kind="stable")
        failures = np.stack([shared(word, members[order]) for word in failed.T], axis=1)
        return Candidates(cells, members[order], log_odds[order], failures)

    def _one_cell_a_parameter(self, cells: list[Cell], members: Array) -> Array:
        """A member says all that its class does."""
        if not self._columns.refinements:
            return members
        owners = np.array([*(self._columns.parameter_of[column] for column, _ in cells), -1])
        ordered = np.sort(owners[members], axis=1)
        twice = (ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] >= 0)
        return members.compress(~twice.any(axis=1), axis=0)

    def _unrefuted(self, row: Row, cells: list[Cell], members: Array, negative: Array) -> Array:
        """A passed test with a negative value clears only what cannot be tested without one."""
        keep = np.all([shared(word, members) == 0 for word in negative.T], axis=0)
        is_negative = np.array([*(cell in self._columns.negative for cell in cells), False])
        open_ = ~keep & ~is_negative[members].any(axis=1)
        while open_.any():
            first = int(open_.argmax())
            held = [cells[at] for at in members[first] if at < len(cells)]
            if test := self._chooser.finder.find(held, [self._chooser.no_negatives], row):
                agrees = np.array([*(test[column] == code for column, code in cells), True])
                keep |= open_ & agrees[members].all(axis=1)
            open_ &= ~keep
            open_[first] = False
        return members[keep]

    def _agreements(self, cells: list[Cell]) -> Array:
        """Which of the cells each passed test holds, of the tests that can clear them."""
        columns, codes = [column for column, _ in cells], [code for _, code in cells]
        is_negative = [cell in self._columns.negative for cell in cells]
        negative = self._negative[:, columns] == codes
        alike = negative[negative[:, is_negative].any(axis=1)]
        return np.concatenate([self._positive[:, columns] == codes, alike])


def holders(tests: Array, cells: list[Cell]) -> Array:
    """For each cell, and last for no cell, the tests that hold it, in words of 64 bits."""
    held = np.zeros((len(cells) + 1, len(tests) // 64 * 64 + 64), np.bool_)
    held[:-1, : len(tests)] = (tests[:, [c for c, _ in cells]] == [v for _, v in cells]).T
    held[-1, : len(tests)] = True
    return np.packbits(held, axis=1, bitorder="little").view(np.uint64)


def shared(word: Array, members: Array) -> Array:
    """For each row of cells, the tests that hold them all, given one word of `holders`."""
    tests: Array = word[members[:, 0]]
    for column in members.T[1:]:
        tests &= word[column]
    return tests


def changes(rows: Array) -> Array:
    """Which rows differ from the one before."""
    new = np.ones(len(rows), np.bool_)
    new[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    return new


def _padded(subsets: Sequence[Sequence[int]], size: int, count: int) -> Array:
    rows = [[*subset, *[count] * (size - len(subset))] for subset in subsets]
    return np.array(rows, np.intp).reshape(-1, size)


@lru_cache(maxsize=8)
def _small_subsets(count: int) -> Array:
    sizes = (combinations(range(count), size) for size in range(USUAL_SIZE + 1))
    return _padded(list(chain(*sizes)), USUAL_SIZE, count)


def _search(agreements: Array, order: list[int], size: int) -> Array:
    """Sets of at most `size` cells that no passed test holds, as far as a bounded search finds.

    Each must have a cell that the nearest passed test lacks, which leaves few to try.
    """
    nearest_first = agreements[np.argsort(-agreements.sum(axis=1), kind="stable")]
    packed = np.packbits(nearest_first.T, axis=1, bitorder="little")
    holders = [int.from_bytes(bits.tobytes(), "little") for bits in packed]
    found: list[list[int]] = []
    # The cells so far, the tests that hold them, and the cells that other branches have tried.
    pending = [(list[int](), (1 << len(agreements)) - 1, 0)]
    for _ in range(_MOST_STEPS):
        if not pending or len(found) >= _MOST_FOUND:
            break
        chosen, tests, tried = pending.pop()
        if not tests:
            found.append(sorted(chosen))
            continue
        nearest, branches = tests & -tests, []
        for cell in order:
            if not holders[cell] & nearest and not tried >> cell & 1:
                tried |= 1 << cell
                if len(chosen) + 1 < size or not tests & holders[cell]:
                    branches.append(([*chosen, cell], tests & holders[cell], tried))
        pending += reversed(branches)
    return _padded(found, size, len(order))
