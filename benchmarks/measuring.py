"""What the benchmarks share: choosing models, timing a run, and reading published results."""

import csv
import re
import resource
import sys
import time
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

import citengine

Folder = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="CTWedge models.")]
Match = Annotated[str, typer.Option(help="Only models whose whole name fits this expression.")]
Strength = Annotated[int, typer.Option("--strength", "-t", min=1)]


class Timed(NamedTuple):
    """`seconds` runs from reading the model's file to holding the verified suite."""

    suite: citengine.Suite
    seconds: float


def model_files(folder: Path, match: str = ".*") -> list[Path]:
    return sorted(path for path in folder.glob("*.ctw") if re.fullmatch(match, path.stem))


def is_well_formed(path: Path) -> bool:
    try:
        citengine.load_model(path)
    except citengine.ModelError as error:
        print(f"Left out: {error.problems[0]}", file=sys.stderr)
        return False
    return True


def timed(path: Path, strength: int, **options: Any) -> Timed:
    started = time.perf_counter()
    suite = citengine.generate(citengine.load_model(path), strength, **options)
    return Timed(suite, time.perf_counter() - started)


def published(path: Path | None) -> list[dict[str, str]]:
    """The rows that have a size. Time-outs have none."""
    if path is None:
        return []
    with path.open(newline="", encoding="utf-8-sig") as file:
        return [row for row in csv.DictReader(file) if row["tests"]]


def peak_megabytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit // 10**6
