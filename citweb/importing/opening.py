"""A model file's text, for the user to see before it is opened, if its encoding is in doubt."""

from typing import Any

from citengine import ModelError
from citengine.tables import read_text


def preview_model(data: bytes, name: str, encoding: str | None) -> dict[str, Any]:
    """`ask` is false for Unicode, and for what is no text, such as a packed project."""
    if b"\0" in data:
        return {"ask": False}
    try:
        read = read_text(data, name, ModelError, encoding)
    except ModelError:
        tried = "this encoding" if encoding else "Windows-1252"
        return {"ask": True, "error": f"The file is not in {tried}. Choose another."}
    if not (encoding or read.notes):
        return {"ask": False}
    return {"ask": True, "text": read.text, "encoding": read.encoding}
