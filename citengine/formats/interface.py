"""What a language provides. Its package makes one `Language`, and registry.py lists it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

from citengine.errors import Problem, Span
from citengine.model import Model, Parameter

Kind = Literal["boolean", "integer", "decimal", "enumeration"]


class Sample(NamedTuple):
    """The start of a text that may be half typed.

    `first` is its first line that is not blank, and `lines` are those that are no comments. Both
    are stripped.
    """

    text: str
    first: str
    lines: list[str]


class Evidence(IntEnum):
    """What shows that a text is in a language. The strongest wins."""

    NONE = 0
    COMMENT = 1
    HEADER = 2
    STRUCTURE = 3
    ROOT = 4


@dataclass(frozen=True)
class OutlineParameter:
    """`name` and `values` are as tables show them, and the `typed` ones as the model needs them."""

    name: str
    typed_name: str
    kind: Kind
    values: tuple[str, ...]
    typed_values: tuple[str, ...]
    span: Span


@dataclass(frozen=True)
class Outline:
    """What an editor needs for completion."""

    parameters: tuple[OutlineParameter, ...]
    keywords: tuple[str, ...]
    language: str


class Conversion(NamedTuple):
    """`notes` reports all that `text` leaves out or spells differently."""

    text: str
    notes: tuple[Problem, ...]


@dataclass(frozen=True)
class Language:
    name: str
    title: str
    # Without the dot. A model is saved under the first.
    extensions: tuple[str, ...]
    detect: Callable[[Sample], Evidence]
    # Takes the text and its name in messages, and raises `ModelError` with every error.
    read: Callable[[str, str], Model]
    # The parameters whose declarations are right, whatever is wrong with the rest of the text.
    # A language that is not typed in the editor needs none.
    outline: Callable[[str], Iterable[OutlineParameter]] | None = None
    write: Callable[[Model], Conversion] | None = None
    keywords: tuple[str, ...] = ()
    # Where `detect` finds no evidence for any language, the one with the most such lines wins.
    typical_line: re.Pattern[str] | None = None
    # Its first group is the start of a comment.
    comment: re.Pattern[str] | None = None
    # What any conversion from it loses, as a note.
    loss: str = ""


def outlined(parameter: Parameter, name: str, values: Iterable[str]) -> OutlineParameter:
    """`name` and `values` are as the language needs them typed."""
    kind: Kind
    if parameter.holds_numbers:
        kind = "decimal" if parameter.has_decimal else "integer"
    else:
        kind = "boolean" if parameter.is_boolean else "enumeration"
    return OutlineParameter(
        parameter.name,
        name,
        kind,
        parameter.labels[: len(parameter.present)],
        tuple(values),
        parameter.span,
    )
