"""A pool of processes that can be killed, and that recovers when they are."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from multiprocessing import get_context
from threading import Lock, Timer
from typing import Any, TypeVar

from pebble import ProcessPool

T = TypeVar("T")


class Pool:
    def __init__(self, size: int, initializer: Callable[..., None], *arguments: Any) -> None:
        # Forking would copy the server's threads, sockets and database connections.
        context: Any = get_context("spawn")
        self._create = partial(ProcessPool, size, 0, initializer, arguments, context)
        self._pool = self._create()
        self._lock = Lock()
        self._stopped = False

    def schedule(self, task: Callable[[], T], timeout: float | None = None) -> Future[T]:
        with self._lock:
            # Pebble gives up on a whole pool when an idle worker dies.
            if not self._stopped and not self._pool.active:
                self._close()
                self._pool = self._create()
            return self._pool.schedule(task, timeout=timeout)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            self._close()

    def _close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def kill_unless_done_soon(future: Future[Any], seconds: float) -> None:
    """A new worker is slow to start, so a task gets a moment to end by itself."""
    timer = Timer(seconds, future.cancel)
    timer.daemon = True
    timer.start()
