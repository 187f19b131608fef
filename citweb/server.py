"""Starts and stops everything: the database, the workers and the web server."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address
from threading import Thread
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.core.signals import request_finished
from django.db import DatabaseError, connection

if TYPE_CHECKING:
    from citweb.files.opening import Named
    from citweb.workers.local import LocalWorkers

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class StartError(Exception):
    """Says why the server cannot start, and what to change."""


def serve(
    host: str,
    port: int,
    *,
    named: "Named | None" = None,
    on_ready: Callable[[str], None] | None = None,
    handle_signals: bool = True,
) -> None:
    """Serves until Ctrl-C or SIGTERM. `on_ready` is given the address of the page to open."""
    # These need Django to be set up, and Daphne installs its event loop on import.
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server, twisted_loop
    from django.contrib.auth.models import User

    from citweb import workers
    from citweb.accounts import first_account
    from citweb.asgi import application
    from citweb.files.disk import FileError
    from citweb.files.opening import Opening
    from citweb.files.watching import watching
    from citweb.web import notifications

    settings.ALLOWED_HOSTS += [n for n in host_names(host) if n not in settings.ALLOWED_HOSTS]

    def ready() -> None:
        workers.install(local_workers)
        local_workers.start()
        shown = _bracketed(EVERY_ADDRESS.get(host, host))
        url = f"http://{shown}:{server.listening_addresses[0][1]}/"
        said = ""
        if opening:
            project, keepers, said = opening.open()
            stack.enter_context(watching(keepers))
            url += project.get_absolute_url().removeprefix("/")
        print(f"citweb is running at {url}", *filter(None, [said]), sep="\n")
        print(f"Projects are kept in {store}. Press Ctrl-C to stop.", flush=True)
        if settings.ACCOUNTS:
            print(first_account.NOTICE, flush=True)
        if not (is_loopback(host) or settings.HTTPS):
            print("Warning: passwords and projects travel unencrypted.", file=sys.stderr)
        if on_ready:
            on_ready(url)

    store = settings.DATA_DIR if connection.vendor == "sqlite" else connection.display_name
    with _sole_use_of_data(named is not None):
        notifications.deliver_on(twisted_loop)
        try:
            call_command("migrate", verbosity=0, interactive=False)
            # Once there is an account, a forgotten setting must not lay its projects open.
            settings.ACCOUNTS |= not is_loopback(host) or User.objects.exists()
            local_workers = _workers()
            local_workers.recover()
        except DatabaseError as error:
            raise StartError(f"the database in {store} is unusable: {error}.") from error
        connection.close()
        if named and settings.ACCOUNTS:
            raise StartError(
                "it opens a file only without accounts, or everyone who signs in could write to "
                "it. Listen on this computer alone, with a --data-dir that has no accounts."
            )
        if not settings.ACCOUNTS:
            first_account.watch_for_one()
        # Each request has a thread of its own, whose connection nothing else would use or close.
        request_finished.connect(lambda **_: connection.close(), weak=False)
        # No keystroke should wait for a sweep over every module.
        gc.freeze()
        server = Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            signal_handlers=handle_signals,
            ready_callable=ready,
        )
        try:
            opening = Opening(named) if named else None
            with ExitStack() as stack:
                # Last, since the files' last edits may need a worker.
                stack.callback(local_workers.stop)
                server.run()
                _let_requests_end(twisted_loop)
        except FileError as error:
            raise StartError(str(error)) from error
        if not server.listening_addresses:
            raise StartError(f"it cannot listen on {host}, port {port}. Choose another port.")


def _let_requests_end(loop: asyncio.AbstractEventLoop) -> None:
    """Python exits after the threads of the last requests, which may wait for the stopped loop."""
    # That a request is broken off is no news now.
    loop.set_exception_handler(lambda *_: None)
    Thread(target=loop.run_forever, daemon=True).start()


def host_names(host: str) -> list[str]:
    """The names by which a browser may ask for a server that listens on `host`."""
    if host not in EVERY_ADDRESS:
        return [_bracketed(host)]
    names = [socket.gethostname()]
    with suppress(OSError):
        names += socket.gethostbyname_ex(names[0])[2]
    return names


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return host == "localhost" or ip_address(host).is_loopback
    return False


def _workers() -> "LocalWorkers":
    from citweb.workers.jobs import job_kinds
    from citweb.workers.local import LocalWorkers

    if settings.REDIS_URL:
        from citweb.workers.celery import CeleryWorkers

        return CeleryWorkers(job_kinds())
    return LocalWorkers(job_kinds())


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


@contextmanager
def _sole_use_of_data(opens_file: bool) -> Iterator[None]:
    """A second server would take the first one's runs for interrupted."""
    with (settings.DATA_DIR / "server.lock").open("w") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            advice = "Stop it, or use another data folder."
            if opens_file:
                advice += " It cannot take a file that it was not started with."
            raise StartError(f"another citweb is using {settings.DATA_DIR}. {advice}")
        yield
