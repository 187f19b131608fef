"""The system under test, as parameters and constraints."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from citengine.errors import Problem, Span
from citengine.model.expressions import Expression
from citengine.model.values import Value, label

# Inside the engine a test is a row of codes: each value's position in its parameter, or FREE.
FREE = -1


@dataclass(frozen=True)
class Parameter:
    """Its values are distinct, and are either the two Booleans or hold no Boolean."""

    name: str
    values: tuple[Value, ...]
    span: Span

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(label, self.values))

    @cached_property
    def is_boolean(self) -> bool:
        return isinstance(self.values[0], bool)

    @cached_property
    def is_numeric(self) -> bool:
        return all(type(value) is int for value in self.values)


@dataclass(frozen=True)
class Constraint:
    """`text` is the condition as the user wrote it, on one line."""

    expression: Expression = field(repr=False)
    text: str
    span: Span

    def __str__(self) -> str:
        shown = self.text if len(self.text) <= 200 else self.text[:199] + "…"
        return f"'{shown}' (line {self.span.line})"


@dataclass(frozen=True, eq=False)
class Model:
    """`text` is what it was read from, and `source` names that text in messages."""

    name: str
    parameters: tuple[Parameter, ...]
    constraints: tuple[Constraint, ...] = ()
    warnings: tuple[Problem, ...] = field(default=(), repr=False)
    text: str = field(default="", repr=False)
    source: str = ""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return tuple(len(parameter.values) for parameter in self.parameters)


def tuple_counts(sizes: Sequence[int], strength: int) -> list[int]:
    """How many tuples, feasible or not, parameters of these sizes have at strengths from 0 up."""
    counts = [1] + [0] * strength
    for size in sizes:
        for members in range(strength, 0, -1):
            counts[members] += counts[members - 1] * size
    return counts
