"""What a feature must say for its jobs to be queued, supervised and recovered."""

import logging
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.conf import settings
from django.db import OperationalError
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from citweb.models import UNFINISHED, Job
from citweb.web import notifications
from citweb.web.errors import storage_failure

J = TypeVar("J", bound=Job)
logger = logging.getLogger(__name__)

# Why jobs failed whose end could not be stored, as on a full disk. The watchdog keeps trying.
_unstored: dict[UUID, str] = {}


class JobKind(NamedTuple):
    """`perform` is called in a worker process, and the other two by its supervisor.

    `end` is for a job whose process is gone. It takes the failure, if one is known, and leaves a
    job that has ended as it is. `enforce` takes a job, its seconds so far and its process, and
    ends the job if it is past a limit. So many `slots` of the kind are performed at once.
    """

    model: type[Job]
    perform: Callable[[UUID], None]
    end: Callable[[UUID, str], None]
    enforce: Callable[[Any, float, int], None] | None
    slots: int
    gives_way: bool

    def unfinished(self) -> QuerySet[Job]:
        return self.model._default_manager.filter(status__in=UNFINISHED).order_by("created")


def job_kinds() -> list[JobKind]:
    return [import_string(name) for name in settings.JOB_KINDS]


def abandon(kind: JobKind, job_id: UUID, failure: str = "") -> None:
    """Ends a job whose process is gone."""
    failure = _unstored.get(job_id, failure)
    try:
        kind.end(job_id, failure)
        _unstored.pop(job_id, None)
    except OperationalError as error:
        if job_id not in _unstored:
            logger.error("The end of %s cannot be stored yet: %s", job_id, error)
            _unstored[job_id] = failure or storage_failure(error)
            notifications.notify(notifications.ALL_PROJECTS)
            notifications.notify(notifications.BENCHMARKS)


def unstored_failure(job_id: UUID) -> str | None:
    return _unstored.get(job_id)


def as_it_stands(job: J) -> J:
    """The job for a page: failed, if it has, even while the database cannot say so."""
    if job.unfinished and (failure := unstored_failure(job.id)):
        job.show_failure(failure)
    return job
