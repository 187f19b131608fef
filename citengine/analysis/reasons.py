"""Why a test is invalid, in words."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from citengine.errors import nearest
from citengine.model import Constraint, Model
from citengine.wording import listed

_MOST_COMPARISONS = 30_000


class UnknownValue(NamedTuple):
    reason: str
    nearest: str | None


class UnknownValues:
    """Looking for a near value is slow, so it is done once for each text, and not without end."""

    def __init__(self, model: Model) -> None:
        self._model, self._comparisons = model, 0
        self.explain = cache(self._explain)

    def _explain(self, position: int, text: str) -> UnknownValue:
        parameter = self._model.parameters[position]
        self._comparisons += len(parameter.labels)
        near = nearest(text, parameter.labels) if self._comparisons <= _MOST_COMPARISONS else None
        hint = "" if near is None else f" Did you mean '{near}'?"
        return UnknownValue(f"'{parameter.name}' has no value '{text}'.{hint}", near)


def breaks(constraints: Sequence[Constraint], together: bool) -> str:
    """`together` says that only the constraints as a whole rule the test out."""
    if together and len(constraints) > 1:
        return f"It cannot satisfy {listed(constraints)} together."
    return f"It breaks {listed(constraints)}."
