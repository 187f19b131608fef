"""Models from text and from files."""

import os
import re
from pathlib import Path

from citengine import limits
from citengine.errors import LimitError, ModelError, Problem, Span
from citengine.formats.acts.reader import read_acts
from citengine.formats.ctwedge.reader import read_ctwedge
from citengine.formats.files import decode, read_bytes
from citengine.formats.languages import language_of
from citengine.formats.pict.reader import read_pict
from citengine.model import Model
from citengine.wording import file_size

_READERS = {"ctwedge": read_ctwedge, "pict": read_pict, "acts": read_acts}
_XML = re.compile(r"\ufeff?\s*+<(?:\?xml|System)\s")
_FILE_NAME = re.compile(r"\S{1,255}\.(?:ctw|txt|pict)")
_TABLES = (".csv", ".tsv", ".xlsx")


def parse_model(text: str, source: str = "") -> Model:
    """Reads a model in CTWedge, PICT or ACTS. `source` names the text in messages."""
    limits.check_variables()
    if not isinstance(text, str) or (not source and _FILE_NAME.fullmatch(text)):
        raise ModelError("Expected a model's text here. To read a file, use load_model(path).")
    if len(text) > limits.MODEL_BYTES:
        most = file_size(limits.MODEL_BYTES)
        raise LimitError(Problem(f"The model is larger than the limit of {most}.", source))
    if _XML.match(text):
        message = "This is XML, which is not read. In ACTS, save the model as text."
        raise ModelError(Problem(message, source, Span.at(1)))
    return _READERS[language_of(text)](text, source)


def load_model(path: str | os.PathLike[str]) -> Model:
    """Reads a model from a file in UTF-8, UTF-16 or Windows-1252."""
    if "\n" in os.fspath(path):
        raise ModelError("Expected a file's path here. To read text, use parse_model(text).")
    # PICT lets a line leave out its colon, so any CSV file would pass for a model.
    if Path(path).suffix.lower() in _TABLES:
        message = (
            "by its name this is a table, where a model is expected. "
            "'citengine draft' makes a model from a table."
        )
        raise ModelError(Problem(message, str(path)))
    data = read_bytes(Path(path), limits.MODEL_BYTES, ModelError)
    return parse_model(decode(data, str(path), ModelError), str(path))
