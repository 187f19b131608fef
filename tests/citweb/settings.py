"""The product's settings, pointed away from the user's own data."""

import os
from tempfile import TemporaryDirectory

_data = TemporaryDirectory(prefix="citweb-tests-", ignore_cleanup_errors=True)
os.environ["CITWEB_DATA_DIR"] = _data.name

from citweb.settings import *  # noqa: E402, F403
from citweb.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, because a run's monitor has a connection of its own.
(DATA_DIR / "test").mkdir()
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test" / "citweb.sqlite3"}
