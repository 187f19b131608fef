"""What the form asks the workers. Each takes and returns plain data."""

from dataclasses import asdict
from typing import Any

from citengine import editing
from citweb.web.errors import RequestError


def describe(text: str) -> dict[str, Any]:
    try:
        return asdict(editing.describe(text))
    except editing.EditError as error:
        return asdict(editing.Description("ctwedge", "CTWedge")) | {"refusal": str(error)}


def edit(text: str, operation: dict[str, Any]) -> dict[str, Any]:
    """The changes and the new text's description, or else the uses of what was to be deleted."""
    try:
        done = editing.edit(text, editing.operation_from(operation))
    except editing.InUseError as error:
        return {"uses": [use._asdict() for use in error.uses]}
    except editing.EditError as error:
        raise RequestError(str(error)) from error
    changes = [{"span": list(change.span), "text": change.text} for change in done.changes]
    return {"changes": changes, "notes": done.notes, "description": describe(done.text)}
