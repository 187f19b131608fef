"""Runs tasks in forked processes, under limits, and leaves nothing of them behind.

A fork costs milliseconds, and has the kernels that this process has loaded.
"""

import gc
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from multiprocessing.connection import Connection, Pipe, wait
from threading import Thread
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from citengine.errors import CitError
from citengine.generators.programs import ending
from citengine.processes import kill_family, megabytes

K = TypeVar("K")
# It yields what it finds, and a `Deadline` whenever its time starts again.
Task = Callable[[], Iterator[Any]]

_FIRST_DEADLINE = 300
_LOOK_SECONDS = 0.1


class Deadline(NamedTuple):
    seconds: float


@dataclass
class Ending:
    """`latest` is the last that the task yielded. `failure` is empty if it ran to its end."""

    latest: Any = None
    failure: str = ""
    timed_out: bool = False


class _Last(NamedTuple):
    failure: str


@dataclass
class _Child(Generic[K]):
    key: K
    pid: int
    pipe: Connection
    scratch: tempfile.TemporaryDirectory[str]
    allowed: float = _FIRST_DEADLINE
    since: float = field(default_factory=time.monotonic)
    weighed: float = field(default_factory=time.monotonic)
    ending: Ending = field(default_factory=Ending)
    vanished: bool = False


def isolated(
    tasks: Iterable[tuple[K, Task]],
    memory: float,
    parallel: int = 1,
    on_change: Callable[[list[K]], None] = lambda _: None,
) -> Generator[tuple[K, Ending], None, None]:
    """Each task's ending, as it comes. `memory` is in MB, for a task and all that it starts.

    `on_change` is told which tasks are under way: in the end, none.
    """
    waiting, running = iter(tasks), list[_Child[K]]()
    told: list[K] | None = None
    try:
        while True:
            for key, task in islice(waiting, parallel - len(running)):
                running.append(_start(key, task, [child.pipe for child in running]))
            if (keys := [child.key for child in running]) != told:
                on_change(told := keys)
            if not running:
                return
            wait([child.pipe for child in running], _LOOK_SECONDS)
            for child in [child for child in running if _has_ended(child, memory)]:
                running.remove(child)
                _clear(child)
                yield child.key, child.ending
    finally:
        for child in running:
            _clear(child)


def _start(key: K, task: Task, others: list[Connection]) -> _Child[K]:
    ours, theirs = Pipe()
    scratch = tempfile.TemporaryDirectory(prefix="citengine-", ignore_cleanup_errors=True)
    if not (pid := os.fork()):
        for pipe in (ours, *others):
            pipe.close()
        _serve(task, theirs, scratch.name)
    theirs.close()
    return _Child(key, pid, ours, scratch)


def _serve(task: Task, pipe: Connection, scratch: str) -> NoReturn:
    try:
        os.setsid()
        # A sweep over the inherited objects would copy their pages.
        gc.freeze()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        tempfile.tempdir = os.environ["TMPDIR"] = scratch
        sys.stdout = sys.stderr = open(os.devnull, "r+")  # noqa: PTH123, SIM115
        for stream in range(3):
            os.dup2(sys.stdout.fileno(), stream)
        Thread(target=_end_with_parent, args=[pipe], daemon=True).start()
        pipe.send(_Last(_perform(task, pipe)))
    finally:
        os._exit(0)


def _perform(task: Task, pipe: Connection) -> str:
    try:
        for message in task():
            pipe.send(message)
    except CitError as error:
        return str(error.problems[0])
    except BaseException as error:
        return f"It failed: {error!r:.400}."
    return ""


def _end_with_parent(pipe: Connection) -> None:
    """The parent never writes, so the pipe is readable only once the parent is gone."""
    pipe.poll(None)
    os.killpg(0, signal.SIGKILL)


def _has_ended(child: _Child[K], memory: float) -> bool:
    found = child.ending
    while child.pipe.poll():
        try:
            message = child.pipe.recv()
        except (EOFError, OSError):
            child.vanished = True
            return True
        if isinstance(message, _Last):
            found.failure = message.failure
            return True
        if isinstance(message, Deadline):
            child.allowed, child.since = message.seconds, time.monotonic()
        else:
            found.latest = message
    now = time.monotonic()
    if now - child.since > child.allowed:
        found.failure, found.timed_out = f"It took more than {child.allowed:g} s.", True
    elif now - child.weighed >= _LOOK_SECONDS:
        child.weighed = now
        if megabytes(child.pid) > memory:
            found.failure = f"It passed the memory limit of {memory:,g} MB."
    return bool(found.failure)


def _clear(child: _Child[K]) -> None:
    # The family includes those that left the process group, and the group those that were orphaned.
    kill_family(child.pid)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(child.pid, 0)[1])
    if child.vanished:
        child.ending.failure = f"It {ending(status)}."
    child.pipe.close()
    child.scratch.cleanup()
