"""Conditions made only of what both PICT and ACTS can say: no negation, constant or equivalence."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from citengine.model import Operator

_OPPOSITES = {
    Operator.EQUAL: Operator.UNEQUAL,
    Operator.LESS: Operator.AT_LEAST,
    Operator.GREATER: Operator.AT_MOST,
}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


@dataclass(frozen=True, slots=True)
class Choice:
    """The parameter has one of these values or, if they are not `wanted`, none of them."""

    parameter: int
    codes: tuple[int, ...]
    wanted: bool = True

    def opposite(self) -> "Choice":
        return replace(self, wanted=not self.wanted)


@dataclass(frozen=True, slots=True)
class Comparison:
    """Its sides are text in the target language, and always have a value."""

    left: str
    operator: Operator
    right: str

    def opposite(self) -> "Comparison":
        return replace(self, operator=_OPPOSITES[self.operator])


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Join:
    """IMPLIES is an OR of two parts, best shown as "the opposite of the first implies the second".

    `size` counts the comparisons that it takes to write.
    """

    connective: Operator
    parts: tuple["Condition", ...]
    size: int


Condition = Choice | Comparison | Join
Formula = Condition | bool


def size(formula: Formula) -> int:
    if isinstance(formula, Join):
        return formula.size
    return len(formula.codes) if isinstance(formula, Choice) else 1


def join(connective: Operator, parts: Iterable[Formula]) -> Formula:
    """Drops constants, and makes one list of a parameter's values where there were several."""
    deciding = connective is not Operator.AND
    kept: list[Condition] = []
    lists: dict[int, tuple[int, list[int]]] = {}
    for part in parts:
        if isinstance(part, bool):
            if part is deciding:
                return deciding
        elif isinstance(part, Choice) and part.wanted is deciding:
            position, codes = lists.setdefault(part.parameter, (len(kept), []))
            codes += part.codes
            if position == len(kept):
                kept.append(part)
        else:
            kept.append(part)
    for parameter, (position, codes) in lists.items():
        kept[position] = Choice(parameter, tuple(dict.fromkeys(codes)), deciding)
    if len(kept) > 1:
        return Join(connective, tuple(kept), sum(map(size, kept)))
    return kept[0] if kept else not deciding
