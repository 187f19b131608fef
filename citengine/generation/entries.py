"""A suite as a list of tests, each with all that belongs to it, to add, take out or reorder."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from citengine.analysis.breaking import BREAKS, breaks_column
from citengine.analysis.goal import Goal
from citengine.analysis.verification import verify_codes
from citengine.model import Value
from citengine.suites.suite import Change, Repair, Seed, Suite


@dataclass(frozen=True)
class Entry:
    """`rule` names the constraint that the test breaks on purpose."""

    row: tuple[int, ...]
    members: dict[int, Value] = field(default_factory=dict)
    extras: Mapping[str, str] = field(default_factory=dict)
    rule: str | None = None
    seed: Seed | None = None
    free: frozenset[int] = frozenset()
    test_id: int | None = None
    repairs: Sequence[Repair] = ()
    changes: Sequence[Change] = ()


def entries_of(suite: Suite) -> list[Entry]:
    repairs, changes = defaultdict(list), defaultdict(list)
    for repair in suite.repairs:
        repairs[repair.index].append(repair)
    for change in suite.changes:
        changes[change.index].append(change)
    return [
        Entry(
            row,
            suite.members[index] if suite.members else {},
            suite.extras(index),
            suite.broken_rule(index),
            suite.seeds[index] if index < len(suite.seeds) else None,
            suite.free[index] if suite.free else frozenset(),
            suite.ids[index] if suite.ids else None,
            repairs[index],
            changes[index],
        )
        for index, row in enumerate(suite.rows)
    ]


def with_entries(suite: Suite, goal: Goal, entries: Sequence[Entry], jobs: int) -> Suite:
    """The suite with these tests instead, verified again. The seeds must come first."""
    rows, numbered = tuple(entry.row for entry in entries), list(enumerate(entries))
    breaking = {index: entry.rule for index, entry in numbered if entry.rule}
    report = verify_codes(goal, np.array(rows, np.int16), jobs, lambda: None, breaking)
    if not report.valid or report.covered != suite.report.covered:
        raise RuntimeError(f"The arranged suite failed verification, which is a bug: {report}")
    seeds, titles = tuple(entry.seed for entry in entries if entry.seed), suite.extra_columns
    if breaking and breaks_column(titles) is None:
        titles += (BREAKS,)
    column = breaks_column(titles)
    cells = [
        tuple((e.rule if at == column else e.extras.get(t)) or "" for at, t in enumerate(titles))
        for e in entries
    ]
    filled = max((index + 1 for index, row in enumerate(cells) if any(row)), default=0)
    return replace(
        suite,
        rows=rows,
        report=report,
        members=tuple(entry.members for entry in entries) if suite.members else (),
        seeds=seeds,
        extra_columns=titles,
        extra_cells=tuple(cells[: max(filled, len(seeds))]),
        free=tuple(entry.free for entry in entries) if suite.free else (),
        ids=tuple(entry.test_id for entry in entries) if suite.ids else (),
        repairs=tuple(replace(r, index=index) for index, e in numbered for r in e.repairs),
        changes=(
            *(replace(c, index=index) for index, e in numbered for c in e.changes),
            *(change for change in suite.changes if change.index is None),
        ),
    )
