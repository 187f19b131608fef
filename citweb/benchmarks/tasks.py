"""A campaign's work. Generators' packages and scipy must not load in the server."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from threading import Thread
from typing import Any
from uuid import UUID

from citengine import campaigns
from citengine.campaigns import Published, markup, read_published, report, write
from citengine.processes import kill_family
from citengine.tables import read_table
from citweb.benchmarks import services
from citweb.models import Campaign, Status
from citweb.workers.jobs import JobKind
from citweb.workers.monitor import Monitor

_STOP_SECONDS = 5
# In a session of its own, a terminal's Ctrl-C does not reach it.
_APART: dict[str, Any] = {
    "stdin": subprocess.PIPE,
    "stdout": subprocess.PIPE,
    "start_new_session": True,
}


def perform(campaign_id: UUID) -> None:
    """In a process of its own, without Django, whose memory would count in every measurement."""
    campaign, stored = Campaign(id=campaign_id), Campaign.objects.filter(id=campaign_id)
    if not stored.filter(status=Status.QUEUED).update(status=Status.RUNNING, doing="Starting"):
        return
    folder = str(services.folder(campaign))
    command = [sys.executable, "-P", "-m", "citweb.benchmarks.process", folder]
    with (
        Monitor(campaign) as monitor,
        subprocess.Popen(command, **_APART) as process,
    ):
        reader = Thread(target=_follow, args=[process.stdout, monitor], daemon=True)
        reader.start()
        monitor.stop.wait()
        assert process.stdin
        process.stdin.close()
        try:
            process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            kill_family(process.pid)
        reader.join(_STOP_SECONDS)
    running = stored.filter(status=Status.RUNNING)
    running.update(**monitor.fields)
    # One that has ended may be queued again already.
    if running.exists():
        services.abandon(campaign_id)


CAMPAIGNS = JobKind(Campaign, perform, services.abandon, enforce=None, slots=1, gives_way=False)


def _follow(lines: Iterable[bytes], monitor: Monitor) -> None:
    for line in lines:
        monitor.fields = monitor.fields | json.loads(line)
    monitor.stop.set()


def findings(folder: Path, test_seconds: float) -> str:
    return str(markup(report(campaigns.Campaign(folder), test_seconds=test_seconds)))


def report_file(folder: Path, test_seconds: float, extension: str, title: str) -> bytes:
    return write(report(campaigns.Campaign(folder), test_seconds=test_seconds), extension, title)


def published_in(data: bytes, source: str) -> list[Published]:
    return read_published(read_table(data, None, source))
