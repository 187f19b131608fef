"""What a run did to its seeds and old tests, arranged for reading."""

from itertools import groupby, islice
from typing import NamedTuple

from citengine.generation.suite import Repair
from citengine.model import Constraint
from citweb.runs.ids import id_label
from citweb.runs.results import Result

MOST_CHANGES = 200


class Change(NamedTuple):
    """One repaired or dropped test. `seed_row` is None for a test of an earlier suite."""

    test_id: str
    seed_row: int | None
    repairs: list[Repair]
    reasons: list[str]
    constraints: list[Constraint]


def changes_of(result: Result) -> list[Change]:
    """The first dropped tests, then the first repaired ones."""
    suite, evolution = result.suite, result.evolution
    carried, dropped_ids = (evolution.carried, evolution.dropped_ids) if evolution else (0, [])
    changes = [
        Change(id_label(dropped_ids[n]), None, [], [seed.reason], [])
        if n < len(dropped_ids)
        else Change("", seed.row, [], [seed.reason], [])
        for n, seed in enumerate(suite.dropped[:MOST_CHANGES])
    ]
    for index, cells in islice(groupby(suite.repairs, lambda cell: cell.index), MOST_CHANGES):
        repairs = list(cells)
        # A reason that only quotes constraints gives way to the quotes themselves.
        reasons = [repair.reason for repair in repairs if not repair.constraints]
        blamed = {quote.span: quote for repair in repairs for quote in repair.constraints}
        seed_row = None if index < carried else repairs[0].row
        quotes = [blamed[span] for span in sorted(blamed)]
        changes.append(Change(id_label(result.ids[index]), seed_row, repairs, reasons, quotes))
    return changes
