"""What a model says, apart from how it is written."""

import hashlib
from dataclasses import fields, is_dataclass
from functools import cache

from citengine.model.system import Constraint, Model, Parameter, Rule

# Every other field counts, so that a new one cannot be forgotten here.
_PRESENTATION = {"span", "text", "source", "warnings", "notes", "row_numbers", "header_row"}
# These follow from other fields.
_PRESENTATION |= {"written", "alone"}
# These count only where they are used, so that the digests which are stored stay right.
_ADDITIONS: dict[type, dict[str, object]] = {
    Parameter: {"classes": (), "absent": None, "when": None},
    Constraint: {"name": ""},
    Rule: {"chained": False},
}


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
            for name, unused in _ADDITIONS.get(kind, {}).items():
                if (addition := getattr(part, name)) != unused:
                    pending += [name, addition]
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
    left_out = _PRESENTATION.union(_ADDITIONS.get(kind, ()))
    return [field.name for field in fields(kind) if field.name not in left_out]
