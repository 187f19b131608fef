"""A few processes that answer questions, of which only the latest on each topic matters."""

import gc
import os
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib import import_module
from threading import Condition, Timer
from typing import Any, TypeVar

from django.conf import settings
from pebble import ProcessExpired

import citengine
from citweb import limits
from citweb.workers import NoAnswerError
from citweb.workers.pool import Pool

T = TypeVar("T")
Wait = Callable[[Callable[[], bool]], None]

# Long enough for a worker to load the kernels, which its replacement would have to do again.
GRACE_SECONDS = 3
# On a busy machine that takes longer, so the grace doubles until an answer comes.
LONGEST_GRACE_SECONDS = 12


class QuestionPool:
    """Until `compiled` is done, questions that need the kernels wait without taking a worker."""

    def __init__(self, size: int, compiled: Future[None], gives_way: bool = True) -> None:
        self._pool = Pool(size, gives_way, _get_ready)
        self._compiled = compiled
        self._changed = Condition()
        # Questions queue here: the pool can drop a queued task only by killing a worker.
        self._idle = size
        self._latest: dict[object, object] = {}
        self._grace = GRACE_SECONDS
        self._stopped = False
        compiled.add_done_callback(lambda _: self._notify())

    def start(self) -> None:
        self._pool.schedule(os.getpid)  # A pool starts with its first task.

    def stop(self) -> None:
        self._stopped = True
        self._notify()
        self._pool.stop()

    def ask(self, question: Callable[[], T], topic: str | None, kernels: bool = False) -> T:
        ticket = object()
        key = topic or ticket
        wait = partial(self._wait, lambda: self._latest.get(key) is ticket)
        with self._changed:
            self._latest[key] = ticket
            self._changed.notify_all()
        try:
            if kernels:
                wait(self._compiled.done)
            return self._answer(question, wait)
        finally:
            with self._changed:
                if self._latest.get(key) is ticket:
                    del self._latest[key]

    def _answer(self, question: Callable[[], T], wait: Wait) -> T:
        with self._changed:
            wait(lambda: self._idle > 0)
            self._idle -= 1
        answer = self._pool.schedule(question, timeout=limits.ANALYSIS_SECONDS)
        answer.add_done_callback(self._release)
        try:
            wait(answer.done)
        except NoAnswerError:
            killer = Timer(self._grace, answer.cancel)
            killer.daemon = True
            killer.start()
            raise
        try:
            return answer.result()
        except TimeoutError as error:
            raise NoAnswerError(f"No answer came in {limits.ANALYSIS_SECONDS} seconds.") from error
        except (ProcessExpired, BrokenProcessPool, MemoryError) as error:
            raise NoAnswerError("The worker stopped, perhaps for lack of memory.") from error

    def _wait(self, wanted: Callable[[], bool], ready: Callable[[], bool]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._stopped or not wanted() or ready())
            if self._stopped:
                raise NoAnswerError("The server is stopping.")
            if not wanted():
                raise NoAnswerError("A newer request took this one's place.")

    def _release(self, answer: Future[Any]) -> None:
        with self._changed:
            longer = min(2 * self._grace, LONGEST_GRACE_SECONDS)
            self._grace = longer if answer.cancelled() else GRACE_SECONDS
            self._idle += 1
            self._changed.notify_all()

    def _notify(self) -> None:
        with self._changed:
            self._changed.notify_all()


def _get_ready() -> None:
    """No keystroke should wait for an import, for the parser, or for a sweep over every module."""
    import_module(settings.ROOT_URLCONF)
    citengine.parse_model("Model Ready Parameters: a: Boolean Constraints: # a || !a #")
    gc.freeze()
