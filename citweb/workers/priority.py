"""Typing and saving come before slower checks and runs, which must not starve either."""

import multiprocessing
import os
import sys
from contextlib import suppress
from threading import Event

import psutil
from django.conf import settings

# Beside a busy program on its core, a worker gets a third of the time. A tester's machine has many.
OWN_NICENESS = 3
# At this it gets a tenth. On a team's server, the busy program is the one that answers typing.
TEAM_NICENESS = 10
_BUSY_PERCENT, _STARVED_PERCENT = 90, 10


def low_niceness() -> int:
    """Only the server knows whether it has accounts, so it tells its workers."""
    return TEAM_NICENESS if settings.ACCOUNTS or settings.REDIS_URL else OWN_NICENESS


def give_way(niceness: int) -> None:
    """Lowers this process's priority, unless `niceness` is 0."""
    if not niceness:
        return
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(max(0, niceness - os.nice(0)))


def keep_from_starving(stopped: Event) -> None:
    """Windows gives a lower priority next to no time while other programs fill every core.

    A worker that this befalls gets the normal priority for the rest of its task.
    """
    if sys.platform != "win32":
        return
    # A process measures its share from one look to the next, so the same objects are kept.
    known: dict[int | None, psutil.Process] = {}
    while not stopped.wait(1):
        is_busy = psutil.cpu_percent() > _BUSY_PERCENT
        earlier, known = known, {}
        for pid in (child.pid for child in multiprocessing.active_children()):
            with suppress(psutil.Error):
                worker = known[pid] = earlier.get(pid) or psutil.Process(pid)
                if worker.cpu_percent() < _STARVED_PERCENT and is_busy and pid in earlier:
                    worker.nice(psutil.NORMAL_PRIORITY_CLASS)
