from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine.cli.common import ModelPath, Strength, tell
from citengine.errors import Problem, Span
from citengine.formats.tables import load_table
from citengine.seeds.status import SeedReview, SeedStatus
from citengine.wording import counted, listed, tuple_noun


def check(
    model_path: ModelPath,
    seeds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also review these seeds.")
    ] = None,
    strength: Strength = 2,
) -> None:
    """Check a model, and its seeds, and report errors and warnings."""
    model = citengine.load_model(model_path)
    problems = list(citengine.check(model))
    if model.seeds:
        own = citengine.review_seeds(model, model.seeds)
        problems += [*own.notes, *_seed_warnings(own, model.source)]
    tell(problems)
    warnings = sum(problem.severity == "warning" for problem in problems)
    print(
        f"{model_path}: OK. {counted(len(model.parameters), 'parameter')}, "
        f"{counted(len(model.constraints), 'constraint')}, {counted(warnings, 'warning')}."
    )
    if seeds:
        _check_seeds(model, seeds, strength)


def _check_seeds(model: citengine.Model, path: Path, strength: int) -> None:
    table = load_table(path, model)
    review = citengine.review_seeds(model, table)
    tell([*review.notes, *_seed_warnings(review, str(path))])
    counts = [f"{count:,} {status}" for status in SeedStatus if (count := review.count(status))]
    details = f" ({', '.join(counts)})" if counts else ""
    print(f"{path}: {counted(len(review.seeds), 'seed')}{details}.")
    coverage = citengine.seed_coverage(model, table, strength)
    mixed = any(relation.strength > coverage.strength for relation in model.relations)
    feasible = counted(coverage.feasible, f"feasible {tuple_noun(coverage.strength, mixed)}")
    print(f"The seeds alone cover {coverage.covered:,} of {feasible}.")
    if coverage.idle_rows:
        print(f"Rows that add nothing to those above them: {listed(coverage.idle_rows)}.")


def _seed_warnings(review: SeedReview, source: str) -> Iterator[Problem]:
    for seed in review.seeds:
        if seed.duplicate_of is not None:
            message = f"This seed repeats row {seed.duplicate_of}."
            yield Problem(message, source, Span.at(seed.row), "warning")
        for cell in seed.repairs:
            remedy = (
                f"Change {cell.parameter} from '{cell.text}' to '{cell.replacement}', or clear it."
            )
            span = Span.at(seed.row, cell.column)
            yield Problem(f"{cell.reason} {remedy}", source, span, "warning")
