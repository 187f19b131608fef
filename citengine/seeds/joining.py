"""Joins today's seeds to old tests, most of which grew from those very seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from citengine.analysis.blanks import as_stated
from citengine.analysis.breaking import with_rules_read
from citengine.analysis.renames import REMOVED
from citengine.errors import Problem, Span
from citengine.formats.tables import match_tests
from citengine.model import FREE, NOT_APPLICABLE, Model
from citengine.model.tests import GivenTest, GivenTests
from citengine.seeds.pairing import UNUSABLE, Pairing, Side
from citengine.seeds.releasing import cells_to_release
from citengine.seeds.repair import cell_texts, codes_of, kept_codes, releases_of
from citengine.seeds.replacements import PromisedTest, Release, repaired
from citengine.seeds.stale import Statuses
from citengine.space import valid_space
from citengine.space.repairs import Repairer
from citengine.space.sweeps import Codes
from citengine.suites.ids import id_column

Cells = dict[str, str | None]
# What tells that a seed is an old test's, though their values differ.
Edits = Literal["nothing", "ids", "likeness"]


@dataclass(frozen=True)
class Entry:
    """A test on its way into a new suite: an old one, or a seed that none of those holds.

    `row` is its number in the user's table, and `label` its ID. `former` has the cells that a seed
    gave it before, if any did, and `seeded` those that a seed gives it now, from `seed_row`.
    `promised` has values for its repair, such as those that its seed's status shows. It is
    `altered` if the outcome in its extra cells, if any, was that of other values.
    """

    cells: Cells
    row: int
    old_index: int | None = None
    label: str = ""
    former: frozenset[int] | None = None
    seeded: frozenset[int] = frozenset()
    seed_row: int = 0
    in_model: bool = False
    edited: bool = False
    reason: str = ""
    promised: dict[int, int] = field(default_factory=dict)
    altered: bool = False


class Joined(NamedTuple):
    """`unseeded` has the positions of the entries that had a seed, and have none now."""

    entries: list[Entry]
    unseeded: list[int]
    notes: list[Problem]


def join_seeds(
    model: Model,
    entries: Sequence[Entry],
    seeds: GivenTests,
    edits: Edits = "nothing",
    as_repaired: bool = False,
) -> Joined:
    """The entries, then the seeds that none stands for: no seed is lost, and none is repeated.

    A seed's test takes its extra columns and, with `edits`, its values. With `as_repaired`, an
    invalid seed also joins a test that holds its repair.
    """
    formers = [at for at, entry in enumerate(entries) if entry.former is not None]
    if not seeds.tests:
        return Joined(list(entries), formers, [])
    join = _Join(model, entries, as_stated(seeds))
    merged = join.merge(join.pair(edits, formers, as_repaired), edits != "nothing")
    joined = list(entries)
    for test, entry in merged.values():
        joined[test] = entry
    joined += [join.alone(seed) for seed in range(len(seeds.tests)) if seed not in merged]
    paired = {test for test, _ in merged.values()}
    if join.are_the_suite(formers):
        formers = list(range(len(entries)))
    return Joined(joined, [at for at in formers if at not in paired], join.notes)


def with_promises(given: GivenTests, entries: Sequence[Entry]) -> GivenTests:
    """`given` has the entries' cells, matched to the model."""
    tests = (
        PromisedTest(**vars(replace(test, altered=entry.altered)), promised=entry.promised)
        if entry.promised or entry.altered
        else test
        for test, entry in zip(given.tests, entries, strict=True)
    )
    return replace(given, tests=tuple(tests))


class _Join:
    def __init__(self, model: Model, entries: Sequence[Entry], seeds: GivenTests) -> None:
        self._model, self._entries, self._seeds = model, entries, seeds
        self._space = valid_space(model)
        self._repairer = Repairer(self._space)
        self._old = with_rules_read(model, match_tests(model, [entry.cells for entry in entries]))
        self._releases = list(releases_of(model, seeds.tests, self._repairer))
        self._kept = kept_codes(model, seeds.tests, self._releases)
        self._repaired = repaired(model, self._kept, self._releases, self._repairer)
        # The seeds still have a removed parameter's column under its own name.
        self._gone = {t for t in seeds.extra_columns if t + REMOVED in self._old.extra_columns}
        self._titles = [title for title in seeds.extra_columns if title not in self._gone]
        self._statuses = Statuses.of(seeds)
        self.notes: list[Problem] = []

    def pair(
        self, edits: Edits, formers: Sequence[int], as_repaired: bool
    ) -> dict[int, tuple[int, bool]]:
        """For each seed that has one: its test, and whether that is its own or only holds it."""
        old, new = codes_of(self._model, self._old.tests), self._kept.copy()
        freed = cells_to_release(self._model, old, self._repairer)
        old_faults = [
            frozenset(
                [
                    *((p, test.text(self._model, p)) for p in freed.get(at, ())),
                    *test.unknown.items(),
                ]
            )
            for at, test in enumerate(self._old.tests)
        ]
        new_faults = [frozenset(cell[:2] for cell in cells) for cells in self._releases]
        former = np.full_like(old, FREE)
        for at, test in enumerate(self._old.tests):
            old[at, list(test.unknown)] = UNUSABLE
            cells = list(self._entries[at].former or ())
            former[at, cells] = old[at, cells]
        for at, releases in enumerate(self._releases):
            new[at, [cell.parameter for cell in releases]] = UNUSABLE

        pairing = Pairing(self._side(old, self._old), self._side(new, self._seeds), self._titles)
        pairing.by_notes()
        pairing.by_ids([entry.label for entry in self._entries], edits != "nothing")
        pairing.by_content(former)
        pairing.by_holding([e.former is not None or None for e in self._entries], [True] * len(new))
        if edits == "likeness":
            pairing.by_likeness(former, formers)
        own = set(pairing.tests)
        # Any test may hold a new seed, but the seed's conflict must not go unreported.
        # A test that is meant to be rejected stands only for a seed that is meant to be.
        old_rules, new_rules = ([t.breaks for t in each.tests] for each in (self._old, self._seeds))
        wanted = list(zip(new_faults, new_rules, strict=True))
        pairing.by_holding(list(zip(old_faults, old_rules, strict=True)), wanted)
        pairing.by_holding([(frozenset(), rule) for rule in old_rules], wanted)
        if as_repaired:
            has_repair = (self._kept != FREE).any(axis=1, keepdims=True)
            pairing.by_repairs(np.where(has_repair, self._repaired, FREE))
        return {seed: (test, seed in own) for seed, test in pairing.tests.items()}

    def merge(
        self, pairs: dict[int, tuple[int, bool]], edits: bool
    ) -> dict[int, tuple[int, Entry]]:
        """For each seed that its test can take in: that test's position, and what it becomes."""
        before = codes_of(self._model, [self._old.tests[test] for test, _ in pairs.values()])
        kept = self._kept[list(pairs)]
        after = np.where(kept == FREE, before, kept)
        freed_before, freed = (
            cells_to_release(self._model, c, self._repairer) for c in (before, after)
        )
        merged = {}
        for at, (seed, (test, is_own)) in enumerate(pairs.items()):
            broken = freed.get(at, [])
            if edits and is_own:
                yields = (kept[at, broken] != FREE).any() and not self._seeds.tests[seed].breaks
                merged[seed] = test, self._with_seed(test, seed, is_own, edits, bool(yields))
            # A seed's value for a new parameter must not cost another's test its validity.
            elif broken == freed_before.get(at, []):
                merged[seed] = test, self._with_seed(test, seed, is_own)
        return merged

    def _with_seed(
        self, test: int, seed: int, is_own: bool, edits: bool = False, yields: bool = False
    ) -> Entry:
        """If the test `yields`, it keeps only those of its other cells that go with the seed's."""
        entry, old, given = self._entries[test], self._old.tests[test], self._seeds.tests[seed]
        names, kept = self._model.names, self._kept[seed].tolist()
        seeded = frozenset(p for p, code in enumerate(kept) if code != FREE)
        # A seed that names a class leaves its test's member as it is.
        said = (p for p in seeded if p in given.members or kept[p] != old.codes[p])
        cells = cell_texts(self._model, old) | {names[p]: given.text(self._model, p) for p in said}
        edited = any(old.text(self._model, p) not in (None, cells[names[p]]) for p in seeded)
        for cell in self._releases[seed]:
            has = old.text(self._model, cell.parameter)
            if has is None or (edits and self._takes_nearest(kept, cell, old)):
                cells[names[cell.parameter]] = cell.text
            elif has != cell.text and (entry.former is None or cell.parameter in entry.former):
                self._warn(given, f"{cell.reason} Its test has '{has}' instead.")
        reason = "Its seed was edited." if edited else ""
        if yields:
            reason = reason or "It must hold its seed's values, and satisfy the constraints."
            for p in sorted(set(range(len(names))) - seeded):
                kept[p] = old.codes[p]
                if not self._space.allows(kept):
                    kept[p], cells[names[p]] = FREE, None
        return replace(
            entry,
            cells=cells | self._joined_extras(old, given, is_own),
            seeded=entry.seeded | seeded,
            seed_row=given.row,
            edited=edited,
            altered=entry.altered or edited or self._says_less(given, cells),
            reason=reason,
            promised=entry.promised | self._promised(seed),
        )

    def _says_less(self, seed: GivenTest, cells: Cells) -> bool:
        """Whether a seed has an outcome, but not all of the test's values."""
        return bool(self._statuses.outcomes(seed.extras)) and any(
            seed.text(self._model, p) != text
            # An empty cell says N/A as well as those words do.
            and not (parameter.when and (seed.codes[p], text) == (FREE, NOT_APPLICABLE))
            for p, parameter in enumerate(self._model.parameters)
            for text in [cells.get(parameter.name)]
        )

    def _joined_extras(self, old: GivenTest, given: GivenTest, is_own: bool) -> Cells:
        """A seed that only fits a test empties none of its cells, and replaces none in silence."""
        extras, new = _extras(self._old, old), _extras(self._seeds, given)
        for title in self._titles:
            was, now = extras.get(title), new[title]
            extras[title] = now if is_own else now or was
            if not is_own and was not in (None, extras[title]):
                self._warn(given, f"The seed '{now}' joins a test whose {title} was '{was}'.")
        return extras

    def _warn(self, seed: GivenTest, message: str) -> None:
        self.notes.append(Problem(message, self._seeds.source, Span.at(seed.row), "warning"))

    def _takes_nearest(self, kept: list[int], cell: Release, old: GivenTest) -> bool:
        """Whether the value that a mistyped cell means is new to the test, and valid there."""
        p, parameter = cell.parameter, self._model.parameters[cell.parameter]
        has = (old.text(self._model, p), old.codes[p] != FREE and parameter.labels[old.codes[p]])
        code = (
            None if cell.nearest is None or cell.nearest in has else parameter.code_of(cell.nearest)
        )
        return code is not None and self._space.allows([*kept[:p], code, *kept[p + 1 :]])

    def _promised(self, seed: int) -> dict[int, int]:
        return {p: int(self._repaired[seed, p]) for p, *_ in self._releases[seed]}

    def alone(self, seed: int) -> Entry:
        given = self._seeds.tests[seed]
        extras = _extras(self._seeds, given).items()
        cells = {title + REMOVED * (title in self._gone): text for title, text in extras}
        return Entry(
            cell_texts(self._model, given) | cells, given.row, promised=self._promised(seed)
        )

    def are_the_suite(self, formers: Sequence[int]) -> bool:
        """Whether the whole suite was made seeds since: they name most of its other tests."""
        if (column := id_column(self._seeds.extra_columns)) is None:
            return False
        named, known = {seed.extras[column] for seed in self._seeds.tests}, set(formers)
        others = [e.label for at, e in enumerate(self._entries) if e.label and at not in known]
        return 2 * len(named.intersection(others)) > len(others)

    def _side(self, codes: Codes, given: GivenTests) -> Side:
        extras = (_extras(given, test) for test in given.tests)
        notes = [tuple(cells.get(title) or "" for title in self._titles) for cells in extras]
        members = [
            {p: member for p, member in test.members.items() if codes[at, p] != UNUSABLE}
            for at, test in enumerate(given.tests)
        ]
        return Side(codes, notes, members)


def _extras(given: GivenTests, test: GivenTest) -> Cells:
    return {name: text or None for name, text in zip(given.extra_columns, test.extras, strict=True)}
