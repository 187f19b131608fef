"""The combinations of the likeliest explanation, and what still speaks against each."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

from citengine.diagnosis.candidates import CandidateFinder, Failures
from citengine.diagnosis.chooser import Chooser
from citengine.diagnosis.columns import Combination, Row, holds
from citengine.diagnosis.explanations import Fault, positions
from citengine.space.finder import Ban, Cell

# A cause may be split among several faults in at most this share of the explanations.
_DOUBT = 0.02
_MOST_INSEPARABLE = 10


def _own(fault: Fault, faults: Sequence[Fault]) -> Failures:
    return fault.failures & ~reduce(or_, (f.failures for f in faults if f is not fault), 0)


def simplest(faults: list[Fault], finder: CandidateFinder) -> list[Fault]:
    """With no fault to spare, and each the likeliest for the failures that only it explains."""
    faults = list(faults)
    for fault in list(faults):
        own = _own(fault, faults)
        at = faults.index(fault)
        if not own:
            del faults[at]
            continue
        rows = [finder.failed[failure] for failure in positions(own)]
        common = set.intersection(*(set(enumerate(row)) for row in rows))
        best = next(finder.of(next(positions(own))).within(common), fault.combination)
        held = sum(holds(row, best) << failure for failure, row in enumerate(finder.failed))
        faults[at] = Fault(best, held)
    for fault in list(faults):
        if not _own(fault, faults):
            faults.remove(fault)
    return faults


class Lead:
    """One fault of the likeliest explanation. Its `own` failures hold none of the `others`.

    `anchor` is the first of those.
    """

    def __init__(
        self,
        fault: Fault,
        explanation: Sequence[Fault],
        sample: Sequence[Sequence[Fault]],
        finder: CandidateFinder,
        chooser: Chooser,
    ) -> None:
        self.fault, self.combination, self.own = fault, fault.combination, _own(fault, explanation)
        self.others = [other.combination for other in explanation if other is not fault]
        self.anchor = next(positions(self.own))
        self.row = finder.failed[self.anchor]
        self._sample, self._finder, self._chooser = sample, finder, chooser
        self._ban, self._allows = chooser.finder.ban, chooser.finder.allows
        self._alone = [self._ban(*self.others), *chooser.unmasked(self.combination)]
        if not self._allows(self.combination, self._alone):
            del self._alone[1:]
        rows = [finder.failed[failure] for failure in positions(self.own)]
        cells = chooser.columns.cells(self.row)
        self._common = [cell for cell in cells if all(row[cell[0]] == cell[1] for row in rows)]

    @property
    def is_confirmed(self) -> bool:
        return not (self.unvaried or self.rivals or self.splits)

    @cached_property
    def unvaried(self) -> list[Cell]:
        """The values that it has never failed without, though it could be tested without them."""
        return [
            cell
            for cell in self._common
            if cell not in self.combination
            and self._allows(self.combination, [*self._alone, self._ban((cell,))])
        ]

    @property
    def rivals(self) -> list[Combination]:
        """Candidates that come with it, such as its parts, but could be tested without it."""
        return self._implied[0]

    @property
    def inseparable(self) -> list[Combination]:
        """Candidates that no test can tell from it, unless that holds another fault."""
        return self._implied[1][:_MOST_INSEPARABLE]

    @cached_property
    def _implied(self) -> tuple[list[Combination], list[Combination]]:
        rivals: list[Combination] = []
        twins, without = [self.combination], self._without()
        implied = set(self._common).difference(self.unvaried)
        for candidate in sorted(self._finder.of(self.anchor).within(implied), key=len):
            if not any(set(candidate).issuperset(twin) for twin in twins):
                bans = [*without, *self._chooser.unmasked(candidate)]
                (rivals if self._allows(candidate, bans) else twins).append(candidate)
        return rivals, twins[1:]

    def _without(self) -> list[Ban]:
        return [self._ban(*self.others), self._ban(self.combination)]

    @cached_property
    def splits(self) -> list[tuple[Combination, ...]]:
        """Explanations that put its failures down to several faults, if they are likely enough.

        Only those count that a new test could refute.
        """
        split = [
            tuple(fault.combination for fault in faults)
            for faults in self._sample
            if all(self.own & ~fault.failures for fault in faults)
        ]
        if len(split) > _DOUBT * len(self._sample):
            split = [
                faults
                for faults in split
                if self._chooser.allows(self.combination, [*self._alone, self._ban(*faults)])
            ]
        return split if len(split) > _DOUBT * len(self._sample) else []

    def is_tested_by(self, row: Row) -> bool:
        """Whether the test's outcome would settle one of the doubts."""
        if any(holds(row, other) for other in self.others):
            return False
        if not holds(row, self.combination):
            return any(self._chooser.tries(row, rival) for rival in self.rivals)
        doubts = [*(((cell,),) for cell in self.unvaried), *self.splits]
        return self._chooser.tries(row, self.combination) and any(
            not any(holds(row, fault) for fault in faults) for faults in doubts
        )

    def tests_with(self) -> Iterator[Row]:
        """Tests that should fail: they hold it, among values that are as different as can be."""
        doubts = list(dict.fromkeys([*(((cell,),) for cell in self.unvaried), *self.splits]))
        while doubts:
            bans = list(self._alone)
            for faults in doubts:
                if self._chooser.allows(self.combination, [*bans, self._ban(*faults)]):
                    bans.append(self._ban(*faults))
            if bans == self._alone:
                return
            row = self._chooser.find(self.combination, bans, self._chooser.unlike(self.row))
            assert row is not None
            yield row
            doubts = [faults for faults in doubts if self._ban(*faults) not in bans]
            # One more failure is enough to weigh the explanations again.
            doubts = [faults for faults in doubts if faults not in self.splits]

    def tests_without(self) -> Iterator[Row]:
        """Tests that should pass: they hold its rivals, and not it."""
        rivals = self.rivals
        while rivals:
            cells: set[Cell] = set()
            bans, row = self._without(), None
            like = self._chooser.unlike(self.row)
            for rival in rivals:
                if row is None or not self._chooser.tries(row, rival):
                    more = [*bans, *self._chooser.unmasked(rival)]
                    if found := self._chooser.find(sorted(cells.union(rival)), more, like):
                        row, bans = found, list(dict.fromkeys(more))
                        cells.update(rival)
            if row is None:
                return
            yield row
            rivals = [rival for rival in rivals if not self._chooser.tries(row, rival)]
