"""Which old test stands for each of today's seeds.

A seed has no key, and its row may have moved. So it is known by its IDs, and then by its content.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from citengine.formats.tables.spelling import fold
from citengine.model import FREE, Value
from citengine.space.sweeps import Codes
from citengine.suites.ids import id_column

# In codes, a cell that names no value, or that a seed cannot keep.
UNUSABLE = -2
_ID_TITLE = re.compile(r"(?i:(?<![a-z])(id|key|no|nr|number|ref|case|test|tc)\W*$|#)|I[Dd]\b")
# Likeness is looked for among at most so many pairs of a seed and a test.
_MOST_COMPARED = 250_000


class Side(NamedTuple):
    """Seeds or tests. `notes` has each one's cells in the seeds' extra columns, and `members`
    the members of classes that its usable cells name.
    """

    codes: Codes
    notes: list[tuple[str, ...]]
    members: list[dict[int, Value]]


class Pairing:
    """`tests` gives each paired seed's test. Every step pairs only those that are left.

    A test *holds* a seed if it has all of the seed's usable cells, or is still free there.
    """

    def __init__(self, old: Side, seeds: Side, titles: Sequence[str]) -> None:
        self.tests: dict[int, int] = {}
        self._old, self._seeds, self._titles = old, seeds, titles
        self._id_columns = [at for at, title in enumerate(titles) if _ID_TITLE.search(title)]
        # Sets of tests are bits.
        self._taken = 0
        self._with_cell: dict[tuple[int, int, Value | None], int] = {}

    def by_notes(self) -> None:
        old, new = ([n if any(n) else None for n in s.notes] for s in (self._old, self._seeds))
        self.by_key(old, new)

    def by_ids(self, labels: Sequence[str], edits: bool) -> None:
        """By the tests' own IDs, then by the user's. With `edits`, the values need not agree."""
        keys = [
            (self._column(self._old, c), self._column(self._seeds, c)) for c in self._id_columns
        ]
        if (own := id_column(self._titles)) is not None:
            keys.insert(
                0, ([fold(text) or None for text in labels], self._column(self._seeds, own))
            )
        for must_hold in (True, False)[: 1 + edits]:
            for old, new in keys:
                self.by_key(old, new, must_hold)

    def by_content(self, former: Codes) -> None:
        """`former` has the cells that a seed gave each test, and FREE for the rest."""
        stated = np.where(self._seeds.codes == UNUSABLE, FREE, self._seeds.codes)
        self.by_key([row.tobytes() for row in former], [row.tobytes() for row in stated])

    def by_holding(self, old: Sequence[Hashable], new: Sequence[Hashable]) -> None:
        """As `by_key`, but a test that has an ID of the user's is not taken for another."""
        free = [not any(notes[c] for c in self._id_columns) for notes in self._old.notes]
        self.by_key([key if ok else None for key, ok in zip(old, free, strict=True)], new)

    def by_repairs(self, repaired: Codes) -> None:
        """From here on, the seeds have these codes."""
        self._seeds = self._seeds._replace(codes=repaired)
        self.by_key([True] * len(self._old.notes), [True] * len(repaired))

    def by_likeness(self, former: Codes, candidates: Sequence[int]) -> None:
        """An edited seed differs from what it was in one cell, or agrees with it in most."""
        tests = [test for test in candidates if not self._taken >> test & 1]
        seeds = [seed for seed in range(len(self._seeds.notes)) if seed not in self.tests]
        if not tests or len(tests) * len(seeds) > _MOST_COMPARED:
            return
        alike, before = [], former[tests]
        for seed in seeds:
            codes, notes = self._seeds.codes[seed], self._seeds.notes[seed]
            differing = (before != codes).sum(axis=1).tolist()
            agreeing = ((before == codes) & (codes != FREE)).sum(axis=1).tolist()
            for test, differs, agrees in zip(tests, differing, agreeing, strict=True):
                both = list(zip(self._old.notes[test], notes, strict=True))
                if any(all(both[c]) and len(set(both[c])) > 1 for c in self._id_columns):
                    continue
                same = agrees + sum(bool(a) and a == b for a, b in both)
                if differs <= 1 or same > differs:
                    alike.append((differs - same, seed, test))
        for _, seed, test in sorted(alike):
            if seed not in self.tests and not self._taken >> test & 1:
                self._pair(seed, test)

    def by_key(
        self, old: Sequence[Hashable], new: Sequence[Hashable], must_hold: bool = True
    ) -> None:
        """Gives each seed the first test with the same key. None is no key."""
        with_key = defaultdict(list)
        for test, key in enumerate(old):
            with_key[key].append(test)
        members: dict[Hashable, int] = {}
        for seed, key in enumerate(new):
            if seed in self.tests or key is None or key not in with_key:
                continue
            found = members.get(key) or sum(1 << test for test in with_key[key])
            if with_key[key][1:]:
                members[key] = found
            if found := found & ~self._taken & (self._holding(seed) if must_hold else -1):
                self._pair(seed, (found & -found).bit_length() - 1)

    def _pair(self, seed: int, test: int) -> None:
        self.tests[seed] = test
        self._taken |= 1 << test

    def _holding(self, seed: int) -> int:
        usable = [(p, code) for p, code in enumerate(self._seeds.codes[seed].tolist()) if code >= 0]
        found = -1 if usable else 0
        for p, code in usable:
            member = self._seeds.members[seed].get(p)
            if (p, code, member) not in self._with_cell:
                holding = np.isin(self._old.codes[:, p], (code, FREE))
                for test in np.flatnonzero(holding).tolist() if member is not None else ():
                    holding[test] = self._old.members[test].get(p, member) == member
                bits = np.packbits(holding, bitorder="little")
                self._with_cell[p, code, member] = int.from_bytes(bits.tobytes(), "little")
            found &= self._with_cell[p, code, member]
        return found

    @staticmethod
    def _column(side: Side, column: int) -> list[str | None]:
        return [fold(notes[column]) or None for notes in side.notes]
