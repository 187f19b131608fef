"""Workers in processes on this computer, which start and stop with the server."""

import asyncio
import atexit
import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from multiprocessing import Pipe
from threading import Thread
from typing import TypeVar
from uuid import UUID

from django.db import connection

from citweb import news
from citweb.models import Status
from citweb.runs import lifecycle
from citweb.workers import process
from citweb.workers.analysts import Analysts
from citweb.workers.pool import Pool, kill_unless_done_soon

T = TypeVar("T")
logger = logging.getLogger(__name__)

# With two, a slow question does not hold up the next.
ANALYSTS = 2
GRACE_SECONDS = 2


class LocalWorkers:
    """`loop` is the server's event loop, the only safe user of the in-memory channel layer."""

    def __init__(self, loop: asyncio.AbstractEventLoop, runners: int) -> None:
        self._loop = loop
        self._news_in, self._news_out = Pipe(duplex=False)
        self._runners = Pool(runners, process.start_runner, self._news_out)
        self._compiled: Future[None] = Future()
        self._analysts = Analysts(ANALYSTS, self._compiled)
        self._checkers = Analysts(ANALYSTS, self._compiled)
        self._jobs: dict[UUID, Future[None]] = {}
        self._stopped = False

    def start(self) -> None:
        # Under `runserver`, the reloader exits without waiting for the server's thread.
        atexit.register(self.stop)
        process.send_news_through(self._news_out)
        Thread(target=self._relay_news, daemon=True).start()
        self._checkers.start()
        self._analysts.start()
        self._runners.schedule(process.warm_up).add_done_callback(self._warmed_up)

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._runners.stop()
            self._analysts.stop()
            self._checkers.stop()

    @property
    def compiling(self) -> bool:
        return not self._compiled.done()

    def submit(self, run_id: UUID) -> None:
        # One worker compiles the kernels, and the others then load them from disk. The callback
        # may come on one of the pool's own threads, which could not replace a broken pool.
        self._compiled.add_done_callback(
            lambda _: Thread(target=self._begin, args=[run_id]).start()
        )

    def abandon(self, run_id: UUID) -> None:
        job = self._jobs.get(run_id)
        if job and job.running():
            kill_unless_done_soon(job, GRACE_SECONDS)

    def ask(self, question: Callable[[], T], topic: str | None = None) -> T:
        return self._analysts.ask(question, topic)

    def check(self, question: Callable[[], T], topic: str) -> T:
        return self._checkers.ask(question, topic)

    def _warmed_up(self, warm_up: Future[None]) -> None:
        if error := warm_up.exception():
            logger.error("The engine could not be compiled.", exc_info=error)
        self._compiled.set_result(None)
        news.announce()

    def _begin(self, run_id: UUID) -> None:
        if not self._stopped:
            job = self._jobs[run_id] = self._runners.schedule(partial(process.perform, run_id))
            job.add_done_callback(partial(self._ended, run_id))

    def _ended(self, run_id: UUID, job: Future[None]) -> None:
        del self._jobs[run_id]
        if not job.cancelled() and (error := job.exception()):
            logger.error("A run lost its worker: %r", error)
            lifecycle.finish(run_id, Status.INTERRUPTED)
            connection.close()

    def _relay_news(self) -> None:
        while True:
            group = self._news_in.recv_bytes().decode()
            if not self._stopped:
                asyncio.run_coroutine_threadsafe(news.deliver(group), self._loop)
