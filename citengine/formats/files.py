"""Users' files, as bytes and as text."""

import codecs
import math
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from citengine.errors import CitError, LimitError, OptionError, Problem, Span
from citengine.wording import file_size

_ENCODINGS = {"utf_8": "utf-8", "utf_16": "utf-16", "cp1252": "windows-1252"}
_REMEDY = "name its encoding, such as windows-1251 or shift_jis, or save it as UTF-8."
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


class Text(NamedTuple):
    """`notes` says so if the encoding had to be assumed."""

    text: str
    encoding: str
    notes: tuple[Problem, ...] = ()


def read_text(data: bytes, source: str, error: type[CitError], encoding: str | None = None) -> Text:
    """The bytes as UTF-8 or UTF-16, or else in the named encoding, or else as Windows-1252."""
    # Left to choose from every encoding, the library misreads short cp1252 files.
    # Left to rank these three, it takes UTF-8 that is full of symbols for cp1252.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda match: list(_ENCODINGS).index(match.encoding), default=None)
    # A command names one encoding for its model and its table, and only one of them may need it.
    is_unicode = match is not None and match.encoding != "cp1252" and not data.isascii()
    if encoding is not None and not is_unicode:
        return Text(_named(data, source, error, encoding), encoding)
    if match is None:
        raise error(Problem(f"is not text in UTF-8, UTF-16 or Windows-1252: {_REMEDY}", source))
    text, name = str(match), _ENCODINGS[match.encoding]
    if not is_unicode and not data.isascii():
        message = f"this is not UTF-8, so Windows-1252 is assumed. If letters look wrong, {_REMEDY}"
    elif encoding is not None and not _codec(encoding).startswith(name):
        message = f"this is {name.upper()}, so it is not read as {encoding}."
    else:
        return Text(text, name)
    return Text(text, name, (Problem(message, source, None, "note"),))


def decode(data: bytes, source: str, error: type[CitError]) -> str:
    return read_text(data, source, error).text


def _named(data: bytes, source: str, error: type[CitError], encoding: str) -> str:
    try:
        return data.decode(_codec(encoding))
    except UnicodeError as cause:
        line = data.count(b"\n", 0, getattr(cause, "start", 0)) + 1
        message = f"is not text in {encoding}. Name another encoding."
        raise error(Problem(message, source, Span.at(line))) from cause


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)  # This refuses the codecs that are not for text, such as zip.
        return codecs.lookup(encoding).name
    except (LookupError, ValueError) as cause:
        raise OptionError(
            f"There is no encoding {encoding!r}. Some are utf-8, windows-1251 and shift_jis."
        ) from cause
