"""Classes of values: many members that count as one value."""

from bisect import bisect_right
from collections.abc import Sequence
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


class MemberIndex:
    """Finds the class that has a member, among a parameter's. No two of those share any."""

    def __init__(self, classes: Sequence[ValueClass | None]) -> None:
        found = [(code, each) for code, each in enumerate(classes) if each]
        self._listed = {m: (code, m) for code, c in found if not c.is_range for m in c.members}
        self._ranges = sorted((Decimal(c.members[0]), code, c) for code, c in found if c.is_range)

    def find(self, value: str | Decimal) -> tuple[int, Value] | None:
        """The class's code, and the member as the class spells it."""
        if isinstance(value, Decimal):
            below = bisect_right(self._ranges, value, key=lambda each: each[0])
            for _, code, each in self._ranges[below - 1 : below]:
                if (member := each.find(value)) is not None:
                    return code, member
        return self._listed.get(value)
