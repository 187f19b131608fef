"""Runs a program, measures it, and leaves nothing of it running."""

import signal
import subprocess
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from citengine import limits
from citengine.generators.interface import GeneratorError, Request
from citengine.processes import kill_family, megabytes
from citengine.wording import file_size

_FIRST_LOOK, _LONGEST_WAIT = 0.001, 0.05
_QUOTED_BYTES = 400


def execute(
    line: list[str], folder: Path | None, scratch: Path, request: Request, statuses: Collection[int]
) -> Path:
    """Returns the file, in `scratch`, that holds its standard output."""
    printed, complaints = scratch / "stdout.txt", scratch / "stderr.txt"
    with printed.open("wb") as out, complaints.open("wb") as err, ThreadPoolExecutor(1) as waiter:
        started = time.perf_counter()
        try:
            process = subprocess.Popen(
                line, stdin=subprocess.DEVNULL, stdout=out, stderr=err, cwd=folder or scratch
            )
        except OSError as error:
            raise GeneratorError(f"{line[0]} cannot be started: {error.strerror}.") from error
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        try:
            pause = _FIRST_LOOK
            while not wait([ended], pause).done:
                pause = min(2 * pause, _LONGEST_WAIT)
                resident = megabytes(process.pid, with_children=pause == _LONGEST_WAIT)
                request.usage.megabytes = max(request.usage.megabytes or 0, resident)
                request.monitor.tick()
                _check_output(scratch)
        finally:
            if not ended.done():
                kill_family(process.pid)
    status, finished = ended.result()
    request.usage.seconds = finished - started
    request.usage.is_external = True
    if status not in statuses:
        said = _tail(complaints) or _tail(printed)
        raise GeneratorError(f"{Path(line[0]).name} {ending(status)}. {said}".strip())
    return printed


def ending(status: int) -> str:
    if status < 0:
        return f"was ended by a signal ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def _check_output(scratch: Path) -> None:
    with suppress(FileNotFoundError):
        if sum(file.stat().st_size for file in scratch.iterdir()) > limits.TABLE_BYTES:
            limit = file_size(limits.TABLE_BYTES)
            raise GeneratorError(f"It wrote more than the limit of {limit}.")


def _tail(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _QUOTED_BYTES))
        words = file.read(_QUOTED_BYTES).decode(errors="replace").split()
    return "".join(filter(str.isprintable, " ".join(words)))
