import sys
from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine import exports
from citengine.cli.common import Strength, tell
from citengine.cli.generate import _seed_changes
from citengine.cli.progress import progress_bar
from citengine.errors import counted
from citengine.generation.options import Effort


def update(
    old_path: Annotated[Path, typer.Argument(metavar="OLD_MODEL", help="The suite's model.")],
    new_path: Annotated[Path, typer.Argument(metavar="NEW_MODEL", help="The changed model.")],
    suite_path: Annotated[Path, typer.Argument(metavar="SUITE", help="CSV, TSV or XLSX.")],
    strength: Strength = 2,
    effort: Annotated[Effort, typer.Option(help="As for 'generate'.")] = "normal",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Its extension picks the format."),
    ] = None,
) -> None:
    """Update a suite for a changed model, keeping every test that can be kept."""
    if output:
        exports.format_of(output)
    old, new = citengine.load_model(old_path), citengine.load_model(new_path)
    with progress_bar() as show:
        updated = citengine.update(old, new, suite_path, strength, effort=effort, on_progress=show)
    suite = updated.suite
    tell([*suite.notes, *_seed_changes(suite, str(suite_path))])
    if output:
        exports.save(suite, output)
    else:
        print(exports.raw_csv(suite), end="", flush=True)
    print(
        f"{counted(len(suite), 'test')}, complete at strength {suite.strength}: "
        f"{len(updated.kept):,} kept, {len(updated.repaired):,} repaired, "
        f"{len(updated.added):,} added. {len(updated.dropped):,} dropped.",
        file=sys.stderr,
    )
