"""What happens inside a local worker process."""

import os
import signal
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from threading import Thread
from uuid import UUID

import django

import citengine
from citweb import news


def start_analyst() -> None:
    # Python's own handler would wait for compiled code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_exit_with_server, daemon=True).start()


def start_runner(pipe: Connection) -> None:
    start_analyst()
    django.setup()
    send_news_through(pipe)


def send_news_through(pipe: Connection) -> None:
    # A write this short is atomic, so there is no lock that a killed worker could leave held.
    news.send_through(lambda group: pipe.send_bytes(group.encode()))


def warm_up() -> None:
    citengine.warm_up()


def perform(run_id: UUID) -> None:
    from citweb.runs import job  # It needs Django to be set up.

    job.perform(run_id)


def _exit_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)
