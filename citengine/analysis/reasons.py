"""Why a test is invalid, in words."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from citengine.errors import nearest
from citengine.formats.tables.spelling import fold, numbers, says_not_applicable, suggestions
from citengine.model import Constraint, Model
from citengine.wording import listed

_MOST_COMPARISONS = 30_000
_MOST_RANGES = 8


class UnknownValue(NamedTuple):
    reason: str
    nearest: str | None


class UnknownValues:
    """Looking for a near value is slow, so it is done once for each text, and not without end."""

    def __init__(self, model: Model) -> None:
        self._model, self._comparisons = model, 0
        self.explain = cache(self._explain)
        self._words = cache(lambda position: suggestions(model.parameters[position]))

    def _explain(self, position: int, text: str) -> UnknownValue:
        parameter = self._model.parameters[position]
        words = self._words(position)
        ranges = [str(each) for each in parameter.classes if each and each.is_range]
        if ranges and numbers(fold(text)):
            has = (
                f"Its {'ranges are' if ranges[1:] else 'range is'} {listed(ranges[:_MOST_RANGES])}"
            )
            more = ", among others" * bool(ranges[_MOST_RANGES:])
            return UnknownValue(f"'{parameter.name}' has no value '{text}'. {has}{more}.", None)
        self._comparisons += len(words)
        near = nearest(text, words) if self._comparisons <= _MOST_COMPARISONS else None
        hint = "" if near is None else f" Did you mean '{near}'?"
        if not hint and says_not_applicable(text):
            hint = " It applies in every test."
        return UnknownValue(f"'{parameter.name}' has no value '{text}'.{hint}", near)


def breaks(constraints: Sequence[Constraint], together: bool) -> str:
    """`together` says that only the constraints as a whole rule the test out."""
    if together and len(constraints) > 1:
        return f"It cannot satisfy {listed(constraints)} together."
    return f"It breaks {listed(constraints)}."
