from typing import Annotated, Literal

import typer

from citengine.cli import campaigns
from citengine.cli.campaigns import (
    Every,
    Folder,
    Generators,
    Jobs,
    Match,
    Memory,
    Models,
    Parallel,
    PublishedFile,
    Repetitions,
    Reports,
    Timeout,
)


def experiment(
    scenario: Annotated[
        Literal["tscp", "sinc"],
        typer.Argument(help="Complete part of a suite (tscp), or raise its strength (sinc)."),
    ],
    models: Models,
    generators: Generators = None,
    strength: Annotated[
        int | None, typer.Option("--strength", "-t", min=2, show_default="2 for tscp, 3 for sinc")
    ] = None,
    share: Annotated[float, typer.Option(help="For tscp: the part that becomes seeds.")] = 0.5,
    seeds_from: Annotated[
        str, typer.Option(metavar="NAME", help="For tscp: the generator of the seeds.")
    ] = "default:effort=fast",
    repetitions: Repetitions = 5,
    timeout: Timeout = 300,
    memory: Memory = 4000,
    jobs: Jobs = 1,
    parallel: Parallel = 1,
    match: Match = ".*",
    every: Every = 1,
    published: PublishedFile = None,
    folder: Folder = None,
    reports: Reports = None,
) -> None:
    """Compare generating from seeds with generating from scratch (pmedici, unless told)."""
    from citengine.bench.reports.experiments import check_statistics

    check_statistics()
    plan = campaigns.planned(
        generators or ["pmedici"],
        strengths=[strength or (2 if scenario == "tscp" else 3)],
        repetitions=repetitions,
        timeout=timeout,
        memory=memory,
        jobs=jobs,
        selection={"match": match, "every": every},
        experiment={"scenario": scenario, "share": share, "seeds_from": seeds_from},
    )
    theirs = campaigns.published_results(published)
    campaigns.conduct(plan, models, theirs, folder, parallel, reports)
