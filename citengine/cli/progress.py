"""A progress bar on standard error, shown only on a terminal, and what Ctrl-C does to a run."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from citengine import Progress

OnProgress = Callable[[Progress], None]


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
