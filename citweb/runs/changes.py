"""What a run did to its seeds and old tests, arranged for reading."""

from itertools import groupby, islice
from typing import NamedTuple

from citengine.generation.suite import DroppedSeed, Repair, Seed
from citengine.model import Constraint
from citweb.runs.ids import id_label
from citweb.runs.results import Result

MOST_CHANGES = 200


class Change(NamedTuple):
    """One repaired or dropped test. `place` is empty for a test of an earlier suite."""

    test_id: str
    place: str
    repairs: list[Repair]
    reasons: list[str]
    constraints: list[Constraint]


def changes_of(result: Result) -> list[Change]:
    """The first dropped tests, then the first repaired ones."""
    suite, evolution = result.suite, result.evolution
    carried, dropped_ids = (evolution.carried, evolution.dropped_ids) if evolution else (0, [])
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
        changes.append(Change(id_label(result.ids[index]), place, repairs, reasons, quotes))
    return changes


def _place(seed: Seed | DroppedSeed) -> str:
    return f"Line {seed.row}" if seed.in_model else f"Seed row {seed.row}"
