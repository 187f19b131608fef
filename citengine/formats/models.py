"""Models from text and from files."""

import os
from pathlib import Path

from citengine import limits
from citengine.errors import LimitError, ModelError, Problem
from citengine.formats.acts.reader import read_acts
from citengine.formats.ctwedge.reader import read_ctwedge
from citengine.formats.files import decode, read_bytes
from citengine.formats.languages import language_of
from citengine.formats.pict.reader import read_pict
from citengine.model import Model

_READERS = {"ctwedge": read_ctwedge, "pict": read_pict, "acts": read_acts}
_TABLES = (".csv", ".tsv", ".xlsx")


def parse_model(text: str, source: str = "") -> Model:
    """Reads a model in CTWedge, PICT or ACTS. `source` names the text in messages."""
    if len(text) > limits.MODEL_BYTES:
        megabytes = limits.MODEL_BYTES // 10**6
        raise LimitError(Problem(f"The model is larger than the limit of {megabytes} MB.", source))
    return _READERS[language_of(text)](text, source)


def load_model(path: str | os.PathLike[str]) -> Model:
    """Reads a model from a file in UTF-8, UTF-16 or Windows-1252."""
    # PICT lets a line leave out its colon, so any CSV file would pass for a model.
    if Path(path).suffix.lower() in _TABLES:
        message = (
            "by its name this is a table, where a model is expected. "
            "'citengine draft' makes a model from a table."
        )
        raise ModelError(Problem(message, str(path)))
    data = read_bytes(Path(path), limits.MODEL_BYTES, ModelError)
    return parse_model(decode(data, str(path), ModelError), str(path))
