"""The formats that a suite can be exported in."""

import os
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import NamedTuple

from citengine.errors import OptionError, Problem
from citengine.exports.delimited import write_csv, write_tsv
from citengine.generation.suite import Suite


class Format(NamedTuple):
    media_type: str
    write: Callable[[Suite], bytes]


def _write_xlsx(suite: Suite) -> bytes:
    # openpyxl takes longer to load than a small run takes in all.
    from citengine.exports.workbook import write_workbook

    return write_workbook(suite)


FORMATS: Mapping[str, Format] = {
    "csv": Format("text/csv; charset=utf-8", write_csv),
    "tsv": Format("text/tab-separated-values; charset=utf-8", write_tsv),
    "xlsx": Format(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _write_xlsx
    ),
}


def export(suite: Suite, format: str) -> bytes:
    """The suite as a download, in the format with this extension."""
    if format not in FORMATS:
        raise OptionError(f"'{format}' is not an export format. Use one of {', '.join(FORMATS)}.")
    return FORMATS[format].write(suite)


def format_of(path: str | os.PathLike[str]) -> str:
    """The key in `FORMATS` that a file's name asks for."""
    extension = PurePath(path).suffix.removeprefix(".").lower()
    if extension not in FORMATS:
        choices = ", ".join(f".{known}" for known in FORMATS)
        message = f"the file's name must end in one of {choices}, to tell the format."
        raise OptionError(Problem(message, os.fspath(path)))
    return extension
