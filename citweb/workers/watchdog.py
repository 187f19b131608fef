"""Notices work that nobody is doing: its worker was killed, or its message was lost."""

import logging
from collections.abc import Callable
from threading import Event, Thread
from uuid import UUID

from django.db import DatabaseError, connection

from citweb import limits
from citweb.models import Job, Status
from citweb.workers.jobs import JobKind, abandon, unstored_failure

logger = logging.getLogger(__name__)

_State = tuple[UUID, str, int]


class Watchdog:
    """It counts heartbeats, so neither another machine's clock nor a laptop's sleep misleads it.

    `send_if_lost` is given the jobs that have been queued for long.
    """

    def __init__(self, kind: JobKind, send_if_lost: Callable[[list[Job]], None]) -> None:
        self._kind, self._send_if_lost = kind, send_if_lost
        self._silences: dict[_State, int] = {}

    def start(self, stopped: Event) -> None:
        Thread(target=self._watch, args=[stopped], daemon=True).start()

    def look(self) -> None:
        """To be called once a second."""
        jobs = {(job.id, job.status, job.heartbeats): job for job in self._kind.unfinished()}
        self._silences = {state: self._silences.get(state, 0) + 1 for state in jobs}
        waiting = []
        for state, job in jobs.items():
            if unstored_failure(job.id):
                abandon(self._kind, job.id)
            elif self._silences[state] > limits.SILENT_WORKER_SECONDS:
                self._silences[state] = 0
                if job.status == Status.QUEUED:
                    waiting.append(job)
                else:
                    logger.error("The worker of %s has fallen silent.", job.id)
                    abandon(self._kind, job.id)
        if waiting:
            self._send_if_lost(waiting)

    def _watch(self, stopped: Event) -> None:
        while not stopped.wait(1):
            try:
                self.look()
            except DatabaseError:
                # Workers could not reach the database either.
                self._silences = {}
            finally:
                connection.close()
