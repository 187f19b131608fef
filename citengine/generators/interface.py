"""What a generator is given, and what it gives back."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from citengine.errors import CitError, OptionError
from citengine.model import FREE, Model, Value
from citengine.model.tests import GivenTest, GivenTests
from citengine.options import Options
from citengine.progress import Monitor
from citengine.wording import listed

Feature = Literal["constraints", "seeds", "mixed strength", "negative values"]
Output = Iterable[Mapping[str, object]] | GivenTests


class UnsupportedError(OptionError):
    """The generator cannot take this model, or these seeds."""


class GeneratorError(CitError):
    """The generator failed, or its suite is wrong."""


@dataclass
class Usage:
    """What a generator measured of itself, where its adapter's own work should not count."""

    seconds: float | None = None
    megabytes: float | None = None
    is_external: bool = False


@dataclass(frozen=True)
class Request:
    """`seed_codes` has a row for each seed: its values' positions, with FREE for an empty cell."""

    model: Model
    strength: int
    seed_codes: Sequence[Sequence[int]]
    options: Options
    monitor: Monitor = field(default_factory=lambda: Monitor(None, None))
    usage: Usage = field(default_factory=Usage)

    @property
    def seeds(self) -> list[dict[str, Value]]:
        parameters = self.model.parameters
        return [
            {
                p.name: p.values[code]
                for p, code in zip(parameters, row, strict=True)
                if code != FREE
            }
            for row in self.seed_codes
        ]

    @contextmanager
    def timed(self) -> Iterator[None]:
        """A benchmark counts only the time in this block."""
        started = time.perf_counter()
        yield
        self.usage.seconds = time.perf_counter() - started


class Generator(ABC):
    """It is asked for no feature that is not in `takes`."""

    summary: str = ""
    takes: tuple[Feature, ...] = ("constraints",)

    @abstractmethod
    def generate(self, request: Request) -> Output:
        """The tests, seeds included, as mappings from names to values. They may be partial."""

    def missing(self) -> str | None:
        """How to get it, if it is not installed."""
        return None

    def warm_up(self) -> None:
        """Loads or compiles whatever a benchmark should not time."""
        return

    def releases(self, model: Model, seed: Sequence[int]) -> list[int] | None:
        """The parameters to free in a seed that is not valid, or None for as few as possible."""
        return None


def check_supported(name: str, generator: Generator, model: Model, has_seeds: bool) -> None:
    needs: dict[Feature, object] = {
        "constraints": model.stated_constraints,
        "seeds": has_seeds,
        "mixed strength": model.relations,
        "negative values": any(parameter.negatives for parameter in model.parameters),
    }
    if lacking := [need for need in needs if needs[need] and need not in generator.takes]:
        raise UnsupportedError(f"The generator '{name}' does not support {listed(lacking)}.")


def from_codes(model: Model, rows: Iterable[Sequence[int]]) -> GivenTests:
    """Rows of values' positions, as a generator's output."""
    # One for all, as there may be a million tests.
    none: dict[int, Any] = {}
    tests = tuple(GivenTest(n, tuple(row), none, members=none) for n, row in enumerate(rows, 1))
    return GivenTests(tests, tuple(range(1, len(model.names) + 1)))
