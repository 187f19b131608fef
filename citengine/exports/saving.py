"""Saving a suite to a file."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from citengine.analysis.review import Review
from citengine.errors import Problem, TableError
from citengine.exports.registry import export, format_of
from citengine.generation.suite import Suite


def save(suite: Suite | Review, path: str | os.PathLike[str]) -> None:
    """Takes the format from the extension. A failure leaves an older file as it was."""
    try:
        data = export(suite, format_of(path))
        _replace(Path(os.path.realpath(path)), data)
    except OSError as cause:
        problem = Problem(f"cannot be written: {cause.strerror or cause}.", os.fspath(path))
        raise TableError(problem) from cause


def _replace(target: Path, data: bytes) -> None:
    # A file in a temporary folder gets the usual permissions. A temporary file would be private.
    with TemporaryDirectory(prefix=".citengine-", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
