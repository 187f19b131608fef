"""The `diagnose` command."""

import csv
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine import Diagnosis, Model, exports
from citengine.cli.common import AsJson, ModelPath, json_text, tell
from citengine.cli.handout import StepsFile
from citengine.cli.output import is_same_file
from citengine.cli.tables import reads_table
from citengine.errors import OptionError
from citengine.exports.marks import own_title
from citengine.exports.saving import replace_file
from citengine.formats.tables import load_table
from citengine.formats.tables.cells import guard
from citengine.formats.tables.choices import Choices
from citengine.outcomes import load_outcomes, load_tests
from citengine.outcomes.joining import ids_for, joined
from citengine.steps import Template, load_steps
from citengine.suites import ID_COLUMN
from citengine.wording import listed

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
    steps: StepsFile = None,
    tests: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="The tests' values, for outcomes that only have IDs."),
    ] = None,
    follow_ups: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A CSV file that gathers the next tests, for pytest."),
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
    _check_files(output, steps, follow_ups, [model_path, *tables, *(tests or ())])
    model = citengine.load_model(model_path, encoding=choices.get("encoding"))
    template = load_steps(steps, encoding=choices.get("encoding")) if steps else None
    meanings = {word: meant[-1] for word, meant in _pairs("--status", words, ()).items()}
    gathered = [follow_ups] if follow_ups and follow_ups.exists() else []
    known = [
        load_tests(path, model, encoding=choices.get("encoding"))
        for path in (*(tests or ()), *gathered)
    ]
    names = {each.test_id for file in known for each in file.outcomes}
    files = [
        load_outcomes(
            path, model, status_column=status_column, words=meanings, ids=names, **choices
        )
        for path in tables
    ]
    read = joined(model, files, known)
    barred = _pairs("--unavailable", unavailable, model.names)
    diagnosis = citengine.diagnose(model, read, unavailable=barred, strength=strength)
    tell([*model.warnings, *diagnosis.notes])
    # IDs of their own leave the suite's next ones free.
    prefix = "F" if follow_ups else "T"
    ids = ids_for([each.texts for each in diagnosis.follow_ups], [*files, *known], prefix)
    if follow_ups and not names.issuperset(ids):
        header, *rows = _rows(model, diagnosis, ids)
        _gather(follow_ups, model, header, [row for row in rows if row[0] not in names])
    if output:
        replace_file(output, _file(model, diagnosis, ids, output.suffix.lower(), template))
    if as_json:
        print(json_text(diagnosis.to_dict()))
    else:
        print("\n".join(_lines(diagnosis, ids, output, follow_ups)))


def _check_files(
    output: Path | None, steps: Path | None, follow_ups: Path | None, inputs: Sequence[Path]
) -> None:
    if follow_ups and (output or follow_ups.suffix.lower() != ".csv"):
        raise OptionError("--follow-ups takes a name that ends in .csv, and the place of -o.")
    if steps and not (output and output.suffix.lower() == ".xlsx"):
        raise OptionError("--steps is for a test plan. Name its file: -o FILE.xlsx.")
    if (output := output or follow_ups) is None:
        return
    if output.suffix.lower() not in _SUFFIXES:
        raise OptionError(f"'{output}' must end in one of {', '.join(_SUFFIXES)}.")
    if any(is_same_file(output, path) for path in inputs):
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


def _file(
    model: Model, diagnosis: Diagnosis, ids: Sequence[str], suffix: str, steps: Template | None
) -> bytes:
    """A table is ready to be filled in, and given to the next call."""
    if suffix == ".json":
        return json_text(diagnosis.to_dict()).encode(errors="backslashreplace")
    named = list(zip(ids, diagnosis.follow_ups, strict=True))
    if suffix == ".xlsx":
        tests = [exports.PlannedTest(n, f.texts, extras={"Reason": f.reason}) for n, f in named]
        return exports.plan_workbook(model, tests, steps=steps, run="Follow-up tests")
    text = _delimited(_rows(model, diagnosis, ids), _DELIMITERS[suffix])
    return text.encode("utf-8-sig", errors="backslashreplace")


def _rows(model: Model, diagnosis: Diagnosis, ids: Sequence[str]) -> list[list[str]]:
    """The header, and then the next tests."""
    titles = [*model.names, *(result.name for result in model.results)]
    named = zip(ids, diagnosis.follow_ups, strict=True)
    return [
        [own_title(ID_COLUMN, model), *titles, own_title("Status", model)],
        *([name, *each.texts.values(), *each.expected.values(), ""] for name, each in named),
    ]


def _delimited(rows: Sequence[Sequence[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(guard, row) for row in rows)
    return text.getvalue()


def _gather(path: Path, model: Model, header: list[str], rows: list[list[str]]) -> None:
    """The earlier rounds' tests stay, since their outcomes are given again."""
    earlier: Sequence[Sequence[str]] = ()
    if path.exists():
        table = load_table(path, model)
        if list(table.header) != header:
            raise OptionError(
                f"'{path}' does not have the columns of this model's follow-up tests. "
                "Delete it to start again, or name another file."
            )
        earlier = table.rows
    text = _delimited([header, *earlier, *rows])
    replace_file(path, text.encode("utf-8-sig", errors="backslashreplace"))


def _lines(
    diagnosis: Diagnosis, ids: Sequence[str], output: Path | None, gathered: Path | None
) -> Iterator[str]:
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
    if diagnosis.follow_ups and gathered:
        yield f"\nThe next tests are {listed(ids)}, in {gathered}. Execute them, and repeat this."
    elif diagnosis.follow_ups and output and output.suffix.lower() == ".json":
        yield f"\nThe next tests are in {output}. For a table to fill in, save as .xlsx or .csv."
    elif diagnosis.follow_ups and output:
        yield f"\nThe next tests are in {output}. Fill in their status, and give both tables."
    elif diagnosis.follow_ups:
        yield "\nNext tests (-o FILE saves them):"
        for name, each in zip(ids, diagnosis.follow_ups, strict=True):
            cells = ", ".join(f"{parameter} = {text}" for parameter, text in each.texts.items())
            yield f"  {name}: {cells}\n    {each.reason}"
