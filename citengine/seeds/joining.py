"""Joins hand-written seeds to old tests, most of which grew from those very seeds."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from citengine.formats.tables import match_tests
from citengine.model import FREE, Model
from citengine.model.tests import GivenTest, GivenTests
from citengine.seeds.repair import codes_of
from citengine.seeds.updating import REMOVED, Cells
from citengine.space import valid_space
from citengine.space.repairs import Repairer

_RELEASED = -2


class Joined(NamedTuple):
    """The old tests, then the seeds that none of them holds. `seed_rows` numbers the latter."""

    tests: list[Cells]
    seed_rows: list[int]


def join_seeds(model: Model, old_tests: list[Cells], seeds: GivenTests) -> Joined:
    """No seed is lost, and none that is already among the old tests is repeated.

    A test holds a seed if it has all of the seed's usable cells, or is still free there. It then
    takes the seed's extra columns, which the user may have edited.
    """
    if not seeds.tests:
        return Joined(old_tests, [])
    old, repairer = match_tests(model, old_tests), Repairer(valid_space(model))
    # The seeds still have a removed parameter's column under its own name.
    gone = {title for title in seeds.extra_columns if title + REMOVED in old.extra_columns}
    notes = [title for title in seeds.extra_columns if title not in gone]
    holders = _holders(_Rows(model, old, repairer), _Rows(model, seeds, repairer), notes)

    # A seed's value for a new parameter must not cost an old test its validity.
    pairs = [(old.tests[test].codes, seeds.tests[seed].codes) for seed, test in holders.items()]
    before, given = np.array(pairs, np.int16).reshape(-1, 2, len(model.names)).swapaxes(0, 1)
    filled = np.where(before == FREE, given, before)
    freed_before, freed = (repairer.releases(codes, lambda: None) for codes in (before, filled))

    tests, held = list(old_tests), set()
    for position, (seed, test) in enumerate(holders.items()):
        if set(freed.get(position, ())) == set(freed_before.get(position, ())):
            held.add(seed)
            stated = _stated(model, seeds.tests[seed]) | _stated(model, old.tests[test])
            edited = _extras(seeds, seeds.tests[seed])
            tests[test] = stated | _extras(old, old.tests[test]) | {t: edited[t] for t in notes}
    rest = [seed for index, seed in enumerate(seeds.tests) if index not in held]
    for given_seed in rest:
        extras = _extras(seeds, given_seed).items()
        cells = {title + REMOVED if title in gone else title: text for title, text in extras}
        tests.append(_stated(model, given_seed) | cells)
    return Joined(tests, [seed.row for seed in rest])


class _Rows:
    """Tests as generation will see them: `codes` has _RELEASED for the cells that must go."""

    def __init__(self, model: Model, given: GivenTests, repairer: Repairer) -> None:
        self.given = given
        self.codes = codes_of(model, given.tests)
        freed = repairer.releases(self.codes, lambda: None)
        self.releases: list[frozenset[Hashable]] = []
        for index, test in enumerate(given.tests):
            cells = {p: test.codes[p] for p in freed.get(index, ())} | test.unknown
            self.codes[index, list(cells)] = _RELEASED
            self.releases.append(frozenset(cells.items()))

    def notes(self, titles: list[str]) -> list[Hashable]:
        """Each test's cells in these extra columns."""
        extras = (_extras(self.given, test) for test in self.given.tests)
        return [tuple(cells.get(title) for title in titles) for cells in extras]


def _holders(old: _Rows, new: _Rows, notes: list[str]) -> dict[int, int]:
    """For each seed that has one, the position of its own old test. Sets of tests are bits."""
    with_cell: dict[tuple[int, int], int] = {}

    def holding(seed: int) -> int:
        usable = [(p, code) for p, code in enumerate(new.codes[seed].tolist()) if code >= 0]
        found = -1 if usable else 0
        for p, code in usable:
            if (p, code) not in with_cell:
                bits = np.packbits(np.isin(old.codes[:, p], (code, FREE)), bitorder="little")
                with_cell[p, code] = int.from_bytes(bits.tobytes(), "little")
            found &= with_cell[p, code]
        return found

    holders: dict[int, int] = {}
    taken = 0

    def pair_up(old_keys: Iterable[Hashable], new_keys: Iterable[Hashable]) -> None:
        nonlocal taken
        with_key = defaultdict(list)
        for test, key in enumerate(old_keys):
            with_key[key].append(test)
        members: dict[Hashable, int] = {}
        for seed, key in enumerate(new_keys):
            if seed in holders or key not in with_key:
                continue
            if key not in members:
                members[key] = sum(1 << test for test in with_key[key])
            if found := holding(seed) & members[key] & ~taken:
                first = found & -found
                taken |= first
                holders[seed] = first.bit_length() - 1

    # First by the same notes. Then by cells alone, but a seed's conflict must not go unreported.
    pair_up(old.notes(notes), new.notes(notes))
    pair_up(old.releases, new.releases)
    pair_up([frozenset()] * len(old.releases), new.releases)
    return holders


def _stated(model: Model, test: GivenTest) -> Cells:
    return {
        parameter.name: test.unknown[p] if code == FREE else parameter.labels[code]
        for p, (parameter, code) in enumerate(zip(model.parameters, test.codes, strict=True))
        if code != FREE or p in test.unknown
    }


def _extras(given: GivenTests, test: GivenTest) -> Cells:
    return {name: text or None for name, text in zip(given.extra_columns, test.extras, strict=True)}
