"""How a run reports progress and hears that it should stop."""

from dataclasses import dataclass
from typing import Literal, Protocol

from citengine.analysis.report import LowerBound

Phase = Literal["preparing", "building", "shrinking", "verifying"]


@dataclass(frozen=True)
class Progress:
    """`done` is the finished share of this phase, from 0 to 1.

    While shrinking, `tests` is the size of the best complete suite so far.
    """

    phase: Phase
    done: float
    tests: int
    lower_bound: LowerBound | None


class Stop(Protocol):
    """An event from `threading` or `multiprocessing`, or anything like one."""

    def is_set(self) -> bool: ...
