"""Saving a suite to a file."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from citengine.analysis.coverage.review import Review
from citengine.errors import Problem, TableError
from citengine.exports.registry import export, format_of
from citengine.suites.suite import Suite


def save(
    suite: Suite | Review,
    path: str | os.PathLike[str],
    format: str | None = None,
    **options: object,
) -> None:
    """By default in the extension's format. A failure leaves an older file as it was."""
    with _writing(path):
        data = export(suite, format_of(path) if format is None else format, **options)
    replace_file(path, data)


@contextmanager
def _writing(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        problem = Problem(f"cannot be written: {cause.strerror or cause}.", os.fspath(path))
        raise TableError(problem) from cause


def replace_file(
    path: str | os.PathLike[str], data: bytes, check: Callable[[], None] = lambda: None
) -> None:
    """`check` is called at the last moment, and may raise to leave the file as it is.

    A pipe or a device, such as /dev/stdout, is written to and not replaced.
    """
    if Path(path).is_char_device() or Path(path).is_fifo():
        with _writing(path):
            Path(path).write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    # What `tempfile` makes is private, and on Windows so is a file that leaves its folder.
    draft = target.parent / f".citengine-{token_hex(6)}.tmp"
    try:
        with _writing(path):
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            check()
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.chmod(0o600)  # Windows deletes no file that is read-only.
            draft.unlink()
