"""Old tests carried over to a changed model, and what became of each."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from citengine.analysis.renames import REMOVED, Renames
from citengine.errors import OptionError, Problem
from citengine.formats.tables.spelling import fold
from citengine.model import Model
from citengine.model.tests import GivenTest, GivenTests
from citengine.seeds.joining import Cells, Edits, Entry, Joined, join_seeds
from citengine.seeds.repair import cell_texts
from citengine.suites.changes import (
    cell_differences,
    model_notes,
    repair_reasons,
    replaced_results,
    result_differences,
)
from citengine.suites.ids import id_label
from citengine.suites.suite import Change, DroppedSeed, Seed, Suite, result_cells

_UNSEEDED = "Its seed was deleted."
_A_CLASS = "It named a class, and a test shows one of its members."
_REPLACED = "One parameter went and another came, which is not taken as a rename."


@dataclass(frozen=True)
class Update:
    """A suite for the changed model, which starts with the old tests in their order.

    `old_indexes` gives each test's position among the old tests, from 0, or None if it is new.
    `kept`, `repaired` and `added` hold positions in `suite`, and `dropped` among the old tests.
    A kept test has all its old values, under their new names, and one for each new parameter.
    Any other is repaired. `suite.changes` tells how and why, and whose expected result changes.
    """

    suite: Suite
    renames: Renames
    old_indexes: tuple[int | None, ...] = field(repr=False)
    kept: tuple[int, ...]
    repaired: tuple[int, ...]
    added: tuple[int, ...]
    dropped: tuple[int, ...]


class OldTests:
    """A model's tests, on their way to a new model. `suite` is their source, if they have one.

    Where the old model's rules are not known, `results` has the columns that their table had.
    """

    def __init__(
        self,
        old: Model,
        new: Model,
        given: GivenTests,
        suite: Suite | None,
        renames: Renames,
        results: Mapping[str, Sequence[str | None]] | None = None,
    ) -> None:
        self._results, self._is_table = results, suite is None
        self._old, self._new, self._given, self.renames = old, new, given, renames
        self._returning = renames.returning(given.extra_columns)
        self._seeds = suite.seeds if suite else ()
        self._ids = suite.ids if suite else ()
        position = {name: p for p, name in enumerate(new.names)}
        names = suite.names if suite else ()
        self._positions = [position.get(renames.parameters.get(name, name)) for name in names]

    def entries(self, without: Collection[int] = ()) -> list[Entry]:
        cells = _under_new_names(self._old, self._new, self._given, self.renames)
        # A value that is gone is best repaired to the one that seems to have taken its place.
        successors = [
            (name, was, p := self._new.names.index(name), self._new.parameters[p].code_of(now))
            for was, now, name in self.renames.guesses
            if name
        ]
        return [
            Entry(
                cells[at],
                test.row,
                at,
                id_label(self._id(at)),
                self._former(at),
                promised={
                    p: code
                    for name, was, p, code in successors
                    if cells[at][name] == was and code is not None
                },
            )
            for at, test in enumerate(self._given.tests)
            if at not in without
        ]

    def joined(
        self,
        own: GivenTests,
        seeds: GivenTests,
        all_seeds: bool,
        remove: Collection[int],
        repairing: bool = True,
    ) -> Joined:
        """With the model's `own` seeds, and then the user's."""
        if any(at not in range(len(self._given.tests)) for at in remove):
            raise OptionError("The tests to remove are given by their positions, from 0.")
        entries = self.entries(remove)
        # Nothing says which test grew from a model's seed, so it is known by its values alone.
        unmarked = [replace(entry, former=None) for entry in entries]
        with_own = join_seeds(self._new, unmarked, own, as_repaired=repairing).entries
        entries = [
            *(
                replace(b, former=a.former, seed_row=0)
                for a, b in zip(entries, with_own, strict=False)
            ),
            *(replace(entry, in_model=True) for entry in with_own[len(entries) :]),
        ]
        # Nor does a table say which test grew from a seed, whose repair must not be added again.
        edits: Edits = "likeness" if all_seeds else "ids"
        joined = join_seeds(self._new, entries, seeds, edits, repairing and self._is_table)
        for at in joined.unseeded:
            entry = joined.entries[at]
            if all_seeds:
                joined.entries[at] = replace(entry, reason=_UNSEEDED)
            elif entry.former is not None and entry.old_index is not None:
                seed = self._seeds[entry.old_index]
                row = seed.seed_row or seed.row
                joined.entries[at] = replace(entry, seeded=entry.former, seed_row=row)
        return joined

    def account_for(self, made: Suite, joined: Joined, remove: Collection[int]) -> Update:
        """`made` was generated from the joined entries, which numbered their rows from 1."""
        entries = [joined.entries[seed.row - 1] for seed in made.seeds]
        old_indexes = (*(e.old_index for e in entries), *[None] * (len(made) - len(entries)))
        gone = {at: self._removed(at) for at in remove}
        left_out = []
        for seed in made.dropped:
            entry = joined.entries[seed.row - 1]
            if entry.old_index is None:
                left_out.append(replace(seed, row=entry.row, in_model=entry.in_model))
            else:
                gone[entry.old_index] = replace(seed, row=entry.row, carried=True)
        gone = dict(sorted(gone.items()))
        suite = replace(
            made,
            model=self._new,
            seeds=tuple(map(_as_seed, made.seeds, entries)),
            repairs=tuple(replace(cell, row=entries[cell.index].row) for cell in made.repairs),
            dropped=(*gone.values(), *left_out),
            ids=tuple(map(self._id, old_indexes)) if self._ids else (),
            updated=True,
            notes=(
                *filter(_still_useful, made.notes),
                *self._given.notes,
                *joined.notes,
                *model_notes(self.renames, self._given.extra_columns),
                *self._result_notes(),
            ),
        )
        changes = list(self._changes(suite, entries))
        changed = {change.index for change in changes if change.cells}
        for at, seed in gone.items():
            changes.append(Change("removed", None, seed.row, self._id(at), reason=seed.reason))
        carried = [index for index, old in enumerate(old_indexes) if old is not None]
        return Update(
            replace(suite, changes=tuple(changes)),
            self.renames,
            old_indexes,
            kept=tuple(index for index in carried if index not in changed),
            repaired=tuple(index for index in carried if index in changed),
            added=tuple(range(len(carried), len(suite))),
            dropped=tuple(gone),
        )

    def _result_notes(self) -> Iterator[Problem]:
        old, new = ([result.name for result in model.results] for model in (self._old, self._new))
        for gone, fresh in replaced_results(old, new).items():
            yield Problem(f"The result '{fresh}' takes the place of '{gone}'.", severity="note")

    def _changes(self, suite: Suite, entries: list[Entry]) -> Iterator[Change]:
        old = self._given.tests
        breaking = {at for at, test in enumerate(old) if test.breaks}
        after, reasons = suite.result_cells(), repair_reasons(suite)
        if (before := self._results) is None:
            before = result_cells(self._old, [test.codes for test in old], breaking)
        else:
            after = {name: after[name] for name in before}
        for index, entry in enumerate(entries):
            if (at := entry.old_index) is None:
                break
            texts = self._returned(at) | self._texts(at)
            cells = cell_differences(texts, suite.texts(index), self.renames)
            results = result_differences(before, after, at, index)
            replaced = _REPLACED if any(cell.new is None for cell in cells) else ""
            reason = " ".join(filter(None, (entry.reason, reasons.get(index), replaced)))
            reason = reason or _A_CLASS * bool(cells)
            if cells or results or reason:
                change = Change("kept", index, entry.row, self._id(at), cells, results, reason)
                yield (
                    replace(change, kind="edited" if entry.edited else "repaired")
                    if cells
                    else change
                )

    def _removed(self, at: int) -> DroppedSeed:
        test = self._given.tests[at]
        extras = dict(zip(self._given.extra_columns, test.extras, strict=True))
        cells = {name: text for name, text in (self._texts(at) | extras).items() if text}
        return DroppedSeed(test.row, "You chose to remove it.", cells, carried=True)

    def _texts(self, at: int) -> Cells:
        return cell_texts(self._old, self._given.tests[at])

    def _returned(self, at: int) -> Cells:
        """What a test last had for the parameters that are back."""
        extras = zip(self._given.extra_columns, self._given.tests[at].extras, strict=True)
        return {self._returning[t]: text or None for t, text in extras if t in self._returning}

    def _id(self, at: int | None) -> int | None:
        return self._ids[at] if self._ids and at is not None else None

    def _former(self, at: int) -> frozenset[int] | None:
        """The cells that a row of the seed table gave an old test, by their new positions."""
        if at >= len(self._seeds):
            return None
        seed = self._seeds[at]
        if seed.in_model or (seed.carried and not seed.seed_row):
            return None
        return frozenset(new for p in seed.own if (new := self._positions[p]) is not None)


def _as_seed(seed: Seed, entry: Entry) -> Seed:
    if entry.old_index is None:
        return replace(seed, row=entry.row, in_model=entry.in_model)
    seeded = entry.seeded & seed.kept
    return replace(seed, row=entry.row, carried=True, seeded=seeded, seed_row=entry.seed_row)


def _under_new_names(old: Model, new: Model, given: GivenTests, renames: Renames) -> list[Cells]:
    """A removed parameter's cells move to an extra column, and out of it when it is back."""
    renamed = {fold(name) for name in renames.parameters.values()}
    taken = {*new.names, *given.extra_columns}

    def unused(title: str) -> str:
        while title in taken:
            title += "_"
        taken.add(title)
        return title

    returning = renames.returning(given.extra_columns)
    extras = [
        unused(f"{title} (old)") if fold(title) in renamed else returning.get(title, title)
        for title in given.extra_columns
    ]
    removed = set(renames.removed)
    titles = [
        unused(name + REMOVED) if name in removed else renames.parameters.get(name, name)
        for name in old.names
    ]

    def cell(test: GivenTest, p: int) -> str | None:
        text = test.text(old, p)
        if text is None or p in test.unknown:
            return text
        return renames.values.get(titles[p], {}).get(text, text)

    # With these, tests that share no parameter with the new model are dropped, and not refused.
    blank: Cells = dict.fromkeys(renames.added[:1])
    if any(fold(title) == fold(name) for title in extras for name in blank):
        blank = {}
    return [
        blank
        | {title: text or None for title, text in zip(extras, test.extras, strict=True)}
        | {title: cell(test, p) for p, title in enumerate(titles)}
        for test in given.tests
    ]


def _still_useful(note: Problem) -> bool:
    """A removed parameter's column is no mistyped header."""
    return REMOVED not in note.message or "is no parameter" not in note.message
