"""The formats that a suite can be exported in."""

import os
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import NamedTuple

from citengine.analysis.coverage.review import Review
from citengine.api import require_suite
from citengine.errors import OptionError, Problem
from citengine.exports.delimited import write_csv, write_tsv
from citengine.exports.documents import write_json, write_markdown
from citengine.exports.listing import Listing
from citengine.exports.report import write_report
from citengine.suites.suite import Suite


class Format(NamedTuple):
    media_type: str
    write: Callable[[Listing], bytes]


def _write_xlsx(listing: Listing) -> bytes:
    # openpyxl takes longer to load than a small run takes in all.
    from citengine.exports.workbook import write_workbook

    return write_workbook(listing)


FORMATS: Mapping[str, Format] = {
    "csv": Format("text/csv; charset=utf-8", write_csv),
    "tsv": Format("text/tab-separated-values; charset=utf-8", write_tsv),
    "xlsx": Format(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _write_xlsx
    ),
    "json": Format("application/json", write_json),
    "md": Format("text/markdown; charset=utf-8", write_markdown),
    "html": Format("text/html; charset=utf-8", write_report),
}


def export(suite: Suite | Review, format: str) -> bytes:
    """A generated suite, or the review of any suite, as a file with this extension.

    "xlsx" and "html" show coverage, so they review a `Suite` first, which loads numba.
    """
    if format not in FORMATS:
        raise OptionError(f"'{format}' is not an export format. Use one of {', '.join(FORMATS)}.")
    if not isinstance(suite, Review):
        require_suite(suite)
    return FORMATS[format].write(Listing(suite))


def format_of(path: str | os.PathLike[str]) -> str:
    """The key in `FORMATS` that a file's name asks for."""
    extension = PurePath(path).suffix.removeprefix(".").lower()
    if extension not in FORMATS:
        choices = ", ".join(f".{known}" for known in FORMATS)
        message = f"the file's name must end in one of {choices}, to tell the format."
        raise OptionError(Problem(message, os.fspath(path)))
    return extension
