"""A pool of processes that can be killed, and that recovers when they are."""

import os
import signal
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from multiprocessing import get_context, parent_process
from threading import Lock, Thread
from typing import Any, TypeVar

import django
from django.db import connection
from pebble import ProcessPool

from citweb.workers import priority

T = TypeVar("T")


class Pool:
    """The processes of one that `gives_way` have a low priority. Each starts with `get_ready`."""

    def __init__(
        self, size: int, gives_way: bool, get_ready: Callable[[], None] | None = None
    ) -> None:
        # Forking would copy the server's threads, sockets and database connections.
        context: Any = get_context("spawn")
        self._niceness = priority.low_niceness() if gives_way else 0
        self._create = partial(ProcessPool, size, 0, _start, (self._niceness, get_ready), context)
        self._pool = self._create()
        self._lock = Lock()
        self._stopped = False

    def schedule(self, task: Callable[[], T], timeout: float | None = None) -> Future[T]:
        with self._lock:
            # Pebble gives up on a whole pool when an idle worker dies.
            if not self._stopped and not self._pool.active:
                self._close()
                self._pool = self._create()
            return self._pool.schedule(partial(_perform, task, self._niceness), timeout=timeout)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            self._close()

    def _close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def _start(niceness: int, get_ready: Callable[[], None] | None) -> None:
    priority.give_way(niceness)
    # Python's own handler would wait for compiled code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_exit_with_server, daemon=True).start()
    django.setup()
    if get_ready:
        get_ready()


def _perform(task: Callable[[], T], niceness: int) -> T:
    priority.give_way(niceness)  # On Windows, an earlier task may have been raised.
    try:
        return task()
    finally:
        connection.close()


def _exit_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)
