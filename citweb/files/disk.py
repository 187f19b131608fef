"""A file that was named on the command line. Nothing else in citweb touches a user's files."""

import codecs
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from citengine import CitError
from citengine.exports import replace_file
from citengine.tables import read_text
from citengine.wording import file_size
from citweb import limits
from citweb.web.text import storable

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class FileError(Exception):
    """Says why a file cannot be read or written."""


class Spelling(NamedTuple):
    """How a text is spelled in bytes."""

    encoding: str = "utf-8"
    mark: bytes = b""
    newline: str = "\n"

    def encode(self, text: str) -> bytes:
        return self.mark + text.replace("\n", self.newline).encode(self.encoding)

    def for_excel(self) -> "Spelling":
        """Without a mark, it reads UTF-8 in the local code page."""
        return self._replace(mark=codecs.BOM_UTF8) if self.encoding == "utf-8" else self


class NamedFile:
    """A link is followed once, at the start. One that comes later, as from git, is refused."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.name, self.path, self._encoding = storable(path.name), _real(path), encoding
        self.place, self.spelling = storable(str(self.path)), Spelling()

    def stamp(self) -> tuple[int, ...]:
        """It changes when the file does."""
        try:
            facts = self.path.lstat()
        except OSError:
            return ()
        return facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino, facts.st_mode

    def read_bytes(self) -> bytes:
        """Empty if there is no such file."""
        try:
            self._require_same_place()
            if self.path.stat().st_size > limits.UPLOAD_BYTES:
                raise FileError(f"It is larger than the limit of {file_size(limits.UPLOAD_BYTES)}.")
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise FileError(f"{error.strerror}.") from error

    def read(self) -> str:
        """Notes the file's spelling too, for `write`."""
        if not (data := self.read_bytes()):
            return ""
        try:
            text, encoding, _ = read_text(data, "", CitError, self._encoding)
        except CitError as error:
            raise FileError(f"It {error.problems[0].message.removeprefix('It ')}") from error
        if "\0" in text:
            raise FileError("It is not text.")
        mark = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark)), b"")
        # The commonest line end, where they are mixed.
        both = text.count("\r\n")
        ends = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
        self.spelling = Spelling(
            _BYTE_ORDER_MARKS.get(mark, encoding), mark, max(ends, key=ends.__getitem__)
        )
        return storable(text.removeprefix("\ufeff"))

    def write(self, text: str, check: Callable[[], None]) -> None:
        """As `replace_file`. Raises `UnicodeEncodeError` if the encoding lacks a character."""
        data = self.spelling.encode(text)
        if len(data) > limits.UPLOAD_BYTES:
            raise FileError(f"It would pass the limit of {file_size(limits.UPLOAD_BYTES)}.")
        try:
            self._require_same_place()
            # To replace a file needs no right to write it.
            if self.path.exists() and not os.access(self.path, os.W_OK):
                raise FileError("It is read-only.")
            replace_file(self.path, data, check)
        except (CitError, OSError) as error:
            cause = error.__cause__ or error
            if isinstance(cause, PermissionError):
                reason = "Another program, such as Excel, has it open, or its folder is read-only"
            else:
                reason = getattr(cause, "strerror", None) or str(cause)
            raise FileError(f"{reason}.") from error

    def _require_same_place(self) -> None:
        if _real(self.path) != self.path or self.path.is_symlink():
            raise FileError(
                "It has become a link to another file. Start citweb again to follow it."
            )
        if self.path.exists() and not self.path.is_file():
            raise FileError("It is a folder or a device.")


def _real(path: Path) -> Path:
    # `Path.resolve` raises for links that go round in a circle.
    return Path(os.path.realpath(path))
