"""The `generate` command."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine import CitError, Problem, Suite
from citengine.api import given_tests
from citengine.cli.common import ModelPath, Strength, tell
from citengine.cli.handout import Format, MarkInvalid, StepsFile, delivery
from citengine.cli.output import (
    Output,
    check_output,
    deliver_kept,
    is_same_file,
    tell_changes,
)
from citengine.cli.running import (
    BreakRules,
    Costly,
    Ids,
    MaxTests,
    NegativeTestsOption,
    bound_line,
    costly_names,
    keeping_on_interrupt,
    progress_bar,
    standing,
)
from citengine.cli.tables import optional_table, reads_table
from citengine.formats.tables.choices import Choices
from citengine.options import Effort, OnConflict
from citengine.suites import load_suite_file, numbered
from citengine.suites.planning import crowding
from citengine.wording import counted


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
            costly=costly_names(costly, model),
            on_progress=on_progress,
            stop=stop,
        )
    if ids:
        last_id = load_suite_file(seeds, model, **choices).last_id if seeds else 0
        suite, last_id = _with_ids(suite, last_id, seeds, output)
    tell_changes(suite, seeds)
    if ids:
        deliver_kept(suite, sending, last_id=last_id)
    else:
        sending.send(suite)
    tell(_summary(suite))


def _with_ids(
    suite: Suite, last_id: int, seeds: Path | None, output: Path | None
) -> tuple[Suite, int]:
    """With the last ID given before. Those in the output never come to mean other tests."""
    by_values: dict[tuple[str | None, ...], str] = {}
    if output and output.is_file() and not (seeds and is_same_file(output, seeds)):
        message = "this is replaced, and only a test with the same values keeps its ID."
        tell([Problem(f"{message} 'update' keeps every test.", str(output), severity="warning")])
        # It may be any file, or a suite of another model.
        with suppress(CitError):
            old, model = load_suite_file(output, suite.model), suite.model
            last_id, ids = max(last_id, old.last_id), old.ids_by_row
            by_values = {
                tuple(test.text(model, at) for at in range(len(model.names))): ids[test.row]
                for test in given_tests(model, old.table).tests
                if test.row in ids
            }
    return numbered(suite, last_id, str(seeds), by_values=by_values), last_id


def _summary(suite: Suite) -> Iterator[str]:
    report, noun = suite.report, suite.report.noun
    yield (
        f"{counted(len(suite), 'test')}, verified: valid, and {standing(suite)} "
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
    yield bound_line(suite)
