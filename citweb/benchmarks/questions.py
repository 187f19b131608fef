"""For the analysis workers, since generators' packages and scipy must not load in the server."""

from pathlib import Path

from citengine.campaigns import Campaign, Published, markup, read_published, report, write
from citengine.tables import read_table


def findings(folder: Path, test_seconds: float) -> str:
    return str(markup(report(Campaign(folder), test_seconds=test_seconds)))


def report_file(folder: Path, test_seconds: float, extension: str, title: str) -> bytes:
    return write(report(Campaign(folder), test_seconds=test_seconds), extension, title)


def published_in(data: bytes, source: str) -> list[Published]:
    return read_published(read_table(data, None, source))
