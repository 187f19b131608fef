"""The commands that make a suite, `generate` and `update`, with their progress bar and Ctrl-C."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

import citengine
from citengine import Model, OptionError, Progress, Rename, exports
from citengine.cli.common import ModelPath, Strength, tell
from citengine.cli.handout import Format, MarkInvalid, StepsFile, delivery
from citengine.cli.output import Output, check_output, deliver, described
from citengine.cli.tables import optional_table, reads_table
from citengine.exports.saving import replace_file
from citengine.exports.wording import afresh, aim
from citengine.formats.tables.choices import Choices
from citengine.options import Effort, NegativeTests, OnConflict
from citengine.suites import Change, every_change, tally
from citengine.suites.planning import crowding
from citengine.wording import counted

OnProgress = Callable[[Progress], None]
NegativeTestsOption = Annotated[
    NegativeTests,
    typer.Option(help="Pair each invalid input with every other value, or test it once."),
]
BreakRules = Annotated[
    bool, typer.Option("--break-rules", help="Add a test that breaks each named constraint.")
]
MaxTests = Annotated[
    int | None, typer.Option(metavar="N", help="Cover the most that so many tests can.")
]
Costly = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PARAMETER", help="Order the tests to change it rarely. Repeat it for each."
    ),
]


@reads_table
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
    negative_tests: NegativeTestsOption = "pairs",
    break_rules: BreakRules = False,
    max_tests: MaxTests = None,
    costly: Costly = None,
    output: Output = None,
    export_name: Format = None,
    steps: StepsFile = None,
    mark_invalid: MarkInvalid = False,
    *,
    choices: Choices,
) -> None:
    """Generate a verified suite that keeps the seeds and covers every feasible combination."""
    started = time.monotonic()
    check_output(output)
    model = citengine.load_model(model_path, encoding=choices.get("encoding"))
    sending = delivery(model, output, export_name, steps, mark_invalid, choices.get("encoding"))
    table = optional_table(seeds, model, choices)
    if time_limit is not None and time_limit > 0:
        time_limit = max(0.0, time_limit - (time.monotonic() - started))
    with progress_bar() as show, keeping_on_interrupt(show) as (on_progress, stop):
        suite = citengine.generate(
            model,
            strength,
            seeds=table,
            on_conflict=on_conflict,
            effort=effort,
            time_limit=time_limit,
            random_seed=random_seed,
            jobs=jobs,
            generator=generator,
            dont_care=dont_care,
            negative_tests=negative_tests,
            break_rules=break_rules,
            max_tests=max_tests,
            costly=_names(costly, model),
            on_progress=on_progress,
            stop=stop,
        )
    deliver(suite, seeds, sending)
    tell(_summary(suite))


def _names(texts: list[str] | None, model: Model) -> list[str]:
    """Commas part names too, except in a parameter's own."""
    return [n for text in texts or () for n in ([text] if text in model.names else text.split(","))]


def _standing(suite: citengine.Suite) -> str:
    return f"{'complete' if suite.report.complete else 'not complete'} at {aim(suite.report)}"


def _summary(suite: citengine.Suite) -> Iterator[str]:
    report, noun = suite.report, suite.report.noun
    yield (
        f"{counted(len(suite), 'test')}, verified: valid, and {_standing(suite)} "
        f"({counted(report.covered, noun)} covered, "
        + f"{report.missing:,} missing, " * bool(report.missing)
        + f"{report.infeasible:,} infeasible)."
    )
    if count := len(report.rule_tests):
        yield f"Rules are broken on purpose in {counted(count, 'test')}."
    if crowded := crowding(suite):
        yield f"{crowded} To give each one test, add: --negative-tests once"
    if suite.seeds or suite.dropped:
        repaired = sum(bool(seed.released) for seed in suite.seeds)
        yield (
            f"{counted(len(suite.seeds), 'seed')} kept ({repaired:,} repaired), "
            f"{len(suite.dropped):,} left out. "
            f"The seeds alone cover {counted(suite.covered_by_seeds, noun)}."
        )
    yield _bound(suite)


def _bound(suite: citengine.Suite) -> str:
    bound = suite.lower_bound
    if not suite.report.complete:
        return f"A complete suite needs at least {bound.size:,}: {bound.reason}."
    if not suite.minimal:
        return f"The lower bound is {bound.size:,}: {bound.reason}."
    condition = f" if it must keep {suite.must_keep}" if suite.must_keep else ""
    return f"This suite is minimal{condition}: {bound.reason}. {afresh(suite)}".strip()


@reads_table
def update(
    old_path: Annotated[Path, typer.Argument(metavar="OLD_MODEL", help="The suite's model.")],
    new_path: Annotated[Path, typer.Argument(metavar="NEW_MODEL", help="The changed model.")],
    suite_path: Annotated[Path, typer.Argument(metavar="SUITE", help="CSV, TSV or XLSX.")],
    strength: Strength = 2,
    effort: Annotated[Effort, typer.Option(help="As for 'generate'.")] = "normal",
    rename: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[PARAMETER:]OLD=NEW",
            help="A parameter or a value that only has a new name. Repeat it for each.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print what would change, and write no suite.")
    ] = False,
    changes: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save what became of each test, as CSV.")
    ] = None,
    negative_tests: NegativeTestsOption = "pairs",
    break_rules: BreakRules = False,
    max_tests: MaxTests = None,
    costly: Costly = None,
    output: Output = None,
    export_name: Format = None,
    steps: StepsFile = None,
    mark_invalid: MarkInvalid = False,
    *,
    choices: Choices,
) -> None:
    """Update a suite for a changed model, keeping every test that can be kept."""
    check_output(output)
    check_output(changes)
    if changes and changes.suffix.lower() != ".csv":
        raise OptionError("The changes are saved as CSV, so the file's name must end in .csv.")
    encoding = choices.get("encoding")
    old, new = (citengine.load_model(path, encoding=encoding) for path in (old_path, new_path))
    sending = delivery(new, output, export_name, steps, mark_invalid, encoding)
    told = [_rename(text, old, new) for text in rename or ()]
    with progress_bar() as show, keeping_on_interrupt(show) as (on_progress, stop):
        options: dict[str, Any] = {"effort": effort, "on_progress": on_progress, "stop": stop}
        options |= {"negative_tests": negative_tests, "break_rules": break_rules}
        options |= {"max_tests": max_tests, "costly": _names(costly, new)}
        updated = citengine.update(
            old, new, suite_path, strength, renames=told, **options, **choices
        )
        suite = citengine.with_afresh(updated.suite, **options)
    if dry_run:
        tell(suite.notes)
        print("\n".join(f"{_name(change)}: {described(change)}" for change in every_change(suite)))
    else:
        deliver(suite, suite_path, sending)
    if changes:
        replace_file(changes, exports.changes_csv(suite))
    tell(
        f"If '{guess.old}' was only renamed to '{guess.new}', add: --rename \"{guess}\""
        for guess in updated.renames.guesses
    )
    results = tally(suite).results
    tell(
        [
            f"{counted(len(suite), 'test')}, {_standing(suite)}: "
            f"{len(updated.kept):,} kept, {len(updated.repaired):,} repaired, "
            f"{len(updated.added):,} added. {len(updated.dropped):,} dropped."
            + f" The expected result changes in {counted(results, 'test')}."
            * bool(results),
            _bound(suite),
        ]
    )


def _name(change: Change) -> str:
    return f"Row {change.row}" if change.row else f"Test {(change.index or 0) + 1}"


def _rename(text: str, old: Model, new: Model) -> Rename:
    """A name may hold a colon or an equals sign too, so the first reading that fits wins."""
    owners = [
        name for name in dict.fromkeys((*new.names, *old.names)) if text.startswith(name + ":")
    ]
    readings = [
        Rename(text[start:at].strip(), text[at + 1 :].strip(), owner)
        for owner, start in (*((name, len(name) + 1) for name in owners), ("", 0))
        for at in range(start, len(text))
        if text[at] == "="
    ]
    if not readings:
        raise OptionError(f"Write a rename as OLD=NEW or PARAMETER:OLD=NEW, not as '{text}'.")
    fitting = (each for each in readings if citengine.find_renames(old, new, [each]).confirmed)
    return next(fitting, readings[0])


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
