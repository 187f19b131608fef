"""A server, and at will PostgreSQL, Redis and Celery workers, in a temporary folder."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from citengine.processes import kill_family

T = TypeVar("T")

# Long enough for the kernels' first compilation on a busy machine.
PATIENCE = 180
PASSWORD = "only for a throwaway server"
_MANAGE = (sys.executable, "-c", "from citweb.cli import manage; manage()")
_CITWEB = (sys.executable, "-c", "from citweb.cli import main; main()", "--no-browser")
_ADD_USERS = """
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
password = make_password({password!r})
User.objects.bulk_create(User(username=name, password=password) for name in {names!r})
"""


def program(name: str) -> str | None:
    """Debian keeps PostgreSQL's server off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, folders)]))


def has_services() -> bool:
    return all(map(program, ["initdb", "postgres", "redis-server"]))


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return str(taken.getsockname()[1])


def until(condition: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Nothing came of {PATIENCE} s of waiting.")
        time.sleep(0.05)
    return found


class Service:
    """A process and all that it starts. Making one does not wait for it."""

    def __init__(self, log: Path, ready: str, command: list[str], **options: Any) -> None:
        self.log, self._ready = log, ready
        with log.open("w") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output, **options)

    def wait(self) -> None:
        until(
            lambda: (
                self._ready in self.log.read_text(errors="replace")
                or self.process.poll() is not None
            )
        )
        if self.process.poll() is not None:
            raise RuntimeError(self.log.read_text(errors="replace"))

    def kill(self) -> None:
        if self.process.poll() is None:
            kill_family(self.process.pid)
        self.process.wait()

    def quit(self) -> None:
        """PostgreSQL's way to stop at once, with its children and its shared memory."""
        if sys.platform != "win32":
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        self.kill()


class Installation:
    def __init__(self, folder: Path, cleanup: ExitStack, variables: dict[str, str]) -> None:
        self._folder, self._cleanup = folder, cleanup
        self._port, self._redis_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self._port}/"
        ours = ("CITWEB_", "DJANGO_")
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        self.variables |= {"CITWEB_DATA_DIR": str(folder / "data"), **variables}
        self.services: list[Service] = []

    def postgres(self) -> None:
        folder = Path(self._cleanup.enter_context(TemporaryDirectory(prefix="citweb-postgres-")))
        # PostgreSQL refuses to run as root.
        options: dict[str, Any] = {"cwd": folder}
        if sys.platform != "win32" and os.geteuid() == 0:
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        initdb = [str(program("initdb")), "-N", "-A", "trust", "-U", "citweb", "-E", "UTF8", "."]
        subprocess.run([*initdb, "--no-locale"], check=True, capture_output=True, **options)
        port = free_port()
        command = [str(program("postgres")), "-D", ".", "-h", "127.0.0.1", "-p", port, "-k", ""]
        service = self._start("ready to accept connections", command, **options)
        self._cleanup.callback(service.quit)
        service.wait()
        self.variables["CITWEB_DATABASE_URL"] = f"postgresql://citweb@127.0.0.1:{port}/postgres"

    def redis(self) -> Service:
        options = ["--bind", "127.0.0.1", "--port", self._redis_port, "--save", ""]
        self.variables["CITWEB_REDIS_URL"] = f"redis://127.0.0.1:{self._redis_port}/0"
        service = self._start("Ready to accept", ["redis-server", *options], cwd=self._folder)
        service.wait()
        return service

    def add_users(self, names: list[str]) -> None:
        script = _ADD_USERS.format(password=PASSWORD, names=names)
        for arguments in (["migrate"], ["shell", "-c", script]):
            subprocess.run([*_MANAGE, *arguments, "-v0"], check=True, env=self.variables)

    def server(self) -> Service:
        return self._start("is running at", [*_CITWEB, "--port", self._port])

    def worker(self) -> Service:
        """A Celery worker that takes one run at a time."""
        return self._start("is ready.", [*_MANAGE, "worker"], {"CITWEB_WORKERS": "1"})

    def _start(
        self, ready: str, command: list[str], more: dict[str, str] | None = None, **options: Any
    ) -> Service:
        log = self._folder / f"{len(self.services)}.log"
        service = Service(log, ready, command, env=self.variables | (more or {}), **options)
        self.services.append(service)
        self._cleanup.callback(service.kill)
        return service


@contextmanager
def installation(**variables: str) -> Iterator[Installation]:
    with (
        TemporaryDirectory(prefix="citweb-", ignore_cleanup_errors=True) as folder,
        ExitStack() as cleanup,
    ):
        yield Installation(Path(folder), cleanup, variables)
