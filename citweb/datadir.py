"""The folder that holds the user's projects."""

import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def data_dir() -> Path:
    folder = Path(os.environ.get("CITWEB_DATA_DIR") or user_data_path("citweb", appauthor=False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """This installation's key. It is made on first use, and only its owner can read it."""
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        with NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text()


def refuse_empty(database: Path) -> None:
    """SQLite would take such a file for a new database, and delete the log that is beside it."""
    if database.exists() and not database.stat().st_size:
        raise ImproperlyConfigured(
            f"the database {database} is empty, as after a failed copy or a full disk. "
            "Restore it from a backup, or delete it to start with no projects."
        )
