"""The `update` command."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import citengine
from citengine import Model, OptionError, Rename, exports
from citengine.cli.common import Strength, tell
from citengine.cli.handout import Format, MarkInvalid, StepsFile, delivery
from citengine.cli.output import (
    Output,
    check_in_place,
    check_output,
    deliver_kept,
    described,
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
from citengine.cli.tables import reads_table
from citengine.exports.saving import replace_file
from citengine.formats.tables import load_table
from citengine.formats.tables.choices import Choices
from citengine.options import Effort
from citengine.suites import Change, every_change, id_label, load_suite_file, tally
from citengine.suites.planning import crowding
from citengine.wording import counted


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
    if not (old or dry_run):
        check_in_place(output, suite_path, file)
    table = load_table(seeds, new, encoding=encoding) if seeds else None
    told = [_rename(text, old, new) for text in rename or ()]
    with progress_bar() as show, keeping_on_interrupt(show) as (on_progress, stop):
        options: dict[str, Any] = {"effort": effort, "on_progress": on_progress, "stop": stop}
        options |= {"negative_tests": negative_tests, "break_rules": break_rules}
        options |= {"max_tests": max_tests, "costly": costly_names(costly, new)}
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
        if ids or not old or file.has_retired_ids:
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
            f"{counted(len(suite), 'test')}, {standing(suite)}: "
            f"{len(updated.kept):,} kept, {len(updated.repaired):,} repaired, "
            f"{len(updated.added):,} added. {len(updated.dropped):,} dropped."
            + f" The expected result changes in {counted(results, 'test')}."
            * bool(results),
            bound_line(suite),
        ]
    )
    if file.form and sys.stdout.isatty() and not (output or export_name or dry_run):
        tell([f"{suite_path} is not changed. To update it, add: -o {suite_path}"])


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
