"""What a model says, apart from how it is written."""

import hashlib
from dataclasses import fields, is_dataclass
from functools import cache

from citengine.model.system import Model

# Every other field counts, so that a new one cannot be forgotten here.
_PRESENTATION = {"span", "text", "source", "warnings", "notes", "row_numbers", "header_row"}


def meaning_digest(model: Model) -> str:
    """The same for two models that differ only in their comments, layout, language or name."""
    digest = hashlib.sha256()
    # It does not recurse: real constraints nest deeply.
    pending = [getattr(model, name) for name in _meant(Model) if name not in ("name", "language")]
    while pending:
        part = pending.pop()
        kind: type = type(part)
        if is_dataclass(kind):
            pending += [getattr(part, name) for name in _meant(kind)]
            part = kind.__name__
        elif isinstance(part, tuple) and part and is_dataclass(part[0]):
            pending += part
            part = len(part)
        elif isinstance(part, frozenset):
            part = sorted(part)
        digest.update(f"{part!a}\n".encode())
    return digest.hexdigest()


@cache
def _meant(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if field.name not in _PRESENTATION]
