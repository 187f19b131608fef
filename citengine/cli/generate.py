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
from citengine import Model, OptionError, Problem, Progress, Rename, exports
from citengine.cli.common import ModelPath, Strength, tell
from citengine.cli.handout import Format, MarkInvalid, StepsFile, delivery
from citengine.cli.output import (
    Output,
    check_output,
    deliver_kept,
    described,
    is_same_file,
    tell_changes,
)
from citengine.cli.tables import optional_table, reads_table
from citengine.exports.saving import replace_file
from citengine.exports.wording import afresh, aim
from citengine.formats.tables import load_table
from citengine.formats.tables.choices import Choices
from citengine.options import Effort, NegativeTests, OnConflict
from citengine.suites import Change, every_change, id_label, load_suite_file, numbered, tally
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
Ids = Annotated[bool, typer.Option("--ids", help="Give each test an ID, which 'update' keeps.")]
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
    ids: Ids = False,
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
    if ids:
        last_id = load_suite_file(seeds, model, **choices).last_id if seeds else 0
        suite = numbered(suite, last_id, str(seeds))
    tell_changes(suite, seeds)
    if ids:
        if output and output.is_file() and not (seeds and is_same_file(output, seeds)):
            message = "this is replaced, and its IDs may now mean other tests. 'update' keeps them."
            tell([Problem(message, str(output), severity="warning")])
        deliver_kept(suite, sending, last_id=last_id)
    else:
        sending.send(suite)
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
    first: Annotated[Path, typer.Argument(metavar="MODEL", help="The model, or else the old one.")],
    second: Annotated[
        Path, typer.Argument(metavar="SUITE|NEW_MODEL", help="Its suite, or else the new model.")
    ],
    third: Annotated[
        Path | None, typer.Argument(metavar="SUITE", help="After two models: the old one's suite.")
    ] = None,
    strength: Strength = 2,
    seeds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Tests to add, unless the suite has them.")
    ] = None,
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
    ids: Ids = False,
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
    old = citengine.load_model(first, encoding=encoding) if third else None
    new = citengine.load_model(second if third else first, encoding=encoding)
    suite_path = third or second
    sending = delivery(new, output, export_name, steps, mark_invalid, encoding)
    file = load_suite_file(suite_path, old or new, **choices)
    table = load_table(seeds, new, encoding=encoding) if seeds else None
    told = [_rename(text, old, new) for text in rename or ()]
    with progress_bar() as show, keeping_on_interrupt(show) as (on_progress, stop):
        options: dict[str, Any] = {"effort": effort, "on_progress": on_progress, "stop": stop}
        options |= {"negative_tests": negative_tests, "break_rules": break_rules}
        options |= {"max_tests": max_tests, "costly": _names(costly, new)}
        updated = citengine.update_file(
            new, file, strength, old=old, ids=ids, seeds=table, renames=told, **options
        )
        suite = citengine.with_afresh(updated.suite, table, **options)
    in_place = bool(output and is_same_file(output, suite_path))
    if dry_run:
        tell(suite.notes)
        print("\n".join(f"{_name(change)}: {described(change)}" for change in every_change(suite)))
    else:
        tell_changes(suite, seeds, suite_path)
        if in_place or ids or not old:
            deliver_kept(suite, sending, file)
        else:
            sending.send(suite)
    if changes:
        replace_file(changes, exports.changes_csv(suite))
    remedy = "restore the suite's file and add" if in_place and not dry_run else "add"
    tell(
        f"If '{guess.old}' was only renamed to '{guess.new}', {remedy}: --rename \"{guess}\""
        for guess in updated.renames.guesses
    )
    if crowded := crowding(suite):
        tell([f"{crowded} To give each one test, {remedy}: --negative-tests once"])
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
    if change.test_id:
        return id_label(change.test_id)
    return f"Row {change.row}" if change.row else f"Test {(change.index or 0) + 1}"


def _rename(text: str, old: Model | None, new: Model) -> Rename:
    """A name may hold a colon or an equals sign too, so the first reading that fits wins."""
    names = dict.fromkeys((*new.names, *(old.names if old else ())))
    owners = [name for name in names if text.startswith(name + ":")]
    readings = [
        Rename(text[start:at].strip(), text[at + 1 :].strip(), owner)
        for owner, start in (*((name, len(name) + 1) for name in owners), ("", 0))
        for at in range(start, len(text))
        if text[at] == "="
    ]
    if not readings:
        raise OptionError(f"Write a rename as OLD=NEW or PARAMETER:OLD=NEW, not as '{text}'.")
    if old:
        fitting = (each for each in readings if citengine.find_renames(old, new, [each]).confirmed)
    else:
        known = {*new.names, *(text for p in new.parameters for text in p.labels)}
        fitting = (each for each in readings if each.new in known)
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
