"""How a run reports progress and hears that it should stop."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from citengine.analysis.report import LowerBound
from citengine.errors import CancelledError

Phase = Literal["preparing", "building", "shrinking", "verifying"]

_INTERVAL = 0.1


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


class Monitor:
    """A run's link to its caller. Only the calling thread may report.

    While one part of a suite is worked on, `other_tests` counts the tests of the others.
    """

    def __init__(self, on_progress: Callable[[Progress], None] | None, stop: Stop | None) -> None:
        self._on_progress, self._stop = on_progress, stop
        self._latest = Progress("preparing", 0.0, 0, None)
        self._told = -math.inf
        self.started = time.monotonic()
        self.lower_bound: LowerBound | None = None
        self.other_tests = 0

    @property
    def stopped(self) -> bool:
        return self._stop is not None and self._stop.is_set()

    def report(self, phase: Phase, done: float, tests: int) -> None:
        """Tells the caller of every new phase, and otherwise a few times a second."""
        is_new = phase != self._latest.phase
        self._latest = Progress(phase, min(done, 1.0), tests + self.other_tests, self.lower_bound)
        if self._on_progress and (is_new or time.monotonic() - self._told >= _INTERVAL):
            self._told = time.monotonic()
            self._on_progress(self._latest)

    def raise_bound(self, bound: LowerBound) -> None:
        """Progress comes often, so it leaves out the bound's tuples."""
        if self.lower_bound is None or bound.size >= self.lower_bound.size:
            self.lower_bound = replace(bound, exclusive=())

    def tick(self) -> None:
        """Ends the run if it was stopped. Call it only while there is no complete suite to keep."""
        if self.stopped:
            raise CancelledError("Stopped before the suite was complete.")
