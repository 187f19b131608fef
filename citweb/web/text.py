"""Users' text, made fit to store."""

import re

from citweb import limits
from citweb.web.errors import RequestError

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    """Line ends become `\\n`, and what a database cannot hold becomes a visible mark."""
    return _UNSTORABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def tidy_name(name: str) -> str:
    name = " ".join(storable(name).split())
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise RequestError(f"A name needs from 1 to {limits.NAME_LENGTH} characters.")
    return name
