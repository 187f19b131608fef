"""Notices work that nobody is doing: its worker was killed, or its message was lost."""

import logging
from collections.abc import Callable
from threading import Event, Thread
from typing import Any
from uuid import UUID

from django.db import DatabaseError, connection
from django.db.models import Manager

from citweb import limits
from citweb.models import UNFINISHED, Status

logger = logging.getLogger(__name__)

_State = tuple[UUID, str, int]


class Watchdog:
    """It counts heartbeats, so neither another machine's clock nor a laptop's sleep misleads it."""

    def __init__(
        self, jobs: Manager[Any], submit: Callable[[UUID], None], interrupt: Callable[[UUID], Any]
    ) -> None:
        self._jobs, self._submit, self._interrupt = jobs, submit, interrupt
        self._silences: dict[_State, int] = {}

    def start(self, stopped: Event) -> None:
        Thread(target=self._watch, args=[stopped], daemon=True).start()

    def look(self) -> None:
        """To be called once a second."""
        unfinished = self._jobs.filter(status__in=UNFINISHED).order_by("created")
        states = unfinished.values_list("id", "status", "heartbeats")
        self._silences = {state: self._silences.get(state, 0) + 1 for state in states}
        for state, seconds in self._silences.items():
            if seconds > limits.SILENT_WORKER_SECONDS:
                self._silences[state] = 0
                job_id, status, _ = state
                if status == Status.QUEUED:
                    # A second message is harmless, since only one worker can claim the job.
                    self._submit(job_id)
                else:
                    logger.error("The worker of %s has fallen silent.", job_id)
                    self._interrupt(job_id)

    def _watch(self, stopped: Event) -> None:
        while not stopped.wait(1):
            try:
                self.look()
            except DatabaseError:
                # Workers could not reach the database either.
                self._silences = {}
            finally:
                connection.close()
