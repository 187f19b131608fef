"""The processes that perform runs, in the server or in a Celery worker alike.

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
from multiprocessing.connection import Connection
from queue import LifoQueue
from typing import TypeVar
from uuid import UUID

from django.db import OperationalError, connection
from django.db.models import F
from pebble import ProcessExpired

from citengine import Problem
from citengine.processes import kill_family, megabytes
from citweb import limits
from citweb.models import Run, Status
from citweb.runs import lifecycle
from citweb.workers import process
from citweb.workers.pool import Pool

T = TypeVar("T")
logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
# A new process is slow to start, so a cancelled job gets a moment to end by itself.
GRACE_SECONDS = 2
# For verifying and storing a suite that was stopped at the time limit.
KEEPING_SECONDS = 60


class Runners:
    def __init__(self, size: int, news: Connection) -> None:
        # A pool each, so that a process that dies takes no other run with it.
        self._pools = [Pool(1, process.start_runner, news) for _ in range(size)]
        # The one that was used last has the kernels loaded.
        self._idle: LifoQueue[Pool] = LifoQueue()
        for pool in self._pools:
            self._idle.put(pool)
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True
        for pool in self._pools:
            pool.stop()

    def warm_up(self) -> None:
        """Compiles the kernels, which other processes then load from disk."""
        try:
            with self._pool() as pool:
                self._wait(pool.schedule(process.warm_up))
        except Exception:
            if not self._stopped:
                logger.exception("The engine could not be compiled.")

    def perform(self, run_id: UUID) -> None:
        """Returns once the run has ended. A run that is no longer queued is left alone."""
        try:
            with self._pool() as pool:
                if self._stopped or not Run.objects.filter(id=run_id, status=Status.QUEUED):
                    return
                pid = self._living_process(pool)
                logger.info("Run %s starts in process %s.", run_id, pid)
                self._watch(run_id, pool.schedule(partial(process.perform, run_id)), pid)
        except Exception as error:
            logger.error("Run %s lost its worker: %r", run_id, error)
            # Failing this, the watchdog ends the run once the database is back.
            with suppress(OperationalError):
                lifecycle.finish(run_id, Status.INTERRUPTED)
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

    def _watch(self, run_id: UUID, job: Future[None], pid: int) -> None:
        began = time.monotonic()
        while not self._ends_soon(job):
            try:
                wanted = _is_wanted(run_id, time.monotonic() - began, pid)
            except OperationalError as error:
                logger.warning("Run %s could not be looked at: %s", run_id, error)
                continue
            finally:
                connection.close()
            if not wanted and not wait([job], GRACE_SECONDS).done:
                # With any outside generator that it has started. The pool then replaces it.
                kill_family(pid)
                wait([job], GRACE_SECONDS)
                return
        job.result()

    def _wait(self, task: Future[T]) -> T:
        while not self._ends_soon(task):
            pass
        return task.result()

    def _ends_soon(self, task: Future[T]) -> bool:
        # A pool that has stopped never settles its tasks.
        if self._stopped:
            raise InterruptedError("Its host is stopping.")
        return bool(wait([task], LOOK_SECONDS).done)


def _is_wanted(run_id: UUID, seconds: float, pid: int) -> bool:
    """Gives a sign of life, and ends a run that has passed a limit."""
    runs = Run.objects.filter(id=run_id)
    runs.update(heartbeats=F("heartbeats") + 1)
    run = runs.first()
    if run is None or not run.unfinished:
        return False
    if megabytes(pid) * 10**6 > limits.RUN_MEMORY_BYTES:
        limit = f"memory limit of {limits.RUN_MEMORY_BYTES / 10**6:,g} MB"
    elif seconds <= limits.RUN_SECONDS:
        return True
    elif seconds < limits.RUN_SECONDS + KEEPING_SECONDS and (
        run.has_suite_to_keep or run.progress.get("phase") == "verifying"
    ):
        lifecycle.stop_and_keep(run)
        return True
    else:
        limit = f"time limit of {limits.RUN_SECONDS:,} s"
    problem = Problem(f"The run passed the {limit}. Try a lower strength, or fewer values.")
    lifecycle.finish(run_id, Status.FAILED, problems=[problem])
    return False
