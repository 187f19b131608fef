"""Tests that each halve the suspects for one failure, whichever way they turn out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice
from math import log2
from operator import and_

from citengine.diagnosis.chooser import Chooser
from citengine.diagnosis.columns import Combination, Row
from citengine.diagnosis.explanations import Fault
from citengine.diagnosis.leads import Lead
from citengine.space.finder import Cell

# In bits. A test that tells less is worth less than one that puts the lead to the proof.
LEAST_GAIN = 0.5
_ENOUGH_GAIN = 0.95
# Each search starts from a test that holds so many suspects.
_STARTS = (1, 4, 2, 8, 1, 3)


class Narrowing:
    """Judges a test by how it parts a sample of explanations.

    A set of faults is an integer. Its lowest bits, one for each explanation, are the faults that
    explain the lead's anchor. The explanations' other faults follow, in layers of the same width.
    `_groups` are the explanations that the tests so far do not tell apart.
    """

    def __init__(self, lead: Lead, sample: Sequence[Sequence[Fault]], chooser: Chooser) -> None:
        self._lead, self._chooser, self._width = lead, chooser, len(sample)
        self._suspects: list[Combination] = []
        self._wanting: dict[Cell, int] = defaultdict(int)
        self._faults = 0
        for index, faults in enumerate(sample):
            ordered = sorted(faults, key=lambda fault: not fault.failures >> lead.anchor & 1)
            self._suspects.append(ordered[0].combination)
            for layer, fault in enumerate(ordered):
                self._faults |= (bit := 1 << (layer * self._width + index))
                for cell in fault.combination:
                    self._wanting[cell] |= bit
        self._named: dict[int, list[int]] = defaultdict(list)
        self._naming: dict[int, int] = defaultdict(int)
        for (column, code), bits in sorted(self._wanting.items()):
            self._named[column].append(code)
            self._naming[column] |= bits
        self._own = (1 << self._width) - 1
        self._groups = [self._own]
        self._bits = [0.0, *(n * log2(n) for n in range(1, self._width + 1))]

    def tests(self, starts: Iterator[Row]) -> Iterator[Row]:
        """Each search tries one of the `starts` before its own."""
        while True:
            best, most = None, LEAST_GAIN
            for start in filter(None, chain(islice(starts, 1), map(self._start, _STARTS))):
                row = self._improved(start)
                if (gain := self.gain(row)) > most and self._chooser.allows(enumerate(row)):
                    best, most = row, gain
                if most >= _ENOUGH_GAIN:
                    break
            if best is None:
                return
            yield best
            held = self._held(best)
            self._groups = [p for group in self._groups for p in (group & held, group & ~held) if p]

    def gain(self, row: Row) -> float:
        return self._gain(self._held(row))

    def _fitting(self, column: int, code: int) -> int:
        """The faults that a test with this value may still hold, and reach."""
        columns = self._chooser.columns
        wanting = self._wanting.get((column, code), 0)
        if (column, code) in columns.negative and column == columns.parameter_of[column]:
            members = (c for c, p in enumerate(columns.parameter_of) if p == column != c)
            return wanting | sum(self._naming.get(member, 0) for member in members)
        return ~self._naming.get(column, 0) | wanting

    def _held(self, row: Row) -> int:
        held = self._faults
        for column, code in enumerate(row):
            held &= self._fitting(column, code)
        return held

    def _gain(self, held: int) -> float:
        """The bits that the outcome tells, less where another fault may be what makes it fail."""
        bits, told, noise = self._bits, 0.0, 0
        for group in self._groups:
            size, failing = group.bit_count(), (group & held).bit_count()
            told += bits[size] - bits[failing] - bits[size - failing]
        while held := held >> self._width:
            noise |= held & self._own
        return told / self._width * (1 - noise.bit_count() / self._width) ** 2

    def _start(self, count: int) -> Row | None:
        chance, like = self._chooser.chance, self._chooser.unlike(self._lead.row)
        suspects = chance.choices(self._suspects, k=count)
        for column, code in (cell for suspect in suspects for cell in suspect):
            like[column] = code
        bans = [self._chooser.finder.ban(*self._lead.others), *self._chooser.unmasked(suspects[0])]
        return self._chooser.find(suspects[0], bans, like)

    def _improved(self, row: Row) -> Row:
        """Changes one value at a time, and whatever the constraints then demand."""
        columns, most = list(self._named), self.gain(row)
        self._chooser.chance.shuffle(columns)
        neutral = self._chooser.unlike(self._lead.row)
        while True:
            before, rest = most, self._without_each(row)
            for column in columns:
                codes = (*self._named[column], neutral[column], self._lead.row[column])
                for code in dict.fromkeys(codes):
                    if self._gain(rest[column] & self._fitting(column, code)) <= most + 0.005:
                        continue
                    moved = self._chooser.find([(column, code)], (), row)
                    if moved and (gain := self.gain(moved)) > most:
                        row, most, rest = moved, gain, self._without_each(moved)
            if most == before or most >= _ENOUGH_GAIN:
                return row

    def _without_each(self, row: Row) -> list[int]:
        """For each column, the faults that the rest of the test fits."""
        fitting = [self._fitting(column, code) for column, code in enumerate(row)]
        before = accumulate(fitting[:-1], and_, initial=self._faults)
        after = list(accumulate(fitting[:0:-1], and_, initial=self._faults))
        return list(map(and_, before, reversed(after)))
