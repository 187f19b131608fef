"""Finds generators: those of installed packages, and the programs that a TOML file declares."""

from importlib.metadata import EntryPoint, entry_points
from typing import NamedTuple

from citengine.errors import OptionError, did_you_mean
from citengine.generators.declarations import declared_programs
from citengine.generators.interface import Generator, GeneratorError, Output, Request
from citengine.wording import listed

GROUP = "citengine.generators"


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
