"""What `bench` and `experiment` share. The benchmarking code loads only when one of them runs."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citengine.errors import OptionError
from citengine.exports.saving import replace_file

if TYPE_CHECKING:
    from citengine.bench.records import Plan, Published
    from citengine.bench.reports.sections import Section
    from citengine.bench.running import Step

Models = Annotated[
    list[Path], typer.Argument(metavar="MODELS...", exists=True, help="Model files, or folders.")
]
Generators = Annotated[
    list[str] | None,
    typer.Option(
        "--generator",
        "-g",
        metavar="NAME",
        help="Repeatable. It may have options, as in default:effort=fast,time-limit=10,jobs=2.",
    ),
]
Folder = Annotated[
    Path | None,
    typer.Option("--folder", metavar="DIR", help="Store results here, and resume from them."),
]
Repetitions = Annotated[int, typer.Option("--repetitions", "-r", help="Runs of each case.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="For each run.")]
Memory = Annotated[float, typer.Option(metavar="MB", help="For each run.")]
Jobs = Annotated[int, typer.Option(help="Threads for each run.")]
Parallel = Annotated[int, typer.Option(min=1, max=256, help="Runs at a time.")]
Match = Annotated[str, typer.Option(metavar="REGEX", help="Only models whose whole name fits.")]
Every = Annotated[int, typer.Option(metavar="N", help="Only every n-th case.")]
PublishedFile = Annotated[
    Path | None, typer.Option("--published", metavar="FILE", help="Results to compare with.")
]
Tools = Annotated[
    list[str] | None, typer.Option("--tool", metavar="NAME", help="Only this published tool.")
]
Within = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="Ignore published runs that took longer.")
]
Reports = Annotated[
    list[Path] | None,
    typer.Option("--output", "-o", metavar="FILE", help="Repeatable: .html, .csv or .xlsx."),
]

_UNWRAPPED = 240
_MOST_PRINTED_CASES = 60


def planned(generators: list[str] | None, **fields: Any) -> "Plan":
    from pydantic import ValidationError

    from citengine.bench.records import Plan

    try:
        return Plan(generators=tuple(generators or ["default"]), **fields)
    except ValidationError as error:
        fault = error.errors()[0]
        names = [f"--{part}: " for part in fault["loc"] if isinstance(part, str)]
        raise OptionError(
            "".join(names[-1:]) + fault["msg"].removeprefix("Value error, ")
        ) from error


def published_results(
    path: Path | None, tools: list[str] | None = None, within: float | None = None
) -> "list[Published] | None":
    from citengine.bench.published import narrowed, read_published
    from citengine.formats.tables import load_table

    if path is None:
        if tools or within is not None:
            raise OptionError("--tool and --within need --published.")
        return None
    return narrowed(read_published(load_table(path)), tools or (), within)


def conduct(
    plan: "Plan",
    models: list[Path],
    published: "list[Published] | None",
    folder: Path | None,
    parallel: int,
    reports: list[Path] | None,
) -> None:
    from citengine.bench.running import entrants
    from citengine.bench.selection import read_sources
    from citengine.bench.store import Campaign

    check_reports(reports)
    entrants(plan)
    with ExitStack() as stack:
        folder = folder or Path(stack.enter_context(TemporaryDirectory()), "Campaign")
        Campaign.create(folder, plan, read_sources(models), published or ())
        carry_out(folder, parallel)
        deliver(folder, reports)


def carry_out(folder: Path, parallel: int) -> None:
    from citengine.bench.running import run
    from citengine.bench.store import Campaign

    # So that the runs are cleared away, as after Ctrl-C.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with _progress_bar() as show:
            run(Campaign(folder), parallel, show)
    finally:
        signal.signal(signal.SIGTERM, usual)


def check_reports(reports: list[Path] | None) -> None:
    from citengine.bench.reports.writing import check_extension

    for path in reports or ():
        check_extension(path.suffix[1:].lower())
        if not path.parent.is_dir():
            raise OptionError(f"{path}: cannot be written, as there is no such folder.")


def deliver(folder: Path, reports: list[Path] | None, **options: Any) -> None:
    from citengine.bench.reports import report
    from citengine.bench.reports.writing import write
    from citengine.bench.store import Campaign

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


def print_sections(sections: "Sequence[Section]") -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column, Table

    from citengine.bench.reports.sections import shown
    from citengine.bench.reports.writing import numeric_columns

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
def _progress_bar() -> "Iterator[Callable[[Step], None]]":
    from rich import console, progress

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    # With no thread to refresh it, since this process forks.
    with progress.Progress(
        *columns,
        console=console.Console(stderr=True),
        auto_refresh=False,
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("")
        yield lambda step: bar.update(
            task, completed=step.done, total=step.total, description=step.doing, refresh=True
        )
