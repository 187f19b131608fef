"""Models from text and from files."""

import os
from pathlib import Path

from citengine import limits
from citengine.errors import LimitError, ModelError, Problem
from citengine.formats.ctwedge.reader import read_ctwedge
from citengine.formats.files import decode, read_bytes
from citengine.model import Model


def parse_model(text: str, source: str = "") -> Model:
    """Reads a model from its text. `source` names the text in messages."""
    if len(text) > limits.MODEL_BYTES:
        megabytes = limits.MODEL_BYTES // 10**6
        raise LimitError(Problem(f"The model is larger than the limit of {megabytes} MB.", source))
    return read_ctwedge(text, source)


def load_model(path: str | os.PathLike[str]) -> Model:
    """Reads a model from a file in UTF-8, UTF-16 or Windows-1252."""
    data = read_bytes(Path(path), limits.MODEL_BYTES, ModelError)
    return parse_model(decode(data, str(path), ModelError), str(path))
