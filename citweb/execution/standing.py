"""Where each test of a round stands, from all that was said of it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from citweb.execution.plan import Plan
from citweb.models import Round, Verdict


@dataclass
class Standing:
    """`statuses` are all that count, oldest first. `said_by` has the ID of the outcome that gave
    each of `status`, `comment` and `defect`.

    A test that `has_changed` was executed, but with other values.
    """

    statuses: list[str] = field(default_factory=list)
    said_by: dict[str, int] = field(default_factory=dict)
    comment: str = ""
    defect: str = ""
    has_changed: bool = False

    @property
    def status(self) -> str:
        return self.statuses[-1] if self.statuses else ""

    @property
    def is_flaky(self) -> bool:
        return Verdict.PASSED in self.statuses and Verdict.FAILED in self.statuses


Standings = defaultdict[int, Standing]


class Tally(NamedTuple):
    passed: int
    failed: int
    blocked: int
    open: int


def standings_of(round_: Round, plan: Plan, only: int | None = None) -> Standings:
    """Of all the tests, or `only` of one."""
    standings: Standings = defaultdict(Standing)
    counting = round_.outcomes.filter(withdrawn=None)
    if only is not None:
        counting = counting.filter(test_id=only)
    rows = counting.values_list("id", "test_id", "digest", "status", "comment", "defect")
    for outcome_id, test_id, digest, status, comment, defect in rows:
        if test_id not in plan:
            continue
        standing = standings[test_id]
        if digest != plan[test_id].digest:
            standing.has_changed |= bool(status)
            continue
        if status:
            standing.statuses.append(status)
            standing.said_by["status"] = outcome_id
        if comment is not None:
            standing.comment, standing.said_by["comment"] = comment, outcome_id
        if defect is not None:
            standing.defect, standing.said_by["defect"] = defect, outcome_id
    return standings


def tally(plan: Plan, standings: Standings) -> Tally:
    counts = Counter(standing.status for standing in standings.values())
    judged = [counts[status] for status in Verdict.values]
    return Tally._make([*judged, len(plan) - sum(judged)])
