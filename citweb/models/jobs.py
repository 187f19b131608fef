"""What runs and campaigns have in common."""

from typing import ClassVar
from uuid import uuid4

from django.db import models
from django.utils import timezone


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"


UNFINISHED = (Status.QUEUED, Status.RUNNING)


class Job(models.Model):
    """Work for a worker process. The row is the truth, and a message only names it.

    `heartbeats` counts its supervisor's signs of life. `TASK` is its kind's name in messages.
    """

    TASK: ClassVar[str]

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    stop_requested = models.BooleanField(default=False)
    heartbeats = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def unfinished(self) -> bool:
        return self.status in UNFINISHED

    @property
    def group(self) -> str:
        """Of the pages that follow it."""
        raise NotImplementedError

    def show_failure(self, message: str) -> None:
        """Changes this object, and not its row."""
        raise NotImplementedError
