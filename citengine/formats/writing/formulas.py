"""Conditions that need no negation, constant or equivalence, and how a language spells them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from citengine.model import Operation, Operator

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


class Dialect(ABC):
    """`names` and `values` are as constraints spell them, by position and code."""

    title: ClassVar[str]
    # Where an operator's spelling is not the model's own. With no IMPLIES, it is written as OR.
    signs: ClassVar[dict[Operator, str]]
    names: Sequence[str]
    values: Sequence[Sequence[str]]

    @abstractmethod
    def is_ordered(self, parameter: int) -> bool:
        """Whether the language orders its values as the model does."""

    @abstractmethod
    def comparison(self, node: Operation) -> Comparison | None:
        """The comparison as it stands, if it means the same in this language."""

    @abstractmethod
    def listed(self, choice: Choice) -> str:
        """A choice of several values."""

    def statements(self, formula: Formula) -> Iterator[Condition]:
        """An "and" of implications reads best with a line for each."""
        if formula is False:
            yield Join(Operator.AND, (Choice(0, (0,)), Choice(0, (0,), False)), 2)
        pending = [] if isinstance(formula, bool) else [formula]
        while pending:
            part = pending.pop()
            match part:
                case Join(Operator.AND, parts) if any(isinstance(x, Join) for x in parts):
                    pending += reversed(parts)
                case _:
                    yield part

    def text(self, condition: Condition, negated: bool = False) -> str:
        """It does not recurse: real constraints nest deeply."""
        pieces = []
        pending: list[str | tuple[Condition, bool, Operator | None]] = [(condition, negated, None)]
        while pending:
            item = pending.pop()
            if isinstance(item, str):
                pieces.append(item)
                continue
            part, negated, outer = item
            if not isinstance(part, Join):
                pieces.append(self._atom(part.opposite() if negated else part))
                continue
            inner = self._connective(part, negated)
            is_arrow = inner is Operator.IMPLIES
            bracketed = outer is not None and (is_arrow or inner is not outer)
            pending.append(")" * bracketed)
            for operand in reversed(part.parts[1:]):
                pending += [(operand, negated, inner), f" {self.signs[inner]} "]
            pending += [(part.parts[0], negated != is_arrow, inner), "(" * bracketed]
        return "".join(pieces)

    def _connective(self, join: Join, negated: bool) -> Operator:
        if negated:
            return Operator.OR if join.connective is Operator.AND else Operator.AND
        return join.connective if join.connective in self.signs else Operator.OR

    def _atom(self, atom: Choice | Comparison) -> str:
        if isinstance(atom, Choice):
            values, codes, wanted = self.values[atom.parameter], atom.codes, atom.wanted
            if codes[1:]:
                return self.listed(atom)
            if not wanted and values[codes[0]].strip('"') in ("true", "false") and len(values) == 2:
                codes, wanted = (1 - codes[0],), True
            sign = Operator.EQUAL if wanted else Operator.UNEQUAL
            atom = Comparison(self.names[atom.parameter], sign, values[codes[0]])
        return f"{atom.left} {self.signs.get(atom.operator, atom.operator.value)} {atom.right}"
