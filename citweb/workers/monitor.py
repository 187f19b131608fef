"""The link between working code and its stored job."""

import logging
from threading import Event, Thread
from typing import Any, Self

from django.db import OperationalError, connection

from citweb.models import Job, Status

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 0.2


class Monitor:
    """Stores the latest `fields`, and sets `stop` once the job is stopped, cancelled or deleted.

    It has its own thread, so that the work never waits for the database.
    """

    def __init__(self, job: Job, **fields: Any) -> None:
        self.stop, self.fields = Event(), fields
        self._running = type(job)._default_manager.filter(id=job.id, status=Status.RUNNING)
        self._over = Event()
        self._thread = Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._over.set()
        self._thread.join()

    def _watch(self) -> None:
        stored = None
        while not self._over.wait(INTERVAL_SECONDS):
            try:
                if not self._running.filter(stop_requested=False).exists():
                    self.stop.set()
                if (fields := self.fields) != stored:
                    self._running.update(**fields)
                    stored = fields
            except OperationalError as error:
                logger.warning("A job's progress was not stored: %s", error)
        connection.close()
