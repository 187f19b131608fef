"""The `prune` command."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine import Model, OptionError, Problem, Pruning, Span, exports
from citengine.api import given_tests
from citengine.cli.common import ModelPath, Strength, tell
from citengine.cli.output import Output, check_in_place, check_output
from citengine.cli.running import NegativeTestsOption
from citengine.cli.tables import reads_table
from citengine.coverage import review
from citengine.exports.delimited import raw_csv
from citengine.exports.marks import invalid_inputs
from citengine.exports.saving import replace_file
from citengine.exports.suite_file import without_rows
from citengine.exports.wording import aim
from citengine.formats.tables import load_table
from citengine.formats.tables.choices import Choices
from citengine.model.tests import GivenTest, GivenTests
from citengine.suites import load_suite_file
from citengine.suites.ids import tidy_id
from citengine.wording import counted, listed

_LISTED = 1_000


@reads_table
def prune(
    model_path: ModelPath,
    suite_path: Annotated[Path, typer.Argument(metavar="SUITE", help="A table of tests.")],
    strength: Strength = 2,
    negative_tests: NegativeTestsOption = "pairs",
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="TEST", help="An ID, or else a row, that must stay. Repeatable."),
    ] = None,
    seeds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A test for each of these must stay.")
    ] = None,
    output: Output = None,
    *,
    choices: Choices,
) -> None:
    """Write a suite without its redundant tests: as few as can be found that cover as much."""
    check_output(output)
    model = citengine.load_model(model_path, encoding=choices.get("encoding"))
    file = load_suite_file(suite_path, model, **choices)
    check_in_place(output, suite_path, file)
    table = load_table(seeds, model, encoding=choices.get("encoding")) if seeds else None
    given = given_tests(model, file.table)
    ids = file.ids_by_row
    names = [ids.get(test.row) or f"row {test.row}" for test in given.tests]
    staying = [at for text in keep or () for at in _named(text, names)]
    pruned = citengine.prune(
        model, given, strength, negative_tests=negative_tests, keep=staying, seeds=table
    )
    tell([*model.warnings, *pruned.report.notes])
    data = without_rows(file, {given.tests[at].row for at in pruned.dropped})
    if data and output and output.suffix.lower() == suite_path.suffix.lower():
        replace_file(output, data)
    else:
        rest = replace(given, tests=tuple(given.tests[at] for at in pruned.kept))
        found = review(model, rest, strength, negative_tests=negative_tests)
        if output:
            exports.save(found, output)
        else:
            print(raw_csv(found), end="", flush=True)
    tell(_summary(model, given, pruned, names))


def _named(text: str, names: Sequence[str]) -> list[int]:
    wanted = (tidy_id(text), f"row {text.removeprefix('row').strip()}")
    if not (found := [at for at, name in enumerate(names) if tidy_id(name) in wanted]):
        raise OptionError(f"No test is '{text}'. The suite has {listed(names, 3) or 'none'}.")
    return found


def _summary(
    model: Model, given: GivenTests, pruned: Pruning, names: Sequence[str]
) -> Iterator[object]:
    report = pruned.report
    for test in report.invalid_tests:
        message = f"This test is not valid, and covers nothing. It is kept. {test.reason}"
        yield Problem(message, given.source, Span.at(test.row), "warning")
    if pruned.dropped:
        yield f"Dropped: {listed([names[at] for at in pruned.dropped], _LISTED)}."

    def cells(test: GivenTest) -> dict[str, str]:
        return {name: test.text(model, at) or "" for at, name in enumerate(model.names)}

    inputs = {at: invalid_inputs(model, cells(given.tests[at])) for at in pruned.dropped}
    if negative := [f"{names[at]} ({said})" for at, said in inputs.items() if said]:
        yield f"Of those, with an invalid input that other tests have: {listed(negative, _LISTED)}."
    yield (
        f"{len(pruned.kept):,} of {counted(len(names), 'test')} kept, with the same coverage at "
        f"{aim(report)}: {report.covered:,} of {counted(report.feasible, report.noun)}."
    )
    if pruned.fewest:
        yield "No smaller choice of these tests covers as much."
    else:
        yield f"A smaller choice may exist, but none of fewer than {counted(pruned.bound, 'test')}."
