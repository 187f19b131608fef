"""What an editor needs for completion, from text that may have errors."""

import re
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from citengine import limits
from citengine.errors import LimitError, Span
from citengine.formats.ctwedge.quoting import typed, typed_value
from citengine.formats.ctwedge.reader import read_leniently
from citengine.formats.ctwedge.tokens import OPENS_CONSTRAINT, tokenize
from citengine.model import Language, Parameter

KEYWORDS = (
    *("Model", "Parameters", "Constraints", "Relations", "Results", "Boolean", "step"),
    *("true", "false", "if", "then", "else", "in", "strength", "otherwise"),
)
_MOST_OVERSIZED = 5

Kind = Literal["boolean", "integer", "decimal", "enumeration"]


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
    parameters: tuple[OutlineParameter, ...]
    keywords: tuple[str, ...] = KEYWORDS
    language: Language = "ctwedge"


def outline(text: str) -> Outline:
    """The parameters whose declarations are right, whatever is wrong with the rest of the text."""
    text = re.sub(r"\r\n?", "\n", text[: limits.MODEL_BYTES])
    lines = text.split("\n")
    # The constraints are most of a large model, and declare nothing.
    tokens = islice(tokenize(text), limits.TOKENS)
    if first := next((t.span for t in tokens if t.type in OPENS_CONSTRAINT), None):
        lines[first.line - 1 :] = [lines[first.line - 1][: first.column - 1]]
    for _ in range(_MOST_OVERSIZED):
        try:
            model, _errors = read_leniently("\n".join(lines))
            return Outline(tuple(map(_outlined, model.parameters)))
        except LimitError as error:
            lines[(error.problems[0].span or Span.at(1)).line - 1] = ""
    return Outline(())


def _outlined(parameter: Parameter) -> OutlineParameter:
    return OutlineParameter(
        parameter.name,
        typed(parameter.name),
        kind_of(parameter),
        parameter.labels,
        tuple(map(typed_value, parameter.values)),
        parameter.span,
    )


def kind_of(parameter: Parameter) -> Kind:
    if not parameter.is_numeric:
        return "boolean" if parameter.is_boolean else "enumeration"
    return "decimal" if parameter.has_decimal else "integer"
