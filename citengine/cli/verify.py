from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine.analysis.report import Report
from citengine.cli.common import AsJson, ModelPath, Strength, json_text, tell
from citengine.errors import Problem, Span
from citengine.exports.wording import aim
from citengine.model import label
from citengine.wording import counted

_SHOWN = 20

SuitePath = Annotated[Path, typer.Argument(metavar="SUITE", help="A table: CSV, TSV or XLSX.")]


def verify(
    model_path: ModelPath, suite_path: SuitePath, strength: Strength = 2, as_json: AsJson = False
) -> None:
    """Check that a suite, from any tool, is valid and complete. Exits with 1 if it is not."""
    model = citengine.load_model(model_path)
    report = citengine.verify(model, suite_path, strength)
    tell([*model.warnings, *report.notes])
    print(_as_json(report) if as_json else "\n".join(_lines(report, suite_path)))
    raise typer.Exit(0 if report.valid and report.complete else 1)


def _as_json(report: Report) -> str:
    figures = ("strength", "tests", "invalid", "covered", "missing", "infeasible")
    invalid = [
        {"row": test.row, "reason": test.reason, "constraints": [c.text for c in test.constraints]}
        for test in report.invalid_tests
    ]
    fields = {name: getattr(report, name) for name in (*figures, "valid", "complete")}
    fields |= {"invalid_tests": invalid, "missing_tuples": report.missing_tuples}
    return json_text(fields)


def _lines(report: Report, path: Path) -> Iterator[str]:
    for test in report.invalid_tests[:_SHOWN]:
        yield str(Problem(f"This test is not valid. {test.reason}", str(path), Span.at(test.row)))
    if report.invalid > _SHOWN:
        yield f"and {counted(report.invalid - _SHOWN, 'more invalid test')} (see --json)"
    for values in report.missing_tuples[:_SHOWN]:
        yield "missing: " + ", ".join(f"{name} = {label(value)}" for name, value in values.items())
    if report.missing > _SHOWN:
        yield f"and {report.missing - _SHOWN:,} more missing (--json lists more)"
    yield (
        f"{'Valid' if report.valid else 'Not valid'}: "
        f"{counted(report.tests, 'test')}, {report.invalid:,} invalid."
    )
    feasible = counted(report.feasible, f"feasible {report.noun}")
    yield (
        f"{'Complete' if report.complete else 'Not complete'} at {aim(report)}: "
        f"{report.covered:,} of {feasible} covered, "
        f"{report.missing:,} missing, {report.infeasible:,} infeasible."
    )
