"""Where solving happens: never in the server's own process."""

from collections.abc import Callable
from typing import Protocol, TypeVar
from uuid import UUID

from citweb.refusals import RefusalError

T = TypeVar("T")


class NoAnswerError(RefusalError):
    """An analysis took too long, lost its worker, or gave way to a newer one."""


class Workers(Protocol):
    @property
    def compiling(self) -> bool:
        """Whether runs are waiting for the engine to get ready."""

    def submit(self, run_id: UUID) -> None:
        """Has `runs.job.perform` called with this run, somewhere."""

    def submit_campaign(self, campaign_id: UUID) -> None:
        """Has `benchmarks.conductor.conduct` called with this campaign, somewhere."""

    def reachable(self) -> bool:
        """Whether anything is there to take a run."""

    def ask(self, question: Callable[[], T], topic: str | None = None) -> T:
        """Waits for an analysis worker's answer. A newer question on a topic ends the older."""

    def check(self, question: Callable[[], T], topic: str) -> T:
        """Like `ask`, on workers that are kept free for the editor's checks."""

    def parse(self, question: Callable[[], T], topic: str) -> T:
        """Like `ask`, on workers that never solve, and so answer at the pace of typing."""


_installed: Workers | None = None


def install(workers: Workers | None) -> None:
    global _installed
    _installed = workers


def current() -> Workers:
    if _installed is None:
        raise RefusalError("No workers are running. Start the server with the citweb command.")
    return _installed
