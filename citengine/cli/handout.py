"""The options that choose an export by name, and give it steps."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from citengine import Model, OptionError, Suite, exports
from citengine.cli.common import tell
from citengine.coverage import Review
from citengine.exports.delimited import raw_csv
from citengine.exports.marks import with_marks
from citengine.exports.registry import Export, export_named, format_of
from citengine.steps import Template, check_steps, find_steps, load_steps
from citengine.wording import listed

_PANEL = "Handing the tests out"
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help=f"One of {', '.join(exports.EXPORTS)}.",
        show_default="by the file's extension",
        rich_help_panel=_PANEL,
    ),
]
StepsFile = Annotated[
    Path | None,
    typer.Option(
        "--steps",
        metavar="FILE",
        help="A step template.",
        show_default="the model's Steps section",
        rich_help_panel=_PANEL,
    ),
]
MarkInvalid = Annotated[
    bool,
    typer.Option(
        "--mark-invalid", help="Add a column that names invalid inputs.", rich_help_panel=_PANEL
    ),
]


@dataclass(frozen=True)
class Delivery:
    """With neither an `output` nor an `export`, the tests are printed as raw CSV."""

    output: Path | None
    export: Export | None
    steps: Template | None
    mark_invalid: bool

    def send(self, tests: Suite | Review) -> None:
        if self.export is None:
            if isinstance(tests, Suite):
                print(
                    raw_csv(with_marks(tests) if self.mark_invalid else tests), end="", flush=True
                )
            return
        options: dict[str, object] = {}
        if self.steps is not None:
            columns = (tests if isinstance(tests, Suite) else tests.given).extra_columns
            tell(check_steps(tests.model, self.steps, columns))
            options["steps"] = self.steps
        elif self.mark_invalid:
            options["mark_invalid"] = True
        if self.output:
            exports.save(tests, self.output, self.export.name, **options)
        else:
            text = exports.export(tests, self.export.name, **options).decode("utf-8-sig")
            print(text.replace("\r\n", "\n"), end="", flush=True)


def delivery(
    model: Model,
    output: Path | None,
    name: str | None,
    steps: Path | None,
    mark_invalid: bool,
    encoding: str | None,
) -> Delivery:
    """Refuses options that do not fit together before a long run, and not after it."""
    if name is None and output:
        name = "plan" if steps and format_of(output) == "xlsx" else format_of(output)
    export = None if name is None else export_named(name.lower())
    if export and output and output.suffix.lower() != f".{export.extension}":
        raise OptionError(f"The export '{name}' needs a name that ends in .{export.extension}.")
    if export and not output and export.extension == "xlsx":
        raise OptionError(f"The export '{name}' is a workbook. Name its file: -o FILE.xlsx.")
    if export and "steps" in export.options:
        found = (
            load_steps(steps, encoding=encoding) if steps else find_steps(model.text, model.source)
        )
        found.check_size()
        return Delivery(output, export, found, mark_invalid)
    if steps:
        raise OptionError(f"--steps needs --format. The exports with steps are {_taking('steps')}.")
    if mark_invalid and export and "mark_invalid" not in export.options:
        raise OptionError(f"--mark-invalid is for {_taking('mark_invalid')}, and not for {name}.")
    return Delivery(output, export, None, mark_invalid)


def _taking(option: str) -> str:
    return listed([name for name, each in exports.EXPORTS.items() if option in each.options])
