"""The languages that a model can be written in."""

from citengine.formats.interface import Conversion, Language
from citengine.formats.models import model_text, require_model_text
from citengine.formats.registry import LANGUAGES, language_of

__all__ = ["LANGUAGES", "Conversion", "Language", "language_of", "model_text", "require_model_text"]
