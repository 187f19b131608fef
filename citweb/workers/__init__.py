"""Where solving happens: never in the server's own process. Nothing here knows any feature.

A *question* is a function that a request waits for. A *job* is a stored run or campaign.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from citweb import limits
from citweb.web.errors import RequestError

if TYPE_CHECKING:
    from citweb.models import Job

T = TypeVar("T")
# Each has workers of its own, so that typing never waits for a check, nor a check for a review.
PoolName = Literal["syntax", "meaning", "analysis"]


class NoAnswerError(RequestError):
    """A question took too long, lost its worker, or gave way to a newer one."""


class Workers(Protocol):
    @property
    def compiling(self) -> bool: ...
    def reachable(self) -> bool: ...
    def submit(self, job: "Job") -> None: ...
    def ask(
        self, question: Callable[[], T], topic: str | None, pool: PoolName, kernels: bool
    ) -> T: ...


_installed: Workers | None = None


def install(workers: Workers | None) -> None:
    global _installed
    _installed = workers


def current() -> Workers:
    if _installed is None:
        raise RequestError("No workers are running. Start the server with the citweb command.")
    return _installed


def compiling() -> bool:
    """Whether runs are waiting for the engine to get ready."""
    return current().compiling


def parsing_pool(text: str) -> PoolName:
    return "meaning" if len(text) > limits.QUICK_PARSE_CHARACTERS else "syntax"


def ask(
    question: Callable[[], T],
    topic: str | None = None,
    *,
    pool: PoolName = "analysis",
    kernels: bool = False,
) -> T:
    """Waits for a worker's answer. A newer question on a topic ends the older.

    One that needs the `kernels` first waits for them, so that they are compiled only once.
    """
    return current().ask(question, topic, pool, kernels)
