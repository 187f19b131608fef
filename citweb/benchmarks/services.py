"""Starts and stops campaigns. One runs at a time, since a second would distort its times."""

import shutil
import time
from pathlib import Path
from threading import Lock
from uuid import UUID

from django.conf import settings

from citweb import workers
from citweb.models import UNFINISHED, Campaign, Status
from citweb.web import notifications
from citweb.web.errors import RequestError
from citweb.workers.jobs import as_it_stands, unstored_failure

_STOP_SECONDS = 10
_lock = Lock()


def folder(campaign: Campaign) -> Path:
    return Path(settings.DATA_DIR, "campaigns", str(campaign.id))


def status(campaign: Campaign) -> str:
    """On a page, waiting for a worker is the first step of running."""
    return Status.RUNNING if as_it_stands(campaign).unfinished else campaign.status


def check_idle() -> None:
    if campaign := Campaign.objects.filter(status__in=UNFINISHED).first():
        busy = "A campaign is running, and only one can at a time."
        raise RequestError(unstored_failure(campaign.id) or busy)


def start(campaign: Campaign) -> None:
    with _lock:
        check_idle()
        Campaign.objects.filter(id=campaign.id).update(
            status=Status.QUEUED, stop_requested=False, problem="", doing="Waiting for a worker"
        )
    workers.current().submit(campaign)


def stop(campaign: Campaign) -> None:
    """Waits for its worker to let go of the folder."""
    stored = Campaign.objects.filter(id=campaign.id)
    stored.filter(status=Status.QUEUED).update(status=Status.CANCELLED)
    running, deadline = stored.filter(status=Status.RUNNING), time.monotonic() + _STOP_SECONDS
    running.update(stop_requested=True)
    while running.exists() and time.monotonic() < deadline:
        time.sleep(0.1)


def delete(campaign: Campaign) -> None:
    stop(campaign)
    shutil.rmtree(folder(campaign), ignore_errors=True)
    campaign.delete()


def abandon(campaign_id: UUID, failure: str = "") -> None:
    """For a campaign whose process is gone. If it was done or had failed, that stands."""
    unfinished = Campaign.objects.filter(id=campaign_id, status__in=UNFINISHED)
    unfinished.filter(stop_requested=True).update(status=Status.CANCELLED)
    unfinished.update(status=Status.FAILED if failure else Status.INTERRUPTED, problem=failure)
    notifications.notify(notifications.BENCHMARKS)
