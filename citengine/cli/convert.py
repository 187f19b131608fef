from enum import StrEnum
from typing import Annotated

import typer

import citengine
from citengine.cli.common import ModelPath, tell
from citengine.cli.output import ModelOutput, deliver_model
from citengine.languages import LANGUAGES

# Typer takes an option's choices from its type.
Target = StrEnum("Target", [name for name, each in LANGUAGES.items() if each.write])  # type: ignore[misc]


def convert(
    model_path: ModelPath,
    to: Annotated[Target, typer.Option(help="The language to write.", case_sensitive=False)],
    output: ModelOutput = None,
) -> None:
    """Print a model in another language, and report what that language cannot say."""
    model = citengine.load_model(model_path)
    text, notes = citengine.convert(model, to.value)
    tell([*model.warnings, *notes])
    deliver_model(text, output)
