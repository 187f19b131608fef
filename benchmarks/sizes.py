"""Sizes and times on a folder of models, beside published results."""

import math
from pathlib import Path
from statistics import geometric_mean, median
from typing import Annotated, NamedTuple

import typer

from benchmarks import measuring
from benchmarks.measuring import Folder, Match
from citengine.exports import save


class Result(NamedTuple):
    tests: int
    seconds: float


def sizes(
    models: Folder,
    results: Annotated[
        Path | None,
        typer.Argument(exists=True, help="A CSV of model, strength, tool, tests and seconds."),
    ] = None,
    strengths: Annotated[list[int] | None, typer.Option("--strength", "-t", min=1)] = None,
    fast: Annotated[bool, typer.Option("--fast", help="Only build.")] = False,
    time_limit: float | None = None,
    jobs: int = 1,
    match: Match = ".*",
    tool: Annotated[str | None, typer.Option(help="Compare with this tool alone.")] = None,
    within: Annotated[float, typer.Option(help="Ignore slower published runs.")] = math.inf,
    every: Annotated[int, typer.Option(min=1, help="Take every n-th run.")] = 1,
    most: Annotated[int | None, typer.Option(min=1, help="Take no more runs.")] = None,
    keep: Annotated[Path | None, typer.Option(help="Write the suites to this folder.")] = None,
) -> None:
    """Generate for each model and strength that has a published result, and compare."""
    best = _smallest(measuring.published(results), tool, within)
    runs = [
        (path, strength)
        for path in measuring.model_files(models, match)
        for strength in strengths or [2]
        if results is None or (path.stem, strength) in best
    ]
    options = {"effort": "fast" if fast else "normal", "time_limit": time_limit, "jobs": jobs}
    ours, theirs, minimal = [], [], 0
    print("model,strength,tests,lower_bound,seconds,published_tests")
    for path, strength in runs[::every][:most]:
        if not measuring.is_well_formed(path):
            continue
        suite, seconds = measuring.timed(path, strength, **options)
        ours.append(Result(len(suite), seconds))
        minimal += len(suite) == suite.lower_bound.size
        if rival := best.get((path.stem, strength)):
            theirs.append(rival)
        cells = (path.stem, strength, len(suite), suite.lower_bound.size, f"{seconds:.3f}")
        print(*cells, rival.tests if rival else "", sep=",", flush=True)
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            save(suite, keep / f"{path.stem}.{strength}.csv")
    if not ours:
        raise typer.BadParameter("No model fits these options.")
    _summarise(ours, theirs, minimal)


def _smallest(
    rows: list[dict[str, str]], tool: str | None, within: float
) -> dict[tuple[str, int], Result]:
    best: dict[tuple[str, int], Result] = {}
    for row in rows:
        key = (row["model"], int(row["strength"]))
        result = Result(int(row["tests"]), float(row["seconds"] or 0))
        if tool in (None, row["tool"]) and result.seconds <= within:
            best[key] = min(result, best.get(key, result))
    return best


def _summarise(ours: list[Result], theirs: list[Result], minimal: int) -> None:
    times = [result.seconds for result in ours]
    print(
        f"# {len(ours)} runs, {minimal} proven minimal. Seconds: {sum(times):.2f} in all, "
        f"median {median(times):.2f}, longest {max(times):.2f}. "
        f"Peak memory: {measuring.peak_megabytes()} MB."
    )
    if theirs:
        ratios = [a.tests / b.tests for a, b in zip(ours, theirs, strict=True)]
        print(
            f"# {geometric_mean(ratios):.3f} of the published sizes: smaller on "
            f"{sum(r < 1 for r in ratios)}, equal on {ratios.count(1)}, larger on "
            f"{sum(r > 1 for r in ratios)}. "
            f"Published seconds: {sum(r.seconds for r in theirs):.1f}."
        )
