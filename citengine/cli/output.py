"""Where a model or a generated suite goes, and the report of what happened to the seeds."""

import errno
import os
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path
from typing import Annotated
from uuid import uuid4

import typer

from citengine import Suite, exports
from citengine.cli.common import tell
from citengine.cli.handout import Delivery
from citengine.errors import OptionError, Problem, Span, TableError
from citengine.exports.marks import INVALID, own_title, with_marks
from citengine.exports.registry import format_of
from citengine.exports.saving import replace_file
from citengine.model import label
from citengine.suites import SuiteFile, id_label
from citengine.suites.suite import Change, DroppedSeed, Seed

Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help=f"Save the suite, as .{', .'.join(exports.FORMATS)}."
    ),
]
ModelOutput = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save it, in UTF-8.")
]


def deliver_model(text: str, output: Path | None) -> None:
    if output:
        replace_file(output, text.encode(errors="backslashreplace"))
    else:
        print(text, end="")


def check_output(output: Path | None) -> None:
    """Refuses a file that cannot be written before a long run, and not after it."""
    if output is None:
        return
    format_of(output)
    try:
        if output.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        # Not `tempfile`, which on Windows tries name after name in a folder that it may not write.
        trial = Path(os.path.realpath(output)).with_name(f".{uuid4().hex}")
        trial.touch()
        trial.unlink()
    except OSError as cause:
        raise TableError(Problem(f"cannot be written: {cause.strerror}.", str(output))) from cause


def is_same_file(path: Path, other: Path) -> bool:
    return path.exists() and other.exists() and path.samefile(other)


def check_in_place(output: Path | None, path: Path, file: SuiteFile) -> None:
    """Only in a CSV or TSV file can tests be changed and all else be left alone."""
    if output and is_same_file(output, path) and not file.form:
        raise OptionError(
            f"'{output}' would lose all but its tests, such as other sheets. "
            "Save under a new name. A plain CSV file can be changed in place."
        )


def deliver_kept(
    suite: Suite, delivery: Delivery, old: SuiteFile | None = None, last_id: int = 0
) -> None:
    """For a suite that is kept from run to run. A CSV or TSV file changes as little as it can."""
    output, name = delivery.output, delivery.export and delivery.export.name
    is_alike = old and old.form and Path(old.table.source).suffix.lower() == f".{name}"
    if not output or not (is_alike or name == "csv"):
        delivery.send(suite)
        return
    has_marks = own_title(INVALID, suite.model) in suite.extra_columns
    marked = with_marks(suite) if delivery.mark_invalid or has_marks else suite
    data = exports.suite_csv(marked, old.last_id if old else last_id, old if is_alike else None)
    if not output.is_file() or output.read_bytes() != data:
        replace_file(output, data)


def tell_changes(suite: Suite, seeds: Path | None, old: Path | None = None) -> None:
    """`old` is the suite that was updated."""
    tell([*suite.notes, *_seed_changes(suite, str(seeds))])
    for change in suite.changes:
        message = f"{id_label(change.test_id)}: " * bool(change.test_id) + described(change)
        tell([Problem(message, str(old), Span.at(change.row or 1), "warning")])
    every: list[Seed | DroppedSeed] = [*suite.seeds, *suite.dropped]
    if (table := old or seeds) and all(seed.in_model for seed in every):
        tell([Problem("this table holds no tests.", str(table), severity="warning")])


def _seed_changes(suite: Suite, source: str) -> Iterator[Problem]:
    changes: list[tuple[Seed | DroppedSeed, str]] = [
        (
            suite.seeds[r.index],
            f"Repaired: {r.parameter} was '{r.old}' and is now '{label(r.new)}'. {r.reason}",
        )
        for r in suite.repairs
    ]
    changes += [(seed, f"This seed was left out. {seed.reason}") for seed in suite.dropped]
    for seed, message in sorted(changes, key=lambda c: (not c[0].in_model, c[0].row)):
        if not seed.carried:
            place = own.source if seed.in_model and (own := suite.model.seeds) else source
            yield Problem(message, place, Span.at(seed.row), "warning")


def described(change: Change) -> str:
    def differing(name: str, old: str | None, new: str | None) -> str:
        was = "had no value" if old is None else f"was '{old}'"
        now = "now has none" if new is None else f"is now '{new}'"
        return f"{name} {was} and {now}."

    said = [change.kind.capitalize() + (":" if change.cells else ".")]
    said += [*(differing(*astuple(cell)) for cell in change.cells), change.reason]
    said += [f"The expected {differing(*astuple(result))}" for result in change.results]
    return " ".join(filter(None, said))
