"""The `bench` and `experiment` commands. The benchmarking code loads only when one of them runs."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from citengine.cli.common import Strength, tell
from citengine.cli.tables import optional_table, reads_table
from citengine.errors import OptionError
from citengine.formats.tables import load_table
from citengine.formats.tables.choices import Choices
from citengine.wording import counted

bench = typer.Typer(help="Compare generators on many models.", no_args_is_help=True)

Models = Annotated[
    list[Path], typer.Argument(metavar="MODELS...", exists=True, help="Model files, or folders.")
]
Generators = Annotated[
    list[str] | None,
    typer.Option(
        "--generator",
        "-g",
        metavar="NAME",
        help="Repeatable. It may have options, as in default:effort=fast,time-limit=10,jobs=2.",
    ),
]
Folder = Annotated[
    Path | None,
    typer.Option("--folder", metavar="DIR", help="Store results here, and resume from them."),
]
Repetitions = Annotated[int, typer.Option("--repetitions", "-r", help="Runs of each case.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="For each run.")]
Memory = Annotated[float, typer.Option(metavar="MB", help="For each run.")]
Jobs = Annotated[int, typer.Option(help="Threads for each run.")]
Parallel = Annotated[int, typer.Option(min=1, max=256, help="Runs at a time.")]
Match = Annotated[str, typer.Option(metavar="REGEX", help="Only models whose whole name fits.")]
Every = Annotated[int, typer.Option(metavar="N", help="Only every n-th case.")]
PublishedFile = Annotated[
    Path | None, typer.Option("--published", metavar="FILE", help="Results to compare with.")
]
Tools = Annotated[
    list[str] | None, typer.Option("--tool", metavar="NAME", help="Only this published tool.")
]
Within = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="Ignore published runs that took longer.")
]
Reports = Annotated[
    list[Path] | None,
    typer.Option("--output", "-o", metavar="FILE", help="Repeatable: .html, .csv or .xlsx."),
]
Stored = Annotated[Path, typer.Argument(metavar="DIR", help="A campaign's folder.")]


@bench.command()
@reads_table
def run(
    models: Models,
    generators: Generators = None,
    strengths: Annotated[
        list[int] | None, typer.Option("--strength", "-t", min=1, help="Repeatable.")
    ] = None,
    repetitions: Repetitions = 1,
    timeout: Timeout = 150,
    memory: Memory = 4000,
    jobs: Jobs = 1,
    parallel: Parallel = 1,
    match: Match = ".*",
    features: Annotated[
        list[str] | None, typer.Option("--feature", help="Only models with it, such as cnf.")
    ] = None,
    where: Annotated[
        list[str] | None, typer.Option(metavar="CONDITION", help="Such as 'parameters >= 10'.")
    ] = None,
    every: Every = 1,
    sample: Annotated[int | None, typer.Option(help="Only so many cases, evenly spaced.")] = None,
    published: PublishedFile = None,
    tools: Tools = None,
    within: Within = None,
    only_published: Annotated[
        bool, typer.Option("--only-published", help="Only cases that have a published size.")
    ] = False,
    folder: Folder = None,
    keep: Annotated[bool, typer.Option("--keep", help="Store the suites in the folder.")] = False,
    reports: Reports = None,
    *,
    choices: Choices,
) -> None:
    """Run a campaign, each run in its own process, and report on it."""
    from citengine.cli import campaigns

    if keep and not folder:
        raise OptionError("--keep needs --folder.")
    if only_published and not published:
        raise OptionError("--only-published needs --published.")
    plan = campaigns.planned(
        generators,
        strengths=strengths or [2],
        repetitions=repetitions,
        timeout=timeout,
        memory=memory,
        jobs=jobs,
        keep=keep,
        selection={
            "match": match,
            "only_published": only_published,
            "features": features or (),
            "where": where or (),
            "every": every,
            "sample": sample,
        },
    )
    theirs = campaigns.published_results(optional_table(published, None, choices), tools, within)
    campaigns.conduct(plan, models, theirs, folder, parallel, reports, choices.get("encoding"))


@bench.command()
def resume(folder: Stored, parallel: Parallel = 1, reports: Reports = None) -> None:
    """Finish a campaign or an experiment that was interrupted."""
    from citengine.cli import campaigns

    campaigns.check_reports(reports)
    campaigns.carry_out(folder, parallel)
    campaigns.deliver(folder, reports)


@bench.command()
@reads_table
def report(
    folder: Stored,
    published: PublishedFile = None,
    tools: Tools = None,
    within: Within = None,
    test_time: Annotated[
        float, typer.Option(metavar="SECONDS", help="What one test takes, for the cost model.")
    ] = 1,
    reports: Reports = None,
    *,
    choices: Choices,
) -> None:
    """Report on a campaign's results so far."""
    from citengine.cli import campaigns

    campaigns.check_reports(reports)
    theirs = campaigns.published_results(optional_table(published, None, choices), tools, within)
    campaigns.deliver(folder, reports, published=theirs, test_seconds=test_time)


@bench.command("generators")
def list_generators() -> None:
    """List the generators, and how to get those that are not installed."""
    from citengine.bench.reports.sections import Section
    from citengine.cli import campaigns
    from citengine.generators.registry import catalogue, declarations_path

    rows = [
        [e.name, "no" if e.missing else "yes", ", ".join(e.takes), f"{e.summary} {e.missing or ''}"]
        for e in catalogue()
    ]
    note = f"Programs are declared in {declarations_path()}."
    header = ["Name", "Installed", "Takes", "About"]
    campaigns.print_sections([Section("Generators", note, header, rows)])


@bench.command()
def synthesize(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the models.")],
    categories: Annotated[
        list[str] | None, typer.Option("--category", help="Repeatable.", show_default="all")
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="Models of each category.")] = 5,
    random_seed: Annotated[int, typer.Option(help="Another number gives other models.")] = 0,
) -> None:
    """Write random models in the CT-Competition's categories."""
    from citengine.bench import synthetic

    names = [name.upper() for name in categories or synthetic.CATEGORIES]
    sources = synthetic.synthesize(names, count, random_seed)
    texts = {folder / f"{source.name}.ctw": source.text.encode() for source in sources}
    for path, text in texts.items():
        if path.exists() and path.read_bytes() != text:
            raise OptionError(f"{path}: holds another model. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        path.write_bytes(text)
    tell([f"{counted(len(texts), 'model')} written to {folder}."])


@bench.command()
def growth(
    generators: Generators = None,
    strength: Strength = 2,
    parameters: Annotated[
        list[int] | None, typer.Option(min=2, max=5_000, show_default="20, 200 and 2000")
    ] = None,
    seeds: Annotated[
        list[int] | None, typer.Option(min=1, max=10**6, show_default="500, 5000 and 50000")
    ] = None,
    timeout: Timeout = 150,
    memory: Memory = 4000,
) -> None:
    """Measure how time and memory grow with the parameters, and with the seeds."""
    from citengine.bench.growth import growth as measure
    from citengine.cli import campaigns

    names = generators or ["default:effort=fast"]
    plan = campaigns.planned(names, strengths=[strength], timeout=timeout, memory=memory)
    section = measure(plan, parameters or [20, 200, 2_000], seeds or [500, 5_000, 50_000])
    campaigns.print_sections([section])


@bench.command()
@reads_table
def uniform(
    records: Annotated[
        Path, typer.Argument(metavar="TABLE", help="Of strength, values, parameters and tests.")
    ],
    generators: Generators = None,
    timeout: Timeout = 150,
    memory: Memory = 4000,
    parallel: Parallel = 1,
    match: Match = ".*",
    every: Every = 1,
    folder: Folder = None,
    reports: Reports = None,
    *,
    choices: Choices,
) -> None:
    """Compare with the smallest known suites for unconstrained models of equal parameters."""
    from citengine.bench.running import configure_generators
    from citengine.bench.uniform import read_records
    from citengine.cli import campaigns

    campaigns.check_reports(reports)
    sources, known = read_records(load_table(records, None, **choices))
    plan = campaigns.planned(
        generators,
        strengths=sorted({record.strength or 0 for record in known}),
        timeout=timeout,
        memory=memory,
        selection={"match": match, "only_published": True, "every": every},
    )
    configure_generators(plan)
    campaigns.conduct_on(plan, sources, known, folder, parallel, reports)


@reads_table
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
    *,
    choices: Choices,
) -> None:
    """Compare generating from seeds with generating from scratch (pmedici, unless told)."""
    from citengine.bench.reports.experiments import check_statistics
    from citengine.cli import campaigns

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
    theirs = campaigns.published_results(optional_table(published, None, choices))
    campaigns.conduct(plan, models, theirs, folder, parallel, reports, choices.get("encoding"))
