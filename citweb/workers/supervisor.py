"""The processes that perform jobs, in the server or in a Celery worker alike.

Each is watched from outside, since a solver that is stuck could not watch itself.
"""

import logging
import os
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from queue import LifoQueue
from typing import TypeVar
from uuid import UUID

from django.db import OperationalError, connection
from django.db.models import F
from django.forms.models import model_to_dict
from pebble import ProcessExpired

import citengine
from citengine.processes import kill_family
from citweb.models import Status
from citweb.web.errors import is_full_disk, storage_failure
from citweb.web.notifications import notify
from citweb.workers.jobs import JobKind, abandon
from citweb.workers.pool import Pool

T = TypeVar("T")
logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
# A new process is slow to start, so a cancelled job gets a moment to end by itself.
GRACE_SECONDS = 2


class Supervisor:
    def __init__(self, kind: JobKind) -> None:
        self.kind, self._name = kind, kind.model.__name__
        # A pool each, so that a process that dies takes no other job with it.
        self._pools = [Pool(1, kind.gives_way) for _ in range(kind.slots)]
        # The one that was used last has the kernels loaded.
        self._idle: LifoQueue[Pool] = LifoQueue()
        for pool in self._pools:
            self._idle.put(pool)
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True
        for pool in self._pools:
            pool.stop()

    def warm_up(self) -> bool:
        """Compiles the kernels, which other processes then load, and says whether it could."""
        for _ in range(2):  # The first process may have been killed.
            try:
                with self._pool() as pool:
                    self._wait(pool.schedule(citengine.warm_up))
                return True
            except Exception:
                if not self._stopped:
                    logger.exception("The engine could not be compiled.")
        return False

    def perform(self, job_id: UUID) -> None:
        """Returns once the job has ended. One that is no longer queued is left alone."""
        try:
            queued = self.kind.unfinished().filter(id=job_id, status=Status.QUEUED)
            if self._stopped or not (job := queued.first()):
                return
            with self._pool() as pool:
                pid = self._living_process(pool)
                logger.info("%s %s starts in process %s.", self._name, job_id, pid)
                self._watch(job_id, pool.schedule(partial(self.kind.perform, job_id)), pid)
            notify(job.group)
        except Exception as error:
            logger.error("%s %s lost its worker: %r", self._name, job_id, error)
            # Any other cause may have passed, so the job is interrupted, and can be retried.
            abandon(self.kind, job_id, storage_failure(error) if is_full_disk(error) else "")
        finally:
            connection.close()

    @contextmanager
    def _pool(self) -> Iterator[Pool]:
        pool = self._idle.get()
        try:
            yield pool
        finally:
            self._idle.put(pool)

    def _living_process(self, pool: Pool) -> int:
        # A pool may find out only now that its process died while it was idle.
        with suppress(ProcessExpired, BrokenProcessPool):
            return self._wait(pool.schedule(os.getpid))
        return self._wait(pool.schedule(os.getpid))

    def _watch(self, job_id: UUID, task: Future[None], pid: int) -> None:
        """Gives signs of life, tells pages of progress, and kills a job that is not wanted."""
        began, told = time.monotonic(), None
        wanted = self.kind.unfinished().filter(id=job_id)
        while not self._ends_soon(task):
            try:
                if job := wanted.first():
                    if (state := model_to_dict(job, exclude=["heartbeats"])) != told:
                        told = state
                        notify(job.group)
                    if self.kind.enforce:
                        self.kind.enforce(job, time.monotonic() - began, pid)
                    wanted.update(heartbeats=F("heartbeats") + 1)
            except OperationalError as error:
                logger.warning("%s %s could not be looked at: %s", self._name, job_id, error)
                continue
            if job is None and not wait([task], GRACE_SECONDS).done:
                # With any program that it has started. The pool then replaces it.
                kill_family(pid)
                wait([task], GRACE_SECONDS)
                return
        task.result()

    def _wait(self, task: Future[T]) -> T:
        while not self._ends_soon(task):
            pass
        return task.result()

    def _ends_soon(self, task: Future[T]) -> bool:
        # A pool that has stopped never settles its tasks.
        if self._stopped:
            raise InterruptedError("Its host is stopping.")
        # A job may take a day, and must not hold one of PostgreSQL's few connections so long.
        connection.close_if_unusable_or_obsolete()
        return bool(wait([task], LOOK_SECONDS).done)
