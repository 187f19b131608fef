import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine.cli.common import ModelPath, Strength, tell
from citengine.cli.output import Output, check_output, deliver
from citengine.cli.progress import keeping_on_interrupt, progress_bar
from citengine.exports.wording import aim
from citengine.options import Effort, OnConflict
from citengine.wording import counted


def generate(
    model_path: ModelPath,
    strength: Strength = 2,
    seeds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Tests to keep: CSV, TSV or XLSX.")
    ] = None,
    on_conflict: Annotated[
        OnConflict, typer.Option(help="What to do with a seed that is not valid.")
    ] = "repair",
    effort: Annotated[
        Effort, typer.Option(help="'fast' only builds. 'normal' then shrinks, repeatably.")
    ] = "normal",
    time_limit: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Shrink until this long after the start."),
    ] = None,
    random_seed: Annotated[int, typer.Option(help="Another number gives another suite.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(help="Cores to use.", show_default="all, up to 8")
    ] = None,
    generator: Annotated[str, typer.Option(metavar="NAME", help="The algorithm.")] = "default",
    dont_care: Annotated[
        bool, typer.Option("--dont-care", help="Show * in the cells whose value does not matter.")
    ] = False,
    output: Output = None,
) -> None:
    """Generate a verified suite that keeps the seeds and covers every feasible combination."""
    started = time.monotonic()
    check_output(output)
    model = citengine.load_model(model_path)
    if time_limit is not None and time_limit > 0:
        time_limit = max(0.0, time_limit - (time.monotonic() - started))
    with progress_bar() as show, keeping_on_interrupt(show) as (on_progress, stop):
        suite = citengine.generate(
            model,
            strength,
            seeds=seeds,
            on_conflict=on_conflict,
            effort=effort,
            time_limit=time_limit,
            random_seed=random_seed,
            jobs=jobs,
            generator=generator,
            dont_care=dont_care,
            on_progress=on_progress,
            stop=stop,
        )
    deliver(suite, seeds, output)
    tell(_summary(suite))


def _summary(suite: citengine.Suite) -> Iterator[str]:
    report, bound, noun = suite.report, suite.lower_bound, suite.report.noun
    yield (
        f"{counted(len(suite), 'test')}, verified: valid, and complete at "
        f"{aim(report)} ({counted(report.covered, noun)} covered, "
        f"{report.infeasible:,} infeasible)."
    )
    if suite.seeds or suite.dropped:
        repaired = sum(bool(seed.released) for seed in suite.seeds)
        yield (
            f"{counted(len(suite.seeds), 'seed')} kept ({repaired:,} repaired), "
            f"{len(suite.dropped):,} left out. "
            f"The seeds alone cover {counted(suite.covered_by_seeds, noun)}."
        )
    if suite.minimal:
        yield f"This suite is minimal: {bound.reason}."
    else:
        yield f"The lower bound is {bound.size:,}: {bound.reason}."
