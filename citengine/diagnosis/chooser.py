"""Choosing tests that may be handed out: valid, new, and with no unavailable value."""

import random
from collections.abc import Iterable, Sequence
from functools import cached_property

from citengine.diagnosis.columns import Columns, Combination, Row, holds
from citengine.diagnosis.evidence import Evidence
from citengine.model import FREE
from citengine.space import valid_space
from citengine.space.finder import Ban, Cell, Finder


class Chooser:
    """`finder` answers for all valid tests, and the other methods only for those to hand out."""

    def __init__(
        self, columns: Columns, evidence: Evidence, taken: Iterable[Row], unavailable: set[Cell]
    ) -> None:
        self.columns, self._evidence = columns, evidence
        self.finder = Finder(valid_space(columns.model), columns.refinements)
        self.chance = random.Random(0)
        self.finder.rule_out(sorted(columns.vague))
        self._barred = unavailable | columns.vague
        self.available = self.finder.ban(*((cell,) for cell in sorted(unavailable)))
        self._bans = [self.available]
        self.no_negatives = self.finder.ban(*((cell,) for cell in sorted(columns.negative)))
        self.take(*evidence.passed, *evidence.failed, *evidence.flaky, *taken)

    def take(self, *rows: Row) -> None:
        """These are not chosen again."""
        whole = (tuple(enumerate(row)) for row in rows if FREE not in row)
        self._bans.append(self.finder.ban(*whole))

    def allows(self, cells: Iterable[Cell], bans: Iterable[Ban] = ()) -> bool:
        return self.finder.allows(cells, [*self._bans, *bans])

    def find(self, cells: Iterable[Cell], bans: Iterable[Ban], like: Sequence[int]) -> Row | None:
        return self.finder.find(cells, [*self._bans, *bans], like)

    def unmasked(self, combination: Combination) -> list[Ban]:
        """Keeps negative values out of a test of the combination, unless it needs one."""
        if self.columns.negative and self.finder.allows(combination, [self.no_negatives]):
            return [self.no_negatives]
        return []

    def tries(self, row: Row, combination: Combination) -> bool:
        """Whether the test holds the combination, and is not refused before that matters."""
        return holds(row, combination) and not (
            self.columns.is_negative(enumerate(row)) and self.unmasked(combination)
        )

    def unlike(self, row: Row) -> list[int]:
        """Another value for each column, by preference one that has passed."""
        return [
            self.chance.choice(
                [c for c in passed if c != code] or [c for c in usable if c != code] or [code]
            )
            for code, (passed, usable) in zip(row, self._options, strict=True)
        ]

    @cached_property
    def _options(self) -> list[tuple[list[int], list[int]]]:
        options, unwanted = [], self._barred | self.columns.negative
        for column, levels in enumerate(self.columns.levels):
            usable = [code for code in range(len(levels)) if (column, code) not in unwanted]
            passed = {row[column] for row in self._evidence.passed}
            options.append(([code for code in usable if code in passed], usable))
        return options
