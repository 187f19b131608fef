"""The options that say how to read a table, which every command that reads one shares."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from citengine import Model
from citengine.errors import OptionError
from citengine.formats.tables import load_table
from citengine.formats.tables.choices import LAYOUTS, Choices, checked
from citengine.model.tests import Table

_PANEL = "Reading the table (what is not given is guessed)"


def _option(kind: Any, flag: str, metavar: str | None, meaning: str) -> Any:
    option = typer.Option(flag, metavar=metavar, help=meaning, rich_help_panel=_PANEL)
    return Annotated[kind | None, option]


_OPTIONS = {
    "sheet": _option(str, "--sheet", "NAME", "The workbook's sheet."),
    "header_row": _option(int, "--header-row", "N", "The header's row, or 0 for none."),
    "band": _option(bool, "--band/--no-band", None, "The row above belongs to the header."),
    "last_row": _option(int, "--last-row", "N", "Where the table ends."),
    "layout": _option(str, "--layout", "NAME", f"One of {', '.join(LAYOUTS)}."),
    "rows": _option(list[str], "--row", "N=PART", "Such as 7=left-out or 7=test. Repeatable."),
    "columns": _option(
        list[str], "--column", "HEADER=PART", "A parameter, a note or left-out. Repeatable."
    ),
    "parameters": _option(
        list[str], "--parameter", "HEADER=NAME", "The parameter that a column holds. Repeatable."
    ),
    "delimiter": _option(str, "--delimiter", "SIGN", "Such as ';', or 'tab'."),
    "encoding": _option(str, "--encoding", "NAME", "Of files that are not UTF-8, models too."),
}


def reads_table(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options, and hands them to it as its argument `choices`."""

    @wraps(command)
    def with_options(**arguments: Any) -> None:
        given = {key: arguments.pop(f"table_{key}") for key in _OPTIONS}
        for key in ("rows", "columns", "parameters"):
            given[key] = dict(_pair(key, text) for text in given[key] or ()) or None
        if given["delimiter"] in ("tab", "\\t"):
            given["delimiter"] = "\t"
        command(**arguments, choices=checked(given))

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "choices"]
    shared = [
        inspect.Parameter(f"table_{key}", own[0].KEYWORD_ONLY, default=None, annotation=kind)
        for key, kind in _OPTIONS.items()
    ]
    with_options.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    with_options.__annotations__ = {each.name: each.annotation for each in (*own, *shared)}
    return with_options


def _pair(key: str, text: str) -> tuple[str, str]:
    which, sign, what = text.rpartition("=")
    if not sign:
        example = {"rows": "7=left-out", "columns": "Owner=note", "parameters": "System=OS"}[key]
        raise OptionError(f"--{key[:-1]} takes a pair such as {example}, not '{text}'.")
    return which, what.strip()


def optional_table(path: Path | None, model: Model | None, choices: Choices) -> Table | None:
    if path is None and choices.keys() - {"encoding"}:
        raise OptionError("The options for reading a table need a table, and none was given.")
    return None if path is None else load_table(path, model, **choices)
