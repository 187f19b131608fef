"""A server that is open to everyone closes as soon as it has an account.

It looks for one in a thread, so that no request pays for a query. While it is open it holds a
lock, by which `adduser` knows when it has closed.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import locks
from django.db import DatabaseError, connection

from citweb.web import notifications

NOTICE = "Everyone must sign in. `citweb-manage adduser NAME` adds accounts."
_LOOK_SECONDS = 0.5


def watch_for_one() -> None:
    Thread(target=_watch, daemon=True).start()


def wait_until_noticed() -> None:
    with _being_open():
        pass


def _watch() -> None:
    with _being_open():
        while not _has_account():
            time.sleep(_LOOK_SECONDS)
        settings.ACCOUNTS = True
    connection.close()
    print(NOTICE, flush=True)
    # Each open tab's socket then asks again whether its visitor may listen.
    notifications.notify(notifications.ALL_PROJECTS)
    notifications.notify(notifications.BENCHMARKS)


def _has_account() -> bool:
    with suppress(DatabaseError):
        return User.objects.exists()
    connection.close()
    return False


@contextmanager
def _being_open() -> Iterator[None]:
    with (settings.DATA_DIR / "open.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
