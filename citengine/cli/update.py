import sys
from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine.cli.common import Strength
from citengine.cli.output import Output, check_output, deliver
from citengine.cli.progress import keeping_on_interrupt, progress_bar
from citengine.exports.wording import aim
from citengine.options import Effort
from citengine.wording import counted


def update(
    old_path: Annotated[Path, typer.Argument(metavar="OLD_MODEL", help="The suite's model.")],
    new_path: Annotated[Path, typer.Argument(metavar="NEW_MODEL", help="The changed model.")],
    suite_path: Annotated[Path, typer.Argument(metavar="SUITE", help="CSV, TSV or XLSX.")],
    strength: Strength = 2,
    effort: Annotated[Effort, typer.Option(help="As for 'generate'.")] = "normal",
    output: Output = None,
) -> None:
    """Update a suite for a changed model, keeping every test that can be kept."""
    check_output(output)
    old, new = citengine.load_model(old_path), citengine.load_model(new_path)
    with progress_bar() as show, keeping_on_interrupt(show) as (on_progress, stop):
        updated = citengine.update(
            old, new, suite_path, strength, effort=effort, on_progress=on_progress, stop=stop
        )
    suite = updated.suite
    deliver(suite, suite_path, output)
    print(
        f"{counted(len(suite), 'test')}, complete at {aim(suite.report)}: "
        f"{len(updated.kept):,} kept, {len(updated.repaired):,} repaired, "
        f"{len(updated.added):,} added. {len(updated.dropped):,} dropped.",
        file=sys.stderr,
    )
