"""The languages that a model can be written in."""

from collections.abc import Mapping
from typing import NamedTuple

from citengine.errors import ModelError
from citengine.formats.conversion import Conversion
from citengine.formats.files import decode
from citengine.formats.languages import language_of

__all__ = ["LANGUAGES", "Conversion", "Language", "language_of", "model_text"]


class Language(NamedTuple):
    title: str
    extensions: tuple[str, ...]


LANGUAGES: Mapping[str, Language] = {
    "ctwedge": Language("CTWedge", ("ctw",)),
    "pict": Language("PICT", ("pict",)),
    "acts": Language("ACTS", ("txt", "acts")),
}


def model_text(data: bytes, source: str) -> str:
    """A model file's text, whether or not it has errors."""
    return decode(data, source, ModelError)
