"""The link between a working engine and its stored run."""

import logging
from threading import Event, Thread
from typing import Any, Self

from django.db import OperationalError, connection

from citengine import Progress
from citweb import news
from citweb.models import Run, Status

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 0.2


class Monitor:
    """Stores the latest progress, and sets `stop` once the run is stopped, cancelled or deleted.

    It has its own thread, so that the engine never waits for the database.
    """

    def __init__(self, run: Run) -> None:
        self.stop = Event()
        self._run = run
        self._progress: dict[str, Any] = {"phase": "preparing", "done": 0}
        self._stored: dict[str, Any] | None = None
        self._over = Event()
        self._thread = Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._over.set()
        self._thread.join()

    def report(self, progress: Progress) -> None:
        bound = progress.lower_bound
        self._progress = {
            "phase": progress.phase,
            "done": round(progress.done, 3),
            "tests": progress.tests,
            "lower_bound": bound and {"size": bound.size, "reason": bound.reason},
        }

    def _watch(self) -> None:
        while not self._over.wait(INTERVAL_SECONDS):
            try:
                self._exchange()
            except OperationalError as error:
                logger.warning("A run's progress was not stored: %s", error)
        connection.close()

    def _exchange(self) -> None:
        running = Run.objects.filter(id=self._run.id, status=Status.RUNNING)
        if (progress := self._progress) != self._stored:
            running.update(progress=progress)
            self._stored = progress
            news.announce(self._run.project_id)
        if not running.filter(stop_requested=False).exists():
            self.stop.set()
