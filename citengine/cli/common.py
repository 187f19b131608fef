"""Arguments and output that the commands share."""

import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

import typer

ModelPath = Annotated[
    Path,
    typer.Argument(
        metavar="MODEL",
        help="A model in CTWedge, PICT, ACTS, UVL, FeatureIDE XML or DIMACS, or a .citweb project.",
    ),
]
Strength = Annotated[
    int, typer.Option("--strength", "-t", min=1, help="How many parameters each combination spans.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Of a file that is not UTF-8, such as shift_jis.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def json_text(fields: Mapping[str, object]) -> str:
    """Decimal values become numbers."""
    return json.dumps(fields, ensure_ascii=False, default=float)


def tell(messages: Iterable[object]) -> None:
    """Standard output is for results. Everything else goes here."""
    for message in messages:
        print(message, file=sys.stderr)
