"""Starts and stops campaigns. One runs at a time, since a second would distort its times."""

import shutil
import time
from pathlib import Path
from threading import Lock
from uuid import UUID

from django.conf import settings

from citweb import news, workers
from citweb.models import UNFINISHED, Campaign, Status
from citweb.refusals import RefusalError

_STOP_SECONDS = 10
_lock = Lock()


def folder(campaign: Campaign) -> Path:
    return Path(settings.DATA_DIR, "campaigns", str(campaign.id))


def status(campaign: Campaign) -> str:
    """On a page, waiting for a worker is the first step of running."""
    return Status.RUNNING if campaign.status in UNFINISHED else campaign.status


def check_idle() -> None:
    if Campaign.objects.filter(status__in=UNFINISHED).exists():
        raise RefusalError("A campaign is running, and only one can at a time.")


def start(campaign: Campaign) -> None:
    with _lock:
        check_idle()
        Campaign.objects.filter(id=campaign.id).update(
            status=Status.QUEUED, stop_requested=False, problem="", doing="Waiting for a worker"
        )
    workers.current().submit_campaign(campaign.id)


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


def end(campaign_id: UUID) -> None:
    """For a campaign whose process is gone. If it was done or had failed, that stands."""
    running = Campaign.objects.filter(id=campaign_id, status=Status.RUNNING)
    running.filter(stop_requested=True).update(status=Status.CANCELLED)
    running.update(status=Status.INTERRUPTED)
    news.announce_benchmarks()


def interrupt_unfinished() -> None:
    Campaign.objects.filter(status__in=UNFINISHED).update(status=Status.INTERRUPTED)
