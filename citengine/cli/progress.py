"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from citengine import Progress


@contextmanager
def progress_bar() -> Iterator[Callable[[Progress], None]]:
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


def _described(now: Progress) -> str:
    if now.phase == "preparing":
        return "Preparing (the first run also compiles the engine)"
    bound = f", lower bound {now.lower_bound.size:,}" if now.lower_bound else ""
    hint = " (Ctrl-C keeps this suite)" if now.phase == "shrinking" else ""
    return f"{now.phase.capitalize()}: {now.tests:,} tests{bound}{hint}"
