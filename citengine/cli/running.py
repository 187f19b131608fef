"""What the commands that make a suite share: options, summaries, the progress bar and Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

import citengine
from citengine import Model, Progress
from citengine.exports.wording import afresh, aim
from citengine.options import NegativeTests

OnProgress = Callable[[Progress], None]
NegativeTestsOption = Annotated[
    NegativeTests,
    typer.Option(help="Pair each invalid input with every other value, or test it once."),
]
BreakRules = Annotated[
    bool, typer.Option("--break-rules", help="Add a test that breaks each named constraint.")
]
Ids = Annotated[bool, typer.Option("--ids", help="Give each test an ID, which 'update' keeps.")]
MaxTests = Annotated[
    int | None, typer.Option(metavar="N", help="Cover the most that so many tests can.")
]
Costly = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PARAMETER", help="Order the tests to change it rarely. Repeat it for each."
    ),
]


def costly_names(texts: list[str] | None, model: Model) -> list[str]:
    """Commas part names too, except in a parameter's own."""
    return [n for text in texts or () for n in ([text] if text in model.names else text.split(","))]


def standing(suite: citengine.Suite) -> str:
    return f"{'complete' if suite.report.complete else 'not complete'} at {aim(suite.report)}"


def bound_line(suite: citengine.Suite) -> str:
    bound = suite.lower_bound
    if not suite.report.complete:
        return f"A complete suite needs at least {bound.size:,}: {bound.reason}."
    reason = f"{bound.reason}." + " The JSON export lists them." * bool(bound.exclusive)
    if not suite.minimal:
        return f"The lower bound is {bound.size:,}: {reason}"
    condition = f" if it must keep {suite.must_keep}" if suite.must_keep else ""
    return f"This suite is minimal{condition}: {reason} {afresh(suite)}".strip()


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import console, progress

    columns = (progress.TextColumn("{task.description}"), progress.BarColumn())
    with progress.Progress(
        *columns, progress.TimeElapsedColumn(), console=console.Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda now: bar.update(task, description=_described(now), completed=now.done)


@contextmanager
def keeping_on_interrupt(show: OnProgress) -> Iterator[tuple[OnProgress, threading.Event]]:
    """A run's `on_progress` and `stop`. While it shrinks, only a second Ctrl-C loses the suite."""
    stop, usual = threading.Event(), signal.getsignal(signal.SIGINT)

    def keep(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, usual)

    def on_progress(progress: Progress) -> None:
        if progress.phase == "shrinking" and not stop.is_set():
            signal.signal(signal.SIGINT, keep)
        show(progress)

    try:
        yield on_progress, stop
    finally:
        signal.signal(signal.SIGINT, usual)


def _described(now: Progress) -> str:
    if now.phase == "preparing":
        return "Preparing (the first run also compiles the engine)"
    bound = f", lower bound {now.lower_bound.size:,}" if now.lower_bound else ""
    hint = " (Ctrl-C keeps this suite)" if now.phase == "shrinking" else ""
    return f"{now.phase.capitalize()}: {now.tests:,} tests{bound}{hint}"
