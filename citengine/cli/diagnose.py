"""The `diagnose` command."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine import Diagnosis, Model, exports
from citengine.cli.common import AsJson, ModelPath, json_text, tell
from citengine.cli.tables import reads_table
from citengine.errors import OptionError, Problem, Span
from citengine.exports.marks import own_title
from citengine.exports.saving import replace_file
from citengine.formats.tables.cells import guard
from citengine.formats.tables.choices import Choices
from citengine.outcomes import Outcome, Outcomes, load_outcomes, load_tests
from citengine.suites.ids import ID_COLUMN, id_label

_SHOWN = 5
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_SUFFIXES = (*_DELIMITERS, ".xlsx", ".json")


@reads_table
def diagnose(
    model_path: ModelPath,
    tables: Annotated[
        list[Path],
        typer.Argument(
            metavar="TABLE...", help="Executed tests with a status column, or JUnit XML."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help=f"Save the next tests: {', '.join(_SUFFIXES)}."
        ),
    ] = None,
    as_json: AsJson = False,
    tests: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="The tests' values, for outcomes that only have IDs."),
    ] = None,
    unavailable: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Keep it out of the next tests. Repeatable."),
    ] = None,
    status_column: Annotated[
        str | None, typer.Option(metavar="HEADER", help="The column that holds the outcomes.")
    ] = None,
    words: Annotated[
        list[str] | None,
        typer.Option("--status", metavar="WORD=STATUS", help="Such as Done=passed. Repeatable."),
    ] = None,
    strength: Annotated[
        int, typer.Option("--strength", "-t", min=1, help="Of what is covered again at the end.")
    ] = 2,
    *,
    choices: Choices,
) -> None:
    """Find which combinations make tests fail, and which tests to execute next."""
    if output:
        _check_output(output, [model_path, *tables, *(tests or ())])
    model = citengine.load_model(model_path, encoding=choices.get("encoding"))
    meanings = {word: meant[-1] for word, meant in _pairs("--status", words, ()).items()}
    files = [
        load_outcomes(path, model, status_column=status_column, words=meanings, **choices)
        for path in tables
    ]
    known = [load_tests(path, model, encoding=choices.get("encoding")) for path in tests or ()]
    read = _joined(files, known)
    barred = _pairs("--unavailable", unavailable, model.names)
    diagnosis = citengine.diagnose(model, read, unavailable=barred, strength=strength)
    tell([*model.warnings, *diagnosis.notes])
    ids = _next_ids([*files, *known], len(diagnosis.follow_ups))
    if output:
        replace_file(output, _file(model, diagnosis, ids, output.suffix.lower()))
    if as_json:
        print(json_text(diagnosis.to_dict()))
    else:
        print("\n".join(_lines(diagnosis, ids, output)))


def _check_output(output: Path, inputs: Sequence[Path]) -> None:
    if output.suffix.lower() not in _SUFFIXES:
        raise OptionError(f"'{output}' must end in one of {', '.join(_SUFFIXES)}.")
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise OptionError(f"'{output}' is also read, and would be lost. Save under a new name.")


def _pairs(option: str, texts: list[str] | None, names: Sequence[str]) -> dict[str, list[str]]:
    pairs: dict[str, list[str]] = {}
    for text in texts or ():
        if "=" not in text:
            raise OptionError(f"{option} takes two words with '=' between them, not '{text}'.")
        # A name may have the sign in it, too.
        name = next((n for n in names if text.startswith(f"{n}=")), text.partition("=")[0])
        pairs.setdefault(name.strip(), []).append(text[len(name) + 1 :].strip())
    return pairs


def _joined(files: Sequence[Outcomes], known: Sequence[Outcomes]) -> Outcomes:
    """An outcome that has only an ID takes the values of the test with that ID."""
    values = {o.test_id: o.values for file in (*files, *known) for o in file.outcomes if o.values}
    outcomes: list[Outcome] = []
    notes = [note for file in (*files, *known) for note in file.notes]
    for file in files:
        for each in file.outcomes:
            name = each.test_id or (f"row {each.row} of {file.source}" if files[1:] else "")
            if found := each.values or values.get(each.test_id):
                outcomes.append(replace(each, test_id=name, values=found))
            elif not values:
                message = "these outcomes have no values. Name the table of their tests in --tests."
                raise OptionError(Problem(message, file.source))
            elif each.status:
                message = f"no test has the ID '{each.test_id}', so its outcome is left out."
                notes.append(Problem(message, file.source, Span.at(each.row), "warning"))
    return Outcomes(tuple(outcomes), tuple(notes))


def _next_ids(files: Sequence[Outcomes], count: int) -> list[str]:
    ids = (re.fullmatch("T([0-9]{1,18})", o.test_id) for file in files for o in file.outcomes)
    last = max((int(found[1]) for found in ids if found), default=0)
    last = last or sum(len(file.outcomes) for file in files)
    return [id_label(last + number) for number in range(1, count + 1)]


def _file(model: Model, diagnosis: Diagnosis, ids: Sequence[str], suffix: str) -> bytes:
    """A table is ready to be filled in, and given to the next call."""
    if suffix == ".json":
        return json_text(diagnosis.to_dict()).encode(errors="backslashreplace")
    named = list(zip(ids, diagnosis.follow_ups, strict=True))
    if suffix == ".xlsx":
        tests = [exports.PlannedTest(n, f.texts, extras={"Reason": f.reason}) for n, f in named]
        return exports.plan_workbook(model, tests, run="Follow-up tests")
    titles = [*model.names, *(result.name for result in model.results)]
    rows = [[own_title(ID_COLUMN, model), *titles, own_title("Status", model)]]
    rows += ([n, *f.texts.values(), *f.expected.values(), ""] for n, f in named)
    text = io.StringIO()
    csv.writer(text, delimiter=_DELIMITERS[suffix]).writerows(map(guard, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _lines(diagnosis: Diagnosis, ids: Sequence[str], output: Path | None) -> Iterator[str]:
    yield diagnosis.summary
    causes = [finding for finding in diagnosis.findings if finding.confirmed]
    suspects = diagnosis.findings[len(causes) :]
    for title, findings in (("Causes", causes), ("Likeliest suspects", suspects[:_SHOWN])):
        if findings:
            yield f"\n{title}:"
            yield from (f"  {finding.text}\n    {finding.evidence}" for finding in findings)
    if suspects[_SHOWN:]:
        yield "  There are more: --json lists them."
    yield from (f"\n{remark.message}" for remark in diagnosis.remarks)
    if diagnosis.follow_ups and output:
        yield f"\nThe next tests are in {output}. Fill in their status, and give both tables."
    elif diagnosis.follow_ups:
        yield "\nNext tests (-o FILE saves them):"
        for name, each in zip(ids, diagnosis.follow_ups, strict=True):
            cells = ", ".join(f"{parameter} = {text}" for parameter, text in each.texts.items())
            yield f"  {name}: {cells}\n    {each.reason}"
