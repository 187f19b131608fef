"""Old tests carried over to a changed model, and what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from citengine.analysis.renames import Renames
from citengine.errors import Problem
from citengine.formats.tables.spelling import fold
from citengine.model import FREE, Model
from citengine.model.tests import GivenTests
from citengine.suites.suite import Suite

REMOVED = " (removed)"

Cells = dict[str, str | None]


@dataclass(frozen=True)
class Update:
    """A suite for the changed model, which starts with the old tests in their order.

    `old_indexes` gives each test's position among the old tests, from 0, or None if it is new.
    `kept`, `repaired` and `added` hold positions in `suite`, and `dropped` among the old tests.
    A kept test has all its old values, under their new names, and one for each new parameter.
    `suite.repairs` and `suite.dropped` give the reasons.
    """

    suite: Suite
    renames: Renames
    old_indexes: tuple[int | None, ...] = field(repr=False)
    kept: tuple[int, ...]
    repaired: tuple[int, ...]
    added: tuple[int, ...]
    dropped: tuple[int, ...]


def carried_over(old: Model, new: Model, given: GivenTests, renames: Renames) -> list[Cells]:
    """The old tests as seeds. A removed parameter's cells move to an extra column."""
    renamed = {fold(name) for name in renames.parameters.values()}
    taken = {*new.names, *given.extra_columns}

    def unused(title: str) -> str:
        while title in taken:
            title += "_"
        taken.add(title)
        return title

    extras = [unused(f"{t} (old)") if fold(t) in renamed else t for t in given.extra_columns]
    removed = set(renames.removed)
    titles = [
        unused(name + REMOVED) if name in removed else renames.parameters.get(name, name)
        for name in old.names
    ]
    labels = [
        [renames.values.get(title, {}).get(text, text) for text in parameter.labels]
        for title, parameter in zip(titles, old.parameters, strict=True)
    ]
    # With these, tests that share no parameter with the new model are dropped, and not refused.
    blank: Cells = dict.fromkeys(renames.added[:1])
    if any(fold(title) == fold(name) for title in extras for name in blank):
        blank = {}
    return [
        blank
        | {title: text or None for title, text in zip(extras, test.extras, strict=True)}
        | {
            titles[p]: test.unknown.get(p) if code == FREE else labels[p][code]
            for p, code in enumerate(test.codes)
        }
        for test in given.tests
    ]


def account_for(
    suite: Suite, given: GivenTests, renames: Renames, seed_rows: Sequence[int] = ()
) -> Update:
    """`suite` was generated from the `carried_over` tests, which number their rows from 1.

    Seeds may have followed them: `seed_rows` has their rows in the user's table.
    """
    old = len(given.tests)
    carried = [seed.row - 1 for seed in suite.seeds if seed.row <= old]
    dropped = tuple(seed.row - 1 for seed in suite.dropped if seed.row <= old)
    rows = [*(test.row for test in given.tests), *seed_rows]
    suite = replace(
        suite,
        seeds=tuple(
            replace(seed, row=rows[seed.row - 1], carried=seed.row <= old) for seed in suite.seeds
        ),
        repairs=tuple(replace(cell, row=rows[cell.row - 1]) for cell in suite.repairs),
        dropped=tuple(
            replace(seed, row=rows[seed.row - 1], carried=seed.row <= old) for seed in suite.dropped
        ),
        notes=(*filter(_still_useful, suite.notes), *given.notes, *_notes(renames)),
    )
    return Update(
        suite,
        renames,
        old_indexes=(*carried, *[None] * (len(suite) - len(carried))),
        kept=tuple(index for index in range(len(carried)) if not suite.seeds[index].released),
        repaired=tuple(index for index in range(len(carried)) if suite.seeds[index].released),
        added=tuple(range(len(carried), len(suite))),
        dropped=dropped,
    )


def _still_useful(note: Problem) -> bool:
    """A removed parameter's column is no mistyped header."""
    return REMOVED not in note.message or "is no parameter" not in note.message


def _notes(renames: Renames) -> list[Problem]:
    messages = [f"The parameter '{a}' is now '{b}'." for a, b in renames.parameters.items()]
    messages += [
        f"The value '{a}' of '{name}' is now '{b}'."
        for name, values in renames.values.items()
        for a, b in values.items()
    ]
    messages += [
        f"The parameter '{name}' is gone. The old tests keep its values in an extra column."
        for name in renames.removed
    ]
    return [Problem(message, severity="note") for message in messages]
