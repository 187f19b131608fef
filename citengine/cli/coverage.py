"""The commands that judge any suite: `verify` and `coverage`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

import citengine
from citengine.analysis.coverage.curve import MILESTONES, percent_of
from citengine.analysis.coverage.execution import STATUSES, Execution, execution_of
from citengine.analysis.coverage.review import MissingPage, PairDetail, Review
from citengine.analysis.report import Report
from citengine.api import as_read, given_tests
from citengine.cli.common import AsJson, ModelPath, Strength, json_text, tell
from citengine.cli.gate import FailUnder, gate_line, passes
from citengine.cli.handout import Format, MarkInvalid, StepsFile, delivery
from citengine.cli.tables import reads_table
from citengine.coverage import explain_pair, missing_tuples, review
from citengine.errors import OptionError, Problem, Span, did_you_mean
from citengine.exports.registry import format_of
from citengine.exports.wording import aim, spelled_out
from citengine.formats.tables.choices import Choices
from citengine.formats.tables.spelling import Values, Words
from citengine.model import FREE, Model, label
from citengine.model.tests import GivenTests
from citengine.options import NegativeTests
from citengine.wording import counted, listed

SuitePath = Annotated[Path, typer.Argument(metavar="SUITE", help="A table: CSV, TSV or XLSX.")]
Negatives = Annotated[
    NegativeTests | None,
    typer.Option(help="Whether a negative value needs all its pairs (the default), or one test."),
]

_VERIFY_SHOWN = 20
_SHOWN, _LISTED, _CURVE_ROWS = 10, 10_000, 20
_FIGURES = ("strength", "tests", "invalid", "covered", "missing", "infeasible", "valid", "complete")


@reads_table
def verify(
    model_path: ModelPath,
    suite_path: SuitePath,
    strength: Strength = 2,
    as_json: AsJson = False,
    negative_tests: Negatives = None,
    fail_under: FailUnder = None,
    *,
    choices: Choices,
) -> None:
    """Check that a suite, from any tool, is valid and complete. Exits with 1 if it is not."""
    model = citengine.load_model(model_path, encoding=choices.get("encoding"))
    given = given_tests(model, as_read(model, suite_path, choices))
    report = citengine.verify(model, given, strength, negative_tests=negative_tests)
    execution = execution_of(model, given, report)
    tell([*model.warnings, *report.notes])
    if negative_tests is None:
        _suggest_once(model, given, report)
    lines = [*_execution_lines(execution), *_verdict_lines(report, suite_path)]
    if fail_under is not None:
        lines.append(gate_line(report, fail_under))
    print(_as_json(report, execution) if as_json else "\n".join(lines))
    raise typer.Exit(0 if passes(report, fail_under) else 1)


def _suggest_once(model: Model, given: GivenTests, report: Report) -> None:
    """A table does not say which goal it was made for."""
    if report.complete or not model.negative_cells:
        return
    if citengine.verify(model, given, report.strength, negative_tests="once").complete:
        message = (
            "All that is missing has a negative value, and each of those has a test. "
            "With --negative-tests once, this suite is complete."
        )
        tell([Problem(message, severity="note")])


def _report_fields(report: Report) -> dict[str, Any]:
    fields = {name: getattr(report, name) for name in _FIGURES}
    if report.rule_tests:
        fields["rule_tests"] = [{"test": t.index + 1, "rule": t.rule} for t in report.rule_tests]
    return fields


def _rule_lines(report: Report) -> Iterator[str]:
    if report.rule_tests:
        rules = listed([f"'{rule}'" for rule in dict.fromkeys(report.broken_rules.values())])
        yield f"Broken on purpose, by {counted(len(report.rule_tests), 'test')}: {rules}."


def _as_json(report: Report, execution: Execution | None) -> str:
    invalid = [
        {"row": test.row, "reason": test.reason, "constraints": [c.text for c in test.constraints]}
        for test in report.invalid_tests
    ]
    lists = {"invalid_tests": invalid, "missing_tuples": report.missing_tuples}
    return json_text(_report_fields(report) | lists | _execution_fields(execution))


def _verdict_lines(report: Report, path: Path) -> Iterator[str]:
    for test in report.invalid_tests[:_VERIFY_SHOWN]:
        yield str(Problem(f"This test is not valid. {test.reason}", str(path), Span.at(test.row)))
    if report.invalid > _VERIFY_SHOWN:
        yield f"and {counted(report.invalid - _VERIFY_SHOWN, 'more invalid test')} (see --json)"
    for values in report.missing_tuples[:_VERIFY_SHOWN]:
        yield "missing: " + ", ".join(f"{name} = {label(value)}" for name, value in values.items())
    if report.missing > _VERIFY_SHOWN:
        yield f"and {report.missing - _VERIFY_SHOWN:,} more missing (--json lists more)"
    yield from _rule_lines(report)
    yield (
        f"{'Valid' if report.valid else 'Not valid'}: "
        f"{counted(report.tests, 'test')}, {report.invalid:,} invalid."
    )
    missing = f"{report.missing:,} missing, {report.infeasible:,} infeasible"
    yield f"{_completeness(report)}, {missing}."


def _completeness(report: Report) -> str:
    verdict = "Complete" if report.complete else "Not complete"
    feasible = counted(report.feasible, f"feasible {report.noun}")
    return f"{verdict} at {aim(report)}: {report.covered:,} of {feasible} covered"


@reads_table
def coverage(
    model_path: ModelPath,
    suite_path: Annotated[Path, typer.Argument(metavar="SUITE", help="A table of tests.")],
    strength: Strength = 2,
    tests: Annotated[
        int | None, typer.Option(metavar="N", help="Cut the suite to its first N tests.")
    ] = None,
    percent: Annotated[
        float | None, typer.Option(metavar="P", help="Cut it to the first tests that cover P%.")
    ] = None,
    missing: Annotated[
        str | None,
        typer.Option(
            metavar="FILTER",
            help="List only what is missing with PARAMETER, PARAMETER=VALUE or =VALUE. '' is all.",
        ),
    ] = None,
    pair: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="P=V Q=W", help="Tell only what covers or forbids this pair."),
    ] = None,
    as_json: AsJson = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The report (.html), or the tests."),
    ] = None,
    export_name: Format = None,
    steps: StepsFile = None,
    mark_invalid: MarkInvalid = False,
    negative_tests: Negatives = None,
    *,
    choices: Choices,
) -> None:
    """Review any suite's coverage: test by test, where it is weakest, and what is missing."""
    if pair and missing is not None:
        raise OptionError("Give --pair or --missing, not both.")
    if output:
        format_of(output)
    elif export_name and (as_json or pair or missing is not None):
        raise OptionError("With --json, --pair or --missing, --format needs a file: -o FILE.")
    elif mark_invalid and not export_name:
        raise OptionError("--mark-invalid needs --format, or a file to write: -o FILE.")
    model = citengine.load_model(model_path, encoding=choices.get("encoding"))
    sending = delivery(model, output, export_name, steps, mark_invalid, choices.get("encoding"))
    cell = [_value_at(model, text) for text in pair or ()]
    found = review(
        model,
        suite_path,
        strength,
        tests=tests,
        percent=percent,
        negative_tests=negative_tests,
        **choices,
    )
    tell([*model.warnings, *found.report.notes])
    if negative_tests is None and found.report.tests == found.uncut:
        _suggest_once(model, found.given, found.report)
    if cell:
        detail = explain_pair(found, *cell)
        fields, lines = _pair_fields(detail), _pair_lines(detail)
    elif missing is not None:
        page = _filtered(found, missing)
        fields = {"missing": page.total, "missing_tuples": page.tuples}
        lines = _missing_lines(page, found.report.noun)
    else:
        fields, lines = _review_fields(found), _review_lines(found)
    sending.send(found)
    if output or not export_name:
        print(json_text(fields) if as_json else "\n".join(lines))
    else:
        tell([f"{_completeness(found.report)}."])


def _split(model: Model, text: str) -> tuple[str, str]:
    """A name may hold an equals sign too, so the first split that leaves a whole name wins."""
    names = Words(model.names)
    ends = [*(at for at, letter in enumerate(text) if letter == "="), len(text)]
    end = next((end for end in ends if names.find(text[:end])), ends[0])
    return text[:end].strip(), text[end + 1 :].strip()


def _value_at(model: Model, text: str) -> tuple[int, int]:
    name, value = _split(model, text)
    if len(positions := Words(model.names).find(name)) != 1:
        hint = did_you_mean(name, model.names) or " Write each side as PARAMETER=VALUE."
        raise OptionError(f"'{name}' is not a parameter.{hint}")
    parameter = model.parameters[positions[0]]
    codes = Values(parameter).find(value).codes
    if len(codes) != 1 or codes == [FREE]:
        hint = did_you_mean(value, parameter.labels) or f" It has {listed(parameter.labels)}."
        raise OptionError(f"'{value}' is not a value of {parameter.name}.{hint}")
    return positions[0], codes[0]


def _filtered(found: Review, text: str) -> MissingPage:
    """A mistyped filter is refused, or it would look as if nothing were missing."""
    from citengine.analysis.coverage.missing import wanted_values  # It loads numba.

    model = found.model
    name, value = _split(model, text)
    if not any(flags.any() for flags in wanted_values(model, name, value)):
        labels = {label for parameter in model.parameters for label in parameter.labels}
        hint = did_you_mean(value, labels) if value else did_you_mean(name, model.names)
        raise OptionError(f"Nothing in the model matches '{text}'.{hint}")
    return missing_tuples(found, parameter=name, value=value, count=_LISTED)


def _pair_fields(detail: PairDetail) -> dict[str, Any]:
    constraints = [constraint.text for constraint in detail.constraints]
    return {
        "tests": detail.tests,
        "invalid_tests": detail.invalid_tests,
        "constraints": constraints,
        "reason": detail.reason,
    }


def _pair_lines(detail: PairDetail) -> Iterator[str]:
    if detail.tests:
        yield f"Covered by {counted(len(detail.tests), 'test')}: {listed(detail.tests, 50)}."
    elif detail.reason:
        yield f"{'Not needed' if detail.exempt else 'Infeasible'}: {detail.reason}"
    else:
        yield "Missing: the constraints allow it, and no test covers it."
    if invalid := detail.invalid_tests:
        yield f"It is in {counted(len(invalid), 'invalid test')}: {listed(invalid, 50)}."
    if meant := detail.rule_tests:
        yield f"It is in {counted(len(meant), 'test')} meant to break a rule: {listed(meant, 50)}."


def _missing_lines(page: MissingPage, noun: str) -> Iterator[str]:
    yield f"{counted(page.total, 'missing ' + noun)}{':' if page.total else '.'}"
    yield from (f"  {spelled_out(values)}" for values in page.tuples)
    if more := page.total - len(page.tuples):
        yield f"  and {more:,} more (see --missing FILTER)"


def _weakest(found: Review) -> list[tuple[list[str], int, int]]:
    names, pairs = found.model.names, found.matrix.weakest(_SHOWN) if found.matrix else []
    return [([names[a], names[b]], covered, feasible) for a, b, covered, feasible in pairs]


def _review_fields(found: Review) -> dict[str, Any]:
    report = found.report
    weakest = [
        {"parameters": names, "covered": covered, "feasible": feasible}
        for names, covered, feasible in _weakest(found)
    ]
    return _report_fields(report) | {
        "lower_bound": found.lower_bound.size,
        "lower_bound_reason": found.lower_bound.reason,
        "lower_bound_tuples": found.lower_bound.exclusive,
        "curves": [
            {"strength": curve.strength, "feasible": curve.feasible, "covered": curve.covered}
            for curve in found.curves
        ],
        "weakest": weakest if found.matrix else None,
        "missing_tuples": report.missing_tuples,
        "left_out": _left_out(found),
        **_execution_fields(found.execution),
    }


def _execution_fields(execution: Execution | None) -> dict[str, Any]:
    if execution is None:
        return {}
    counts = {name: getattr(execution, name) for name in (*STATUSES, "not_executed", "unread")}
    covered = {share.name.lower(): share.covered for share in execution.shares}
    return {"execution": {"column": execution.column, **counts, "covered": covered}}


def _execution_lines(execution: Execution | None) -> Iterator[str]:
    if execution is None:
        return
    yield execution.verdict
    for name, meaning, _, covered in execution.shares:
        share = percent_of(covered, execution.feasible)
        yield f"  {name:9}{share:6.1f}%  {counted(covered, execution.noun)} {meaning}"
    yield execution.source
    yield "\nAs planned, whatever the outcomes:"


def _left_out(found: Review) -> list[str]:
    return list(filter(None, (found.why_no_next_curve, found.why_no_matrix)))


def _review_lines(found: Review) -> Iterator[str]:
    report, bound = found.report, found.lower_bound
    percent = found.curve.percent(report.tests)
    yield from _execution_lines(found.execution)
    yield f"{_completeness(report)} ({percent:g}%) by {counted(report.tests, 'test')}."
    if report.invalid:
        rows = listed([test.row for test in report.invalid_tests])
        yield f"Invalid tests cover nothing. By row: {rows}. 'citengine verify' says why."
    yield from _rule_lines(report)
    yield f"The lower bound is {bound.size:,}: {bound.reason}."
    yield from _left_out(found)
    if report.tests:
        yield ""
        yield from _curve_lines(found)
    if weakest := _weakest(found):
        yield "\nWeakest parameters:"
        for names, covered, feasible in weakest:
            share = f"{percent_of(covered, feasible):5.1f}%"
            yield f"  {share}  {' × '.join(names)} ({covered:,} of {counted(feasible, 'pair')})"
    if report.missing:
        yield ""
        page = MissingPage(report.missing, report.missing_tuples[:_SHOWN])
        yield from _missing_lines(page, report.noun)


def _curve_lines(found: Review) -> Iterator[str]:
    """Every test of a short suite. Of a long one, some steps and where each milestone falls."""
    curve = found.curve
    steps = {*curve.steps(_CURVE_ROWS), *map(curve.tests_for, MILESTONES)}
    yield f"{'Tests':>9}" + "".join(f"{f'Strength {each.strength}':>12}" for each in found.curves)
    for tests in sorted(filter(None, steps)):
        shares = "".join(f"{each.percent(tests):11.1f}%" for each in found.curves)
        yield f"{tests:9,}{shares}  {'#' * int(curve.percent(tests) * 0.4)}".rstrip()
