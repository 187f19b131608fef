"""Users' files, as bytes and as text."""

import math
from functools import partial
from itertools import islice
from pathlib import Path

import charset_normalizer

from citengine.errors import CitError, LimitError, Problem
from citengine.wording import file_size

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_PIECE = 2**20


def read_bytes(path: Path, limit: int, error: type[CitError]) -> bytes:
    try:
        with path.open("rb") as file:
            # In pieces, since one read would reserve the whole limit.
            pieces = iter(partial(file.read, _PIECE), b"")
            data = b"".join(islice(pieces, limit // _PIECE + 1))
    except OSError as cause:
        raise error(Problem(f"cannot be read: {cause.strerror}.", str(path))) from cause
    except ValueError as cause:
        raise error(f"{str(path)!r} is not a possible name for a file.") from cause
    if len(data) > limit:
        raise LimitError(Problem(f"is larger than the limit of {file_size(limit)}.", str(path)))
    return data


def decode(data: bytes, source: str, error: type[CitError]) -> str:
    # Left to choose from every encoding, the library misreads short cp1252 files.
    # Left to rank these three, it takes UTF-8 that is full of symbols for cp1252.
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise error(Problem("is not text in UTF-8, UTF-16 or Windows-1252.", source))
    return str(match)
