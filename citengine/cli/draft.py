from pathlib import Path
from typing import Annotated

import typer

import citengine
from citengine.cli.common import tell
from citengine.cli.output import ModelOutput, deliver_model

TablePath = Annotated[
    Path, typer.Argument(metavar="TABLE", help="Columns of values, or tests: CSV, TSV or XLSX.")
]


def draft(table_path: TablePath, output: ModelOutput = None) -> None:
    """Print a first model for a table of values or of existing tests."""
    drafted = citengine.draft(table_path)
    tell(drafted.notes)
    deliver_model(drafted.text, output)
