"""What happens inside a worker process."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from threading import Thread
from typing import TypeVar
from uuid import UUID

import django
from django.db import connection

import citengine
from citweb import news
from citweb.analysis import review_syntax

T = TypeVar("T")

NICENESS = 10


class KernelsNeededError(Exception):
    pass


def start_analyst() -> None:
    _give_way()
    _start()


def start_parser() -> None:
    _start()
    # No keystroke should wait for the parser to be built, or for a sweep over every module.
    review_syntax("Model")
    gc.freeze()


def start_runner(pipe: Connection) -> None:
    _start()
    send_news_through(pipe)


def send_news_through(pipe: Connection) -> None:
    # A write this short is atomic, so there is no lock that a killed worker could leave held.
    news.send_through(lambda group: pipe.send_bytes(group.encode()))


def warm_up() -> None:
    citengine.warm_up()


def without_kernels(question: Callable[[], T]) -> T:
    """Answers, unless that would compile the kernels that another process is compiling."""
    if "numba" in sys.modules:
        return question()
    sys.modules["numba"] = None  # type: ignore[assignment]  # Importing it now fails.
    try:
        return question()
    except ModuleNotFoundError as error:
        if error.name == "numba":
            raise KernelsNeededError from None
        raise
    finally:
        del sys.modules["numba"]


def perform(run_id: UUID) -> None:
    from citweb.runs import job  # It needs Django to be set up.

    _give_way()
    try:
        job.perform(run_id)
    finally:
        connection.close()


def _start() -> None:
    # Python's own handler would wait for compiled code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_exit_with_server, daemon=True).start()
    django.setup()


def _give_way() -> None:
    """Typing and saving come before slower checks and runs."""
    if sys.platform == "linux":
        # However nice, a process would finish its time slice each time that the server wakes.
        with suppress(OSError):  # Some sandboxes refuse this.
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    if sys.platform != "win32":
        os.nice(max(0, NICENESS - os.nice(0)))


def _exit_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)
