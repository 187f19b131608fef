"""Workers in processes on this computer, which start and stop with the server."""

import atexit
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Event, Thread
from typing import TypeVar, get_args
from uuid import UUID

from django.db import connection

from citweb.models import Job
from citweb.web import notifications
from citweb.workers import PoolName, priority
from citweb.workers.jobs import JobKind, abandon
from citweb.workers.questions import QuestionPool
from citweb.workers.supervisor import Supervisor
from citweb.workers.watchdog import Watchdog

T = TypeVar("T")

# With two, a slow question does not hold up the next.
POOL_SIZE = 2


class LocalWorkers:
    """A process of the first kind of job compiles the kernels for all."""

    def __init__(self, kinds: list[JobKind]) -> None:
        self._supervisors = [Supervisor(kind) for kind in kinds]
        self._queues = {kind.model.TASK: SimpleQueue[UUID]() for kind in kinds}
        self._waiting: set[UUID] = set()
        self._compiled: Future[None] = Future()
        self._pools = {
            name: QuestionPool(POOL_SIZE, self._compiled, gives_way=name != "syntax")
            for name in get_args(PoolName)
        }
        self._stopped, self._is_broken = Event(), False

    def recover(self) -> None:
        """The workers of an earlier server ended with it."""
        for supervisor in self._supervisors:
            for job in supervisor.kind.unfinished():
                abandon(supervisor.kind, job.id)

    def start(self) -> None:
        # Under `runserver`, the reloader exits without waiting for the server's thread.
        atexit.register(self.stop)
        for pool in self._pools.values():
            pool.start()
        for supervisor in self._supervisors:
            Watchdog(supervisor.kind, self._send_if_lost).start(self._stopped)
        Thread(target=priority.keep_from_starving, args=[self._stopped], daemon=True).start()
        Thread(target=self._warm_up, daemon=True).start()

    def stop(self) -> None:
        if not self._stopped.is_set():
            self._stopped.set()
            for supervisor in self._supervisors:
                supervisor.stop()
            for pool in self._pools.values():
                pool.stop()

    @property
    def compiling(self) -> bool:
        return not self._compiled.done()

    def reachable(self) -> bool:
        """Whether anything is there to take a run."""
        return not (self._stopped.is_set() or self._is_broken)

    def submit(self, job: Job) -> None:
        self._waiting.add(job.id)
        self._queues[job.TASK].put(job.id)

    def ask(self, question: Callable[[], T], topic: str | None, pool: PoolName, kernels: bool) -> T:
        # A request that waits must not use up the pooled connections that saves need.
        if not connection.in_atomic_block:
            connection.close_if_unusable_or_obsolete()
        return self._pools[pool].ask(question, topic, kernels)

    def _send_if_lost(self, jobs: list[Job]) -> None:
        for job in jobs:
            if job.id not in self._waiting:
                self.submit(job)

    def _warm_up(self) -> None:
        self._is_broken = not self._supervisors[0].warm_up()
        self._compiled.set_result(None)
        notifications.notify(notifications.ALL_PROJECTS)
        self._begin_jobs()

    def _begin_jobs(self) -> None:
        for supervisor in self._supervisors:
            for _ in range(supervisor.kind.slots):
                Thread(target=self._take_jobs, args=[supervisor], daemon=True).start()

    def _take_jobs(self, supervisor: Supervisor) -> None:
        while True:
            job_id = self._queues[supervisor.kind.model.TASK].get()
            self._waiting.discard(job_id)
            supervisor.perform(job_id)
