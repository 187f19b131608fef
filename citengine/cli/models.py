"""The commands about one model: `check`, `stats`, `convert` and `draft`."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import citengine
from citengine.cli.common import AsJson, Encoding, ModelPath, Strength, json_text, tell
from citengine.cli.output import ModelOutput, deliver_model
from citengine.cli.tables import optional_table, reads_table
from citengine.errors import Problem, Span
from citengine.formats.tables.choices import Choices
from citengine.languages import LANGUAGES
from citengine.model.tests import Table
from citengine.wording import counted, listed, tuple_noun

if TYPE_CHECKING:
    from citengine.seeds.status import SeedStatuses

# Typer takes an option's choices from its type.
Target = StrEnum("Target", [name for name, each in LANGUAGES.items() if each.write])  # type: ignore[misc]
_LABELS = {
    "parameters": "Parameters",
    "constraints": "Constraints",
    "operators": "Logical operators",
    "size": "Size (all tests)",
    "valid_tests": "Valid tests",
    "test_validity_ratio": "Test validity ratio",
    "strength": "Strength",
    "tuples": "Tuples",
    "feasible_tuples": "Feasible tuples",
    "tuple_validity_ratio": "Tuple validity ratio",
}
TablePath = Annotated[
    Path, typer.Argument(metavar="TABLE", help="Columns of values, or tests: CSV, TSV or XLSX.")
]


@reads_table
def check(
    model_path: ModelPath,
    seeds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also review these seeds.")
    ] = None,
    strength: Strength = 2,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 on a warning.")] = False,
    *,
    choices: Choices,
) -> None:
    """Check a model, and its seeds, and report errors and warnings."""
    model = citengine.load_model(model_path, encoding=choices.get("encoding"))
    problems = list(citengine.check(model))
    if model.seeds:
        problems += _seed_problems(citengine.review_seeds(model, model.seeds), model.seeds)
    tell(problems)
    warnings = _warnings(problems)
    print(
        f"{model_path}: {'' if strict and warnings else 'OK. '}"
        f"{counted(len(model.parameters), 'parameter')}, "
        f"{counted(len(model.constraints), 'constraint')}, {counted(warnings, 'warning')}."
    )
    if table := optional_table(seeds, model, choices):
        warnings += _check_seeds(model, table, strength)
    if strict and warnings:
        print(f"Failed: {counted(warnings, 'warning')}, and --strict allows none.")
        raise typer.Exit(1)


def _warnings(problems: Iterable[Problem]) -> int:
    return sum(problem.severity == "warning" for problem in problems)


def _check_seeds(model: citengine.Model, table: Table, strength: int) -> int:
    """Returns the number of warnings."""
    from citengine.seeds.status import SeedStatus  # It loads the solvers.

    statuses = citengine.review_seeds(model, table)
    tell(problems := list(_seed_problems(statuses, table)))
    counts = [f"{count:,} {status}" for status in SeedStatus if (count := statuses.count(status))]
    details = f" ({', '.join(counts)})" if counts else ""
    print(f"{table.source}: {counted(len(statuses.seeds), 'seed')}{details}.")
    coverage = citengine.seed_coverage(model, table, strength)
    mixed = any(relation.strength > coverage.strength for relation in model.relations)
    feasible = counted(coverage.feasible, f"feasible {tuple_noun(coverage.strength, mixed)}")
    print(f"The seeds alone cover {coverage.covered:,} of {feasible}.")
    if coverage.idle_rows:
        print(f"Rows that add nothing to those above them: {listed(coverage.idle_rows)}.")
    return _warnings(problems)


def _seed_problems(statuses: "SeedStatuses", table: Table) -> Iterator[Problem]:
    yield from statuses.notes
    for seed in statuses.seeds:
        if seed.duplicate_of is not None:
            message = f"This seed repeats row {seed.duplicate_of}."
            yield Problem(message, table.source, Span.at(seed.row), "warning")
        for cell in seed.repairs:
            remedy = (
                f"Change {cell.parameter} from '{cell.text}' to '{cell.replacement}', or clear it."
            )
            span = Span.at(seed.row, cell.column)
            yield Problem(f"{cell.reason} {remedy}", table.source, span, "warning")


def stats(
    model_path: ModelPath,
    strength: Strength = 2,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Measure a model: its size, and how much of it the constraints leave valid."""
    model = citengine.load_model(model_path, encoding=encoding)
    measures = citengine.stats(model, strength)
    tell([*model.warnings, *measures.notes])
    figures = {name: getattr(measures, name) for name in _LABELS}
    bound = measures.lower_bound
    if as_json:
        lower = {
            "lower_bound": bound and bound.size,
            "lower_bound_reason": bound and bound.reason,
            "lower_bound_tuples": bound and bound.exclusive,
        }
        print(json_text({**figures, **lower, "unknown": measures.unknown}))
        return
    for name, figure in figures.items():
        print(f"{_LABELS[name]:<22}{_shown(figure)} {measures.unknown.get(name, '')}".rstrip())
    if bound:
        print(f"{'Lower bound':<22}{bound.size:,} ({bound.reason})")


def _shown(figure: float | None) -> str:
    if figure is None:
        return "unknown."
    if isinstance(figure, float):
        return f"{figure:.6g}"
    return f"{figure:,}" if figure < 10**18 else f"about {Decimal(figure):.3e}"


def convert(
    model_path: ModelPath,
    to: Annotated[Target, typer.Option(help="The language to write.", case_sensitive=False)],
    output: ModelOutput = None,
    encoding: Encoding = None,
) -> None:
    """Print a model in another language, and report what that language cannot say."""
    model = citengine.load_model(model_path, encoding=encoding)
    text, notes = citengine.convert(model, to.value)
    tell([*model.warnings, *notes])
    deliver_model(text, output)


@reads_table
def draft(table_path: TablePath, output: ModelOutput = None, *, choices: Choices) -> None:
    """Print a first model for a table of values or of existing tests."""
    drafted = citengine.draft(table_path, **choices)
    tell(drafted.notes)
    deliver_model(drafted.text, output)
