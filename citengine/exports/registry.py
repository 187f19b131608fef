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
from citengine.exports.gherkin import write_gherkin
from citengine.exports.github import write_github
from citengine.exports.listing import Listing
from citengine.exports.managers import write_azure, write_testrail, write_xray
from citengine.exports.marks import with_marks
from citengine.exports.plan import write_plan
from citengine.exports.report import write_report
from citengine.exports.workbook import write_workbook
from citengine.suites import Suite


@dataclass(frozen=True)
class Export:
    """`write` takes a `Listing`, and by keyword each of the `options`, which give the defaults.

    One that has the option `steps` is for people to execute. One that `shows_coverage` reviews a
    `Suite` first, which loads numba.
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
_MARKDOWN, _TEXT = "text/markdown; charset=utf-8", "text/plain; charset=utf-8"

_REPORT = {"heading": "", "remarks": ""}
_MARKS = {"mark_invalid": False}
_STEPS = {"steps": None, "title": ""}
_RUN = {**_STEPS, "run": "", "date": ""}

EXPORTS: Mapping[str, Export] = {
    each.name: each
    for each in (
        Export("csv", "csv", _CSV, "Comma-separated", write_csv, {"bom": True, **_MARKS}),
        Export("tsv", "tsv", _TSV, "Tab-separated", write_tsv, {"bom": True, **_MARKS}),
        Export("xlsx", "xlsx", _XLSX, "Excel workbook", write_workbook, shows_coverage=True),
        Export("json", "json", "application/json", "JSON", write_json),
        Export("md", "md", _MARKDOWN, "Markdown table", write_markdown, _MARKS),
        Export(
            "html", "html", _HTML, "Coverage report", write_report, _REPORT, shows_coverage=True
        ),
        Export("plan", "xlsx", _XLSX, "Test plan", write_plan, _RUN),
        Export("gherkin", "feature", _TEXT, "Gherkin", write_gherkin, _RUN),
        Export("testrail", "csv", _CSV, "TestRail", write_testrail, _STEPS),
        Export("xray", "csv", _CSV, "Xray", write_xray, _STEPS),
        Export("azure", "csv", _CSV, "Azure DevOps", write_azure, _STEPS),
        Export("github", "json", "application/json", "GitHub Actions matrix", write_github),
    )
}
# The tables and the report. Each is named after its extension, and is that extension's default.
FORMATS: Mapping[str, Export] = {
    name: each for name, each in EXPORTS.items() if name == each.extension
}


def export(suite: Suite | Review, format: str, **options: object) -> bytes:
    """A generated suite, or the review of any suite, as the export of this name.

    `ids=False` leaves out the Test ID column, in all but the exports that people execute.
    """
    settings = _settings(export_named(format), options)
    if not isinstance(suite, Review):
        require_suite(suite)
    if settings.pop("mark_invalid", False):
        suite = with_marks(suite)
    listing = Listing(suite, ids=settings.pop("ids", True))
    return EXPORTS[format].write(listing, **settings)


def export_named(name: str) -> Export:
    if name not in EXPORTS:
        raise OptionError(f"'{name}' is not an export format. Use one of {', '.join(EXPORTS)}.")
    return EXPORTS[name]


def _settings(chosen: Export, options: Mapping[str, object]) -> dict[str, Any]:
    defaults = {**({} if "steps" in chosen.options else {"ids": True}), **chosen.options}
    for name, value in options.items():
        if name not in defaults:
            raise OptionError(
                f"The export '{chosen.name}' has no option '{name}'. It has: {', '.join(defaults)}."
            )
        if defaults[name] is not None and not isinstance(value, kind := type(defaults[name])):
            raise OptionError(f"The option '{name}' must be a {kind.__name__}, not {value!r}.")
    return {**defaults, **options}


def format_of(path: str | os.PathLike[str]) -> str:
    """The name of the default export for a file's extension: the first that has it."""
    extension = PurePath(path).suffix.removeprefix(".").lower()
    for each in EXPORTS.values():
        if each.extension == extension:
            return each.name
    choices = ", ".join(dict.fromkeys(f".{each.extension}" for each in EXPORTS.values()))
    message = f"the file's name must end in one of {choices}, to tell the format."
    raise OptionError(Problem(message, os.fspath(path)))
