"""What a run did to its seeds and to earlier tests, arranged for reading."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from citengine import Problem
from citengine.exports import EXPORTS, FORMATS
from citengine.model import Quote, label
from citengine.suites import (
    Change,
    Difference,
    DroppedSeed,
    Repair,
    Seed,
    Tally,
    crowding,
    every_change,
    id_label,
    tally,
)
from citengine.suites.stored import StoredSuite
from citengine.wording import counted
from citweb import limits
from citweb.models import SHRINK_SECONDS, Run, RunKind
from citweb.suites import services
from citweb.suites.columns import UNSETTLED
from citweb.suites.results import result_counts, unsettled_tests

MOST_LISTED = 200
# A note that starts so must be noticed even while the notes are folded away.
STARTED_AFRESH = "Generate started afresh"


class Line(NamedTuple):
    """One test. `place` names a seed's row, and `values` are those of a test that is added."""

    kind: str
    test_id: str
    place: str = ""
    cells: tuple[Difference, ...] = ()
    results: tuple[Difference, ...] = ()
    reason: str = ""
    constraints: tuple[Quote, ...] = ()
    values: str = ""


class Account(NamedTuple):
    """Each list has only its first items, and `is_cut` says that there are more.

    `tally` is an update's, and so are the `added` tests and the IDs of those that are just `kept`.
    """

    tally: Tally | None
    summary: list[str]
    notes: tuple[Problem, ...]
    lines: list[Line]
    added: list[Line]
    kept: list[str]
    is_cut: bool


def head_context(run: Run, suite: StoredSuite) -> dict[str, Any]:
    """For the top of the Suite tab."""
    shrunk = run.parent if run.kind == RunKind.SHRINK else None
    return {
        "account": account_of(suite),
        "tally": services.tally(suite),
        "results": result_counts(suite),
        "unsettled": unsettled_tests(suite),
        "unsettled_text": UNSETTLED,
        "crowding": crowding(suite),
        "shrunk": shrunk,
        "saved": (shrunk.tests or 0) - len(suite) if shrunk else 0,
        "formats": {key: each.title for key, each in FORMATS.items()},
        "for_tools": [EXPORTS[name] for name in ("gherkin", "testrail", "xray", "azure", "github")],
        "can_raise": run.strength < min(limits.STRENGTH, len(suite.parameters)),
        "shrink_seconds": SHRINK_SECONDS,
    }


def account_of(suite: StoredSuite) -> Account:
    repairs: dict[int, list[Repair]] = defaultdict(list)
    for repair in suite.repairs:
        repairs[repair.index].append(repair)
    changed, added, kept = [], [], []
    for change in every_change(suite):
        if change.kind == "added":
            added.append(change)
        elif change.kind == "kept" and not (change.results or change.reason):
            kept.append(id_label(change.test_id))
        else:
            changed.append(change)
    changed.sort(key=lambda change: change.kind == "kept")
    told = {change.index for change in changed if change.cells}
    repaired = {index: cells for index, cells in repairs.items() if index not in told}
    left_out = [seed for seed in suite.dropped if not seed.carried]

    def lines() -> Iterator[Line]:
        for seed in left_out:
            yield Line("left out", "", _place(seed), reason=seed.reason)
        for index, cells in repaired.items():
            yield _repaired_seed(suite, index, cells)
        for change in changed:
            yield _changed_test(change, [] if change.index is None else repairs[change.index])

    # Those of planning have a place of their own.
    notes = tuple(note for note in suite.notes if note not in suite.planning.notes)
    counts = {
        ("earlier test", "changed"): 0 if suite.updated else len(changed),
        ("seed", "repaired"): len(repaired),
        ("seed", "left out"): len(left_out),
        ("note", ""): len(notes),
    }
    summary = [f"{counted(n, noun)} {verb}".strip() for (noun, verb), n in counts.items() if n]
    if notes and notes[0].message.startswith(STARTED_AFRESH):
        summary.insert(0, f"{STARTED_AFRESH}: some earlier tests are gone")
    listed = len(left_out) + len(repaired) + len(changed)
    return Account(
        tally(suite) if suite.updated else None,
        summary,
        notes[:MOST_LISTED],
        list(islice(lines(), MOST_LISTED)),
        [_added_test(suite, change) for change in added[:MOST_LISTED]],
        kept[:MOST_LISTED],
        max(listed, len(added), len(kept)) > MOST_LISTED,
    )


def _changed_test(change: Change, repairs: list[Repair]) -> Line:
    # A reason that only quotes constraints gives way to the quotes themselves.
    reason = change.reason
    for repair in repairs:
        reason = reason.replace(repair.reason, "") if repair.constraints else reason
    blamed = {quote.span: quote for repair in repairs for quote in repair.constraints}
    quotes = tuple(Quote(blamed[span].text, span, blamed[span].name) for span in sorted(blamed))
    test_id = id_label(change.test_id)
    return Line(change.kind, test_id, "", change.cells, change.results, reason.strip(), quotes)


def _repaired_seed(suite: StoredSuite, index: int, repairs: list[Repair]) -> Line:
    cells = tuple(Difference(each.parameter, each.old, label(each.new)) for each in repairs)
    reason = " ".join(dict.fromkeys(repair.reason for repair in repairs))
    change = Change("repaired", index, None, suite.ids[index], cells, (), reason)
    seed = suite.seeds[index]
    is_row = not seed.carried or seed.seed_row
    return _changed_test(change, repairs)._replace(place=_place(seed) if is_row else "")


def _added_test(suite: StoredSuite, change: Change) -> Line:
    index = change.index or 0
    cells = zip(suite.parameters, suite.rows[index], suite.texts(index).values(), strict=True)
    values = ", ".join("~" * (code in p.negatives) + text for p, code, text in cells)
    place = _place(suite.seeds[index]) if index < len(suite.seeds) else ""
    return Line("added", id_label(change.test_id), place, values=values)


def _place(seed: Seed | DroppedSeed) -> str:
    row = seed.seed_row if isinstance(seed, Seed) and seed.carried else seed.row
    return f"Line {row}" if seed.in_model else f"Seed row {row}"
