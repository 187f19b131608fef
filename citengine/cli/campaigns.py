"""What `bench` and `experiment` do: plan a campaign, run it, and print or save its report."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import ValidationError
from rich import progress
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table

from citengine.bench.published import narrowed, read_published
from citengine.bench.records import Plan, Published, Source
from citengine.bench.reports import report
from citengine.bench.reports.sections import Section, shown
from citengine.bench.reports.writing import check_extension, numeric_columns, write
from citengine.bench.running import Step, configure_generators, run
from citengine.bench.selection import read_sources
from citengine.bench.store import Campaign
from citengine.cli.common import tell
from citengine.errors import OptionError
from citengine.exports.saving import replace_file
from citengine.model.tests import Table as GivenTable

_UNWRAPPED = 240
_MOST_PRINTED_CASES = 60


def planned(generators: list[str] | None, **fields: Any) -> Plan:
    try:
        return Plan(generators=tuple(generators or ["default"]), **fields)
    except ValidationError as error:
        fault = error.errors()[0]
        names = [f"--{part}: " for part in fault["loc"] if isinstance(part, str)]
        raise OptionError(
            "".join(names[-1:]) + fault["msg"].removeprefix("Value error, ")
        ) from error


def published_results(
    table: GivenTable | None, tools: list[str] | None = None, within: float | None = None
) -> list[Published] | None:
    if table is None:
        if tools or within is not None:
            raise OptionError("--tool and --within need --published.")
        return None
    return narrowed(read_published(table), tools or (), within)


def conduct(
    plan: Plan,
    models: list[Path],
    published: list[Published] | None,
    folder: Path | None,
    parallel: int,
    reports: list[Path] | None,
    encoding: str | None,
) -> None:
    check_reports(reports)
    configure_generators(plan)
    sources, notes = read_sources(models, encoding)
    tell(notes)
    conduct_on(plan, sources, published, folder, parallel, reports)


def conduct_on(
    plan: Plan,
    sources: list[Source],
    published: list[Published] | None,
    folder: Path | None,
    parallel: int,
    reports: list[Path] | None,
) -> None:
    with ExitStack() as stack:
        folder = folder or Path(stack.enter_context(TemporaryDirectory()), "Campaign")
        Campaign.create(folder, plan, sources, published or ())
        carry_out(folder, parallel)
        deliver(folder, reports)


def carry_out(folder: Path, parallel: int) -> None:
    # So that the runs are cleared away, as after Ctrl-C.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with _progress_bar() as show:
            run(Campaign(folder), parallel, show)
    finally:
        signal.signal(signal.SIGTERM, usual)


def check_reports(reports: list[Path] | None) -> None:
    for path in reports or ():
        check_extension(path.suffix[1:].lower())
        if not path.parent.is_dir():
            raise OptionError(f"{path}: cannot be written, as there is no such folder.")


def deliver(folder: Path, reports: list[Path] | None, **options: Any) -> None:
    sections = report(Campaign(folder), **options)
    for path in reports or ():
        replace_file(path, write(sections, path.suffix[1:].lower(), folder.resolve().name))
    print_sections(
        [
            section
            for section in sections
            if not section.is_long
            or section.title == "Failures"
            or (section.title == "Results" and len(section.rows) <= _MOST_PRINTED_CASES)
        ]
    )


def print_sections(sections: Sequence[Section]) -> None:
    width = None if sys.stdout.isatty() else _UNWRAPPED
    console = Console(width=width, markup=False, highlight=False, emoji=False)
    for section in sections:
        columns = (
            Column(title, justify="right" if is_numeric else "left", overflow="fold")
            for title, is_numeric in zip(section.header, numeric_columns(section), strict=True)
        )
        table = Table(*columns, box=SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for row in section.rows:
            table.add_row(*map(shown, row))
        console.print(section.title, style="bold")
        console.print(section.note, table, end="")


@contextmanager
def _progress_bar() -> Iterator[Callable[[Step], None]]:
    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    # With no thread to refresh it, since this process forks.
    with progress.Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("")
        yield lambda step: bar.update(
            task, completed=step.done, total=step.total, description=step.doing, refresh=True
        )
