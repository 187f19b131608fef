"""What a diagnosis says."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from citengine.errors import Problem
from citengine.model import Value


@dataclass(frozen=True)
class Finding:
    """A cause or a suspect. `failed` has the positions of the outcomes that hold it.

    No test can tell the `inseparable` combinations from it.
    """

    combination: dict[str, Value]
    text: str
    confirmed: bool
    failed: tuple[int, ...]
    evidence: str
    inseparable: tuple[dict[str, Value], ...] = ()


@dataclass(frozen=True)
class FollowUp:
    """A test to execute next, as values and as text, and what the model's rules expect of it."""

    test: dict[str, Value | None]
    texts: dict[str, str]
    purpose: Literal["narrow", "confirm", "cover"]
    reason: str
    expected: dict[str, str]


@dataclass(frozen=True)
class Remark:
    """About outcomes that lead to no cause. `tests` are their positions."""

    kind: Literal["flaky", "unexplained", "broken-rule", "set-aside", "unavailable"]
    tests: tuple[int, ...]
    message: str


@dataclass(frozen=True)
class Diagnosis:
    """`awaited` has the positions of the planned tests that stand in for follow-ups."""

    summary: str
    findings: list[Finding]
    follow_ups: list[FollowUp]
    remarks: list[Remark]
    awaited: tuple[int, ...] = ()
    notes: tuple[Problem, ...] = ()

    @property
    def causes(self) -> list[dict[str, Value]]:
        """The confirmed combinations."""
        return [finding.combination for finding in self.findings if finding.confirmed]

    @property
    def suspects(self) -> list[dict[str, Value]]:
        """The others, the likeliest first."""
        return [finding.combination for finding in self.findings if not finding.confirmed]

    @property
    def next_tests(self) -> list[dict[str, Value | None]]:
        """Whole valid tests to execute next. There are none when nothing is left to learn."""
        return [follow_up.test for follow_up in self.follow_ups]

    def to_dict(self) -> dict[str, Any]:
        lists = {"causes": self.causes, "suspects": self.suspects, "next_tests": self.next_tests}
        return lists | asdict(self) | {"notes": [str(note) for note in self.notes]}
