from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine.cli.common import ModelPath, tell
from citengine.exports.saving import replace_file
from citengine.model import Language


def convert(
    model_path: ModelPath,
    to: Annotated[Language, typer.Option(help="The language to write.", case_sensitive=False)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save it, in UTF-8.")
    ] = None,
) -> None:
    """Print a model in another language, and report what that language cannot say."""
    model = citengine.load_model(model_path)
    text, notes = citengine.convert(model, to)
    tell([*model.warnings, *notes])
    if output:
        replace_file(output, text.encode(errors="backslashreplace"))
    else:
        print(text, end="")
