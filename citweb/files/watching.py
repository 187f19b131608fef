"""The keepers of this server's files, each with a thread that looks at its file now and then.

Looking costs one `stat`. Unlike the system's notices of changes, it needs no access to the folder's
other files, and works on a network drive and for a file that is replaced.
"""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.http import Http404

from citweb.files.keeper import RETRY_SECONDS, SAFE, Keeper, Trouble
from citweb.web.errors import explained

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.2
# For the last write, which may wait for a worker.
_STOP_SECONDS = 15

keepers: list[Keeper] = []


def keepers_of(project_id: UUID) -> list[Keeper]:
    return [] if settings.ACCOUNTS else [k for k in keepers if k.project_id == project_id]


@contextmanager
def watching(opened: list[Keeper]) -> Iterator[None]:
    """On the way out, it writes what is still unwritten."""
    keepers.extend(opened)
    stopped = Event()
    threads = [Thread(target=_watch, args=[each, stopped], daemon=True) for each in opened]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopped.set()
        for keeper, thread in zip(opened, threads, strict=True):
            # A suite that is still being read is read again the next time.
            if not (keeper.trouble and keeper.trouble.is_progress):
                thread.join(_STOP_SECONDS)
        keepers.clear()


def _watch(keeper: Keeper, stopped: Event) -> None:
    name, pause = keeper.file.name, 0.0
    try:
        while not stopped.wait(pause) and not settings.ACCOUNTS:
            pause = LOOK_SECONDS if _look(keeper) else RETRY_SECONDS
        if settings.ACCOUNTS:
            _say(f"{name} is no longer kept, since the server now has accounts.")
        elif trouble := keeper.finish():
            _say(f"{trouble.title} {SAFE} Open the file again to go on.")
    except (ObjectDoesNotExist, Http404):
        _say(f"The project was deleted. {name} is left as it is.")
    finally:
        connection.close()


def _look(keeper: Keeper) -> bool:
    """Says whether that went well."""
    try:
        keeper.look()
    except (ObjectDoesNotExist, Http404):
        raise
    except Exception as error:
        if not (known := explained(error)):
            logger.exception("Keeping %s failed.", keeper.file.name)
        reason = known[0] if known else "citweb itself failed. The server's log has the cause."
        keeper.show(Trouble(f"{keeper.file.name} is not kept up to date.", reason, may_pass=True))
        return False
    return True


def _say(message: str) -> None:
    with suppress(OSError):  # The terminal may be closing.
        print(message, file=sys.stderr, flush=True)
