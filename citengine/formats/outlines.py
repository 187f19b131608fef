"""What an editor needs for completion, from text in any language that may have errors."""

from contextlib import suppress

from citengine import limits
from citengine.errors import CitError
from citengine.formats.acts import reader as acts
from citengine.formats.acts.declarations import TYPES
from citengine.formats.ctwedge import outline as ctwedge
from citengine.formats.ctwedge.outline import Outline, OutlineParameter, kind_of
from citengine.formats.foreign.builder import Builder
from citengine.formats.languages import language_of
from citengine.formats.pict import reader as pict
from citengine.formats.pict.constraints import KEYWORDS
from citengine.formats.pict.values import typed_name, typed_values
from citengine.model import Parameter

_PICT_KEYWORDS = (*KEYWORDS, "IsNegative", "IsPositive")
_ACTS_KEYWORDS = (*acts.SECTIONS, *TYPES, "true", "false")


def outline(text: str) -> Outline:
    """The parameters whose declarations are right, whatever is wrong with the rest of the text."""
    language = language_of(text)
    if language == "ctwedge":
        return ctwedge.outline(text)
    builder = Builder(text[: limits.MODEL_BYTES], "", language)
    with suppress(CitError):
        (pict.declare if language == "pict" else acts.declare)(builder)
    if language == "pict":
        return Outline(tuple(map(_in_pict, builder.parameters)), _PICT_KEYWORDS, language)
    return Outline(tuple(map(_in_acts, builder.parameters)), _ACTS_KEYWORDS, language)


def _in_pict(parameter: Parameter) -> OutlineParameter:
    return _outlined(parameter, typed_name(parameter.name), typed_values(parameter.labels))


def _in_acts(parameter: Parameter) -> OutlineParameter:
    plain = all(isinstance(value, int) for value in parameter.values)
    values = parameter.labels if plain else tuple(f'"{text}"' for text in parameter.labels)
    return _outlined(parameter, parameter.name, values)


def _outlined(parameter: Parameter, name: str, values: tuple[str, ...]) -> OutlineParameter:
    kind = kind_of(parameter)
    return OutlineParameter(parameter.name, name, kind, parameter.labels, values, parameter.span)
