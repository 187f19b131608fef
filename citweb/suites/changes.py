"""What a run did to its seeds and old tests, arranged for reading."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from citengine.model import Quote
from citengine.suites import DroppedSeed, Repair, Seed, id_label
from citengine.suites.stored import StoredSuite

MOST_CHANGES = 200


class Change(NamedTuple):
    """One repaired or dropped test. `place` is empty for a test of an earlier suite."""

    test_id: str
    place: str
    repairs: Sequence[Repair]
    reasons: list[str]
    constraints: list[Quote]


def changes_of(suite: StoredSuite) -> list[Change]:
    """The first dropped tests, then the first repaired ones."""
    evolution = suite.evolution
    carried, dropped_ids = (evolution.carried, evolution.dropped_ids) if evolution else (0, ())
    changes = [
        Change(id_label(dropped_ids[n]), "", [], [seed.reason], [])
        if n < len(dropped_ids)
        else Change("", _place(seed), [], [seed.reason], [])
        for n, seed in enumerate(suite.dropped[:MOST_CHANGES])
    ]
    for index, cells in islice(groupby(suite.repairs, lambda cell: cell.index), MOST_CHANGES):
        repairs = list(cells)
        # A reason that only quotes constraints gives way to the quotes themselves.
        reasons = [repair.reason for repair in repairs if not repair.constraints]
        blamed = {quote.span: quote for repair in repairs for quote in repair.constraints}
        place = "" if index < carried else _place(suite.seeds[index])
        quotes = [blamed[span] for span in sorted(blamed)]
        changes.append(Change(id_label(suite.ids[index]), place, repairs, reasons, quotes))
    return changes


def _place(seed: Seed | DroppedSeed) -> str:
    return f"Line {seed.row}" if seed.in_model else f"Seed row {seed.row}"
