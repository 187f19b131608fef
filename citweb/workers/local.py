"""Workers in processes on this computer, which start and stop with the server."""

import asyncio
import atexit
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import TypeVar
from uuid import UUID

from django.db import connection

from citweb import news
from citweb.benchmarks import runner as campaigns
from citweb.benchmarks.conductor import conduct
from citweb.models import Campaign, Run, Status
from citweb.runs import lifecycle
from citweb.workers import process
from citweb.workers.analysts import Analysts
from citweb.workers.relay import Relay
from citweb.workers.runners import Runners
from citweb.workers.watchdog import Watchdog

T = TypeVar("T")

# With two, a slow question does not hold up the next.
ANALYSTS = 2


class LocalWorkers:
    """`loop` is the server's event loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop, runners: int) -> None:
        self._relay = Relay(loop)
        self._size, self._runners = runners, Runners(runners, self._relay.inlet)
        self._queue: SimpleQueue[UUID] = SimpleQueue()
        self._compiled: Future[None] = Future()
        self._analysts = Analysts(ANALYSTS, self._compiled)
        self._checkers = Analysts(ANALYSTS, self._compiled)
        self._parsers = Analysts(ANALYSTS, self._compiled, process.start_parser)
        interrupt = partial(lifecycle.finish, status=Status.INTERRUPTED)
        self._watchdogs = [
            Watchdog(Run.objects, self.submit, interrupt),
            Watchdog(Campaign.objects, self.submit_campaign, campaigns.end),
        ]
        self._stopped = Event()

    def recover(self) -> None:
        """The workers of an earlier server ended with it."""
        lifecycle.interrupt_unfinished()
        campaigns.interrupt_unfinished()

    def start(self) -> None:
        # Under `runserver`, the reloader exits without waiting for the server's thread.
        atexit.register(self.stop)
        self._relay.start()
        self._parsers.start()
        self._checkers.start()
        self._analysts.start()
        for watchdog in self._watchdogs:
            watchdog.start(self._stopped)
        Thread(target=self._warm_up, daemon=True).start()

    def stop(self) -> None:
        if not self._stopped.is_set():
            self._stopped.set()
            self._runners.stop()
            self._analysts.stop()
            self._checkers.stop()
            self._parsers.stop()

    @property
    def compiling(self) -> bool:
        return not self._compiled.done()

    def reachable(self) -> bool:
        return not self._stopped.is_set()

    def submit(self, run_id: UUID) -> None:
        self._queue.put(run_id)

    def submit_campaign(self, campaign_id: UUID) -> None:
        Thread(target=conduct, args=[campaign_id, self._stopped], daemon=True).start()

    def ask(self, question: Callable[[], T], topic: str | None = None) -> T:
        _release_database()
        return self._analysts.ask(question, topic)

    def check(self, question: Callable[[], T], topic: str) -> T:
        _release_database()
        return self._checkers.ask(question, topic)

    def parse(self, question: Callable[[], T], topic: str) -> T:
        _release_database()
        return self._parsers.ask(question, topic)

    def _warm_up(self) -> None:
        self._runners.warm_up()
        self._compiled.set_result(None)
        news.announce()
        self._begin_runs()

    def _begin_runs(self) -> None:
        for _ in range(self._size):
            Thread(target=self._take_runs, daemon=True).start()

    def _take_runs(self) -> None:
        while True:
            self._runners.perform(self._queue.get())


def _release_database() -> None:
    """Requests that wait for a worker must not use up the pooled connections that saves need."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()
