"""Has a campaign's process started and watched, in the server or in a Celery worker alike."""

import json
import logging
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from threading import Event, Thread
from typing import Any
from uuid import UUID

from django.db import OperationalError, connection
from django.db.models import F

from citweb import news
from citweb.benchmarks import runner
from citweb.models import Campaign, Status

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.3
_STOP_SECONDS = 5


def conduct(campaign_id: UUID, stopping: Event) -> None:
    """Returns once the campaign has ended. One that is no longer queued is left alone."""
    queued = Campaign.objects.filter(id=campaign_id, status=Status.QUEUED)
    try:
        if not stopping.is_set() and queued.update(status=Status.RUNNING, doing="Starting"):
            logger.info("Campaign %s starts.", campaign_id)
            _run(Campaign(id=campaign_id), stopping)
            runner.end(campaign_id)
    except OperationalError as error:
        # The watchdog ends the campaign once the database is back.
        logger.error("Campaign %s could not be stored: %s", campaign_id, error)
    finally:
        connection.close()


def _run(campaign: Campaign, stopping: Event) -> None:
    command = [sys.executable, "-P", "-m", "citweb.benchmarks.job", str(runner.folder(campaign))]
    running = Campaign.objects.filter(id=campaign.id, status=Status.RUNNING)
    wanted, latest, told = running.filter(stop_requested=False), dict[str, Any](), None
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        assert process.stdin
        (reader := Thread(target=_read, args=[process.stdout, latest], daemon=True)).start()
        while reader.is_alive() and not stopping.is_set():
            if not wanted.update(heartbeats=F("heartbeats") + 1, **(step := latest.copy())):
                break
            if step != told:
                told = step
                news.announce_benchmarks()
            reader.join(_LOOK_SECONDS)
        process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_STOP_SECONDS)
        process.kill()
        reader.join(_STOP_SECONDS)
    running.update(**latest)


def _read(lines: Iterable[bytes], latest: dict[str, Any]) -> None:
    for line in lines:
        latest.update(json.loads(line))
