"""Classes of values: many members that count as one value."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from citengine.model.expressions import Value, label


@dataclass(frozen=True)
class ValueClass:
    """`members` are those listed or, for a range, its two ends. A range is never written out.

    It has every whole number between its ends or, if they are decimals, every number with as many
    decimal places.
    """

    members: tuple[Value, ...]
    is_range: bool = False

    def __str__(self) -> str:
        labels = map(label, self.members)
        return " .. ".join(labels) if self.is_range else f"{{ {', '.join(labels)} }}"

    @cached_property
    def places(self) -> int:
        return max(len(label(end).partition(".")[2]) for end in self.members)

    @cached_property
    def size(self) -> int:
        return self._units(self.members[1]) + 1 if self.is_range else len(self.members)

    def member(self, index: int) -> Value:
        """The member at this position, from 0 up to `size`. A range's members rise."""
        if not self.is_range:
            return self.members[index]
        units = int(Fraction(self.members[0]) * 10**self.places) + index
        return Decimal(f"{units}e-{self.places}") if self.places else units

    def find(self, value: Value) -> Value | None:
        """The member that equals this value, as the class spells it."""
        if isinstance(value, bool):
            return None
        if not self.is_range:
            return self._listed.get(value)
        if isinstance(value, str):
            return None
        index = self._units(value)
        return found if 0 <= index < self.size and (found := self.member(index)) == value else None

    @cached_property
    def _listed(self) -> dict[Value, Value]:
        return {member: member for member in self.members}

    def _units(self, number: Value) -> int:
        return int((Fraction(number) - Fraction(self.members[0])) * 10**self.places)
