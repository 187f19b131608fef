"""The exports by name, and the default for each extension."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from citengine.api import require_suite
from citengine.coverage import Review
from citengine.errors import OptionError, Problem
from citengine.exports.delimited import write_csv, write_tsv
from citengine.exports.documents import write_json, write_markdown
from citengine.exports.listing import Listing
from citengine.exports.report import write_report
from citengine.exports.workbook import write_workbook
from citengine.suites import Suite


@dataclass(frozen=True)
class Export:
    """`write` takes a `Listing`, and by keyword each of the `options`, which give the defaults.

    One that `shows_coverage` reviews a `Suite` first, which loads numba.
    """

    name: str
    extension: str
    media_type: str
    title: str
    write: Callable[..., bytes]
    options: Mapping[str, object] = field(default_factory=dict)
    shows_coverage: bool = False


_CSV, _TSV = "text/csv; charset=utf-8", "text/tab-separated-values; charset=utf-8"
_HTML = "text/html; charset=utf-8"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

EXPORTS: Mapping[str, Export] = {
    each.name: each
    for each in (
        Export("csv", "csv", _CSV, "Comma-separated", write_csv, {"bom": True}),
        Export("tsv", "tsv", _TSV, "Tab-separated", write_tsv, {"bom": True}),
        Export("xlsx", "xlsx", _XLSX, "Excel workbook", write_workbook, shows_coverage=True),
        Export("json", "json", "application/json", "JSON", write_json),
        Export("md", "md", "text/markdown; charset=utf-8", "Markdown table", write_markdown),
        Export("html", "html", _HTML, "Coverage report", write_report, shows_coverage=True),
    )
}
# An extension's default is the export that is named after it.
FORMATS: Mapping[str, Export] = {
    name: each for name, each in EXPORTS.items() if name == each.extension
}


def export(suite: Suite | Review, format: str, **options: object) -> bytes:
    """A generated suite, or the review of any suite, as the export of this name.

    Every export takes `ids=False`, which leaves out the Test ID column.
    """
    if format not in EXPORTS:
        raise OptionError(f"'{format}' is not an export format. Use one of {', '.join(EXPORTS)}.")
    settings = _settings(EXPORTS[format], options)
    if not isinstance(suite, Review):
        require_suite(suite)
    listing = Listing(suite, ids=settings.pop("ids"))
    return EXPORTS[format].write(listing, **settings)


def _settings(chosen: Export, options: Mapping[str, object]) -> dict[str, Any]:
    defaults = {"ids": True, **chosen.options}
    for name, value in options.items():
        if name not in defaults:
            raise OptionError(
                f"The export '{chosen.name}' has no option '{name}'. It has: {', '.join(defaults)}."
            )
        if not isinstance(value, kind := type(defaults[name])):
            raise OptionError(f"The option '{name}' must be a {kind.__name__}, not {value!r}.")
    return {**defaults, **options}


def format_of(path: str | os.PathLike[str]) -> str:
    """The name of the default export for a file's extension."""
    extension = PurePath(path).suffix.removeprefix(".").lower()
    if extension not in FORMATS:
        choices = ", ".join(f".{known}" for known in FORMATS)
        message = f"the file's name must end in one of {choices}, to tell the format."
        raise OptionError(Problem(message, os.fspath(path)))
    return extension
