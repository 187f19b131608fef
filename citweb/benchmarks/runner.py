"""Starts and stops campaigns. One runs at a time, since a second would distort its times."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from threading import Lock, Thread
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import connection

from citweb import news
from citweb.models import Campaign, Status
from citweb.refusals import RefusalError

_INTERVAL = 0.2
_STOP_SECONDS = 5


class _Job(NamedTuple):
    process: "subprocess.Popen[str]"
    watcher: Thread


_jobs: dict[UUID, _Job] = {}
_lock = Lock()


def folder(campaign: Campaign) -> Path:
    return Path(settings.DATA_DIR, "campaigns", str(campaign.id))


def status(campaign: Campaign) -> str:
    """A campaign is stored as interrupted until it ends in another way."""
    return Status.RUNNING if campaign.id in _jobs else campaign.status


def check_idle() -> None:
    if _jobs:
        raise RefusalError("A campaign is running. Wait for it, or stop it.")


def start(campaign: Campaign) -> None:
    with _lock:
        check_idle()
        fresh = {"status": Status.INTERRUPTED, "problem": "", "doing": "Starting"}
        Campaign.objects.filter(id=campaign.id).update(**fresh)
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "citweb.benchmarks.job", folder(campaign)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        watcher = Thread(target=_watch, args=[campaign.id, process], daemon=True)
        _jobs[campaign.id] = _Job(process, watcher)
        watcher.start()


def stop(campaign: Campaign) -> None:
    if job := _jobs.get(campaign.id):
        unfinished = Campaign.objects.filter(id=campaign.id, status=Status.INTERRUPTED)
        unfinished.update(status=Status.CANCELLED)
        assert job.process.stdin
        job.process.stdin.close()
        job.watcher.join(_STOP_SECONDS)
        job.process.kill()
        job.watcher.join(_STOP_SECONDS)


def delete(campaign: Campaign) -> None:
    stop(campaign)
    shutil.rmtree(folder(campaign), ignore_errors=True)
    campaign.delete()


def _watch(campaign_id: UUID, process: "subprocess.Popen[str]") -> None:
    told = 0.0
    try:
        with process:
            for line in process.stdout or ():
                Campaign.objects.filter(id=campaign_id).update(**json.loads(line))
                if time.monotonic() - told >= _INTERVAL:
                    told = time.monotonic()
                    news.announce_benchmarks()
    finally:
        del _jobs[campaign_id]
        connection.close()
        news.announce_benchmarks()
