"""Finds generators: those of installed packages, and the programs that a TOML file declares."""

import os
import re
import tomllib
from dataclasses import replace
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Annotated, NamedTuple

from platformdirs import user_config_path
from pydantic import BaseModel, Field, ValidationError

from citengine.errors import OptionError, Problem, Span, did_you_mean
from citengine.formats.files import decode, read_bytes
from citengine.generators.adapters import ADAPTERS
from citengine.generators.interface import Feature, Generator, GeneratorError, Output, Request
from citengine.generators.programs import PLACEHOLDER, PLACEHOLDERS, OutputFormat, Program
from citengine.generators.translations import ModelFormat
from citengine.wording import listed

GROUP = "citengine.generators"
_MOST_BYTES = 1_000_000


class Entry(NamedTuple):
    """`missing` says how to get a generator that is not installed."""

    name: str
    summary: str
    takes: tuple[str, ...]
    missing: str | None


def catalogue() -> list[Entry]:
    """Every known generator: the default, then those that are installed, then the others."""
    generators = {point.name: _loaded(point) for point in entry_points(group=GROUP)}
    entries = [
        Entry(name, generator.summary, tuple(generator.takes), generator.missing())
        for name, generator in (generators | declared_programs()).items()
    ]
    return sorted(entries, key=lambda e: (e.name != "default", bool(e.missing), e.name))


def find(name: str) -> Generator:
    points, programs = entry_points(group=GROUP), declared_programs()
    if name not in programs and name not in points.names:
        names = sorted({*points.names, *programs})
        choices = listed([repr(known) for known in names], most=30)
        raise OptionError(
            f"There is no generator {name!r}.{did_you_mean(name, names)} The choices are {choices}."
        )
    generator = programs.get(name) or _loaded(points[name])
    if advice := generator.missing():
        raise OptionError(f"The generator '{name}' is not installed. {advice}")
    return generator


def _loaded(point: EntryPoint) -> Generator:
    """One broken package must not hide the other generators."""
    try:
        found = point.load()
        found = found() if isinstance(found, type) else found
    except Exception as error:
        return _Broken(f"Loading {point.value} failed: {error!r}.")
    return found if isinstance(found, Generator) else _Broken(f"{point.value} is no Generator.")


class _Broken(Generator):
    def __init__(self, reason: str) -> None:
        self._reason = reason

    def missing(self) -> str:
        return self._reason

    def generate(self, request: Request) -> Output:
        raise GeneratorError(self._reason)


class _Declaration(BaseModel, extra="forbid"):
    command: Annotated[tuple[str, ...], Field(min_length=1)]
    adapter: str | None = None
    arguments: tuple[str, ...] | None = None
    seed_arguments: tuple[str, ...] | None = None
    model: ModelFormat | None = None
    output: OutputFormat | None = None
    takes: tuple[Feature, ...] | None = None
    summary: str | None = None


def declarations_path() -> Path:
    chosen = os.environ.get("CITENGINE_GENERATORS")
    return Path(chosen) if chosen else user_config_path("citengine") / "generators.toml"


def declared_programs() -> dict[str, Generator]:
    path = declarations_path()
    if not path.exists() and not os.environ.get("CITENGINE_GENERATORS"):
        return {}
    text = decode(read_bytes(path, _MOST_BYTES, OptionError), str(path), OptionError)
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        message, _, place = str(error).partition(" (at ")
        numbers = list(map(int, re.findall(r"\d+", place)))
        span = Span.at(*numbers) if numbers else None
        raise OptionError(Problem(f"{message}.", str(path), span)) from error
    return {name: _program(name, table, path) for name, table in tables.items()}


def _program(name: str, table: object, path: Path) -> Program:
    def invalid(message: str) -> OptionError:
        return OptionError(Problem(f"[{name}]: {message}", str(path)))

    if name == "default" or not re.fullmatch(r"\w[\w.+-]{0,59}", name):
        raise invalid("Choose another name, of letters, digits, '_', '-', '.' and '+'.")
    if not isinstance(table, dict):
        raise invalid("Each program needs a table, such as [mytool], with its command.")
    if isinstance(table.get("command"), str):
        table["command"] = [table["command"]]
    try:
        fields = _Declaration.model_validate(table).model_dump(exclude_none=True)
    except ValidationError as error:
        faults = (f"{fault['loc'][0]}: {fault['msg']}." for fault in error.errors())
        raise invalid(" ".join(faults)) from error
    if (adapter := fields.pop("adapter", None)) and adapter not in ADAPTERS:
        raise invalid(f"There is no adapter '{adapter}'. The choices are {listed([*ADAPTERS])}.")
    base = ADAPTERS.get(adapter or name, Program())
    program = replace(base, folder=path.absolute().parent, **fields)
    words = (*program.command, *program.arguments, *program.seed_arguments)
    if any("\0" in word for word in words):
        raise invalid("A command cannot hold a NUL character.")
    for used in PLACEHOLDER.findall(" ".join(words)):
        if used not in PLACEHOLDERS:
            known = listed([f"{{{each}}}" for each in PLACEHOLDERS])
            raise invalid(f"There is no placeholder {{{used}}}. The choices are {known}.")
    if any("{seeds}" in word for word in words):
        return replace(program, takes=tuple(dict.fromkeys([*program.takes, "seeds"])))
    if "seeds" in program.takes and program.model != "acts":
        raise invalid("To take seeds, it needs {seeds} among its seed_arguments.")
    return program
