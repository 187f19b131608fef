"""Users' text, made fit to store and to show."""

import re

from citengine.model import Parameter

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    """Line ends become `\\n`, and what a database cannot hold becomes a visible mark."""
    return _UNSTORABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def marked_label(parameter: Parameter, code: int) -> str:
    """A negative value has the `~` that it has in the model."""
    return "~" * (code in parameter.negatives) + parameter.labels[code]
