"""The values that take the place of the cells which seeds cannot keep."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import NamedTuple

import numpy as np

from citengine.formats.tables.spelling import fold, numbers
from citengine.model import FREE, Constraint, Model, Parameter, Value
from citengine.model.tests import GivenTest
from citengine.space.repairs import Repairer
from citengine.space.sweeps import Codes

MOST_CHOICES = 100


class Release(NamedTuple):
    """A cell that a seed cannot keep. `involved` holds the parameters of the cells that clash."""

    parameter: int
    text: str
    reason: str
    constraints: tuple[Constraint, ...] = ()
    involved: tuple[int, ...] = ()
    nearest: str | None = None
    promised: int = FREE


@dataclass(frozen=True)
class PromisedTest(GivenTest):
    """`promised` has the codes that its cells take if they are released, and these are valid."""

    promised: dict[int, int] = field(default_factory=dict)


def repaired(
    model: Model, kept: Codes, releases: Sequence[Sequence[Release]], repairer: Repairer
) -> Codes:
    """The seeds with a value in each released cell, which is FREE in `kept`.

    It is the nearest valid value: the one that a mistyped cell means, or the closest number.
    Failing that, it is the valid one that adds the most pairs to the seeds, and then the rarest.
    """
    codes = kept.copy()
    pairs = _Pairs(model, codes)
    # A row's cells are settled in turn, each among the values that the earlier ones leave.
    ordered = {
        row: sorted(cells, key=lambda cell: cell.nearest is None)
        for row, cells in enumerate(releases)
        if cells
    }
    for turn in range(max(map(len, ordered.values()), default=0)):
        due = {row: cells[turn] for row, cells in ordered.items() if turn < len(cells)}
        places = [(at, cell.parameter) for at, cell in enumerate(due.values())]
        choices = repairer.choices(codes[list(due)], places)
        for (row, cell), valid in zip(due.items(), choices, strict=True):
            best = _nearest(model.parameters[cell.parameter], cell, valid)
            pairs.fill(row, cell.parameter, best[:MOST_CHOICES])
    return codes


def _nearest(parameter: Parameter, cell: Release, valid: Sequence[int]) -> Sequence[int]:
    """Those of the valid codes that are equally near to what the cell said."""
    if cell.promised != FREE and cell.promised in valid:
        return [cell.promised]
    meant = None if cell.nearest is None else parameter.code_of(cell.nearest)
    if meant is not None and meant in valid:
        return [meant]
    for unwanted in filter(None, (parameter.negatives, {parameter.absent} - {None})):
        valid = [code for code in valid if code not in unwanted] or valid
    if parameter.holds_numbers and (said := numbers(fold(cell.text))):
        gaps = {code: _closest(parameter, code, min(said))[0] for code in valid}
        return [min(valid, key=gaps.__getitem__)]
    return valid


def nearest_member(parameter: Parameter, cell: Release, code: int) -> Value | None:
    """Of the class that takes a cell's place, if what the cell said points to one."""
    if not parameter.class_at(code):
        return None
    if cell.nearest and (meant := parameter.member_named(cell.nearest)) and meant[0] == code:
        return meant[1]
    said = numbers(fold(cell.text))
    return _closest(parameter, code, min(said))[1] if said else None


def _closest(parameter: Parameter, code: int, number: Decimal) -> tuple[Decimal, Value | None]:
    """How far a value is from the number or, of a class, its closest member. And that member."""
    members, each = list(parameter.members_at(code)), parameter.class_at(code)
    if each and each.is_range:
        inside = each.find(Decimal(f"{number:.{each.places}f}"))
        members += [] if inside is None else [inside]
    gaps = [(abs(number - member), member) for member in members if not isinstance(member, str)]
    return min(gaps, default=(Decimal("Infinity"), None))


class _Pairs:
    """Fills cells of `codes` in place, and tracks which values have not yet met in a row."""

    def __init__(self, model: Model, codes: Codes) -> None:
        self._codes = codes
        # Each parameter's values have a slot each, after one for FREE.
        self._starts = np.cumsum([1, *(size + 1 for size in model.sizes)])
        self._unmet = cache(self._find_unmet)
        self._uses = cache(lambda parameter: Counter(codes[:, parameter].tolist()))

    def fill(self, row: int, parameter: int, choices: Sequence[int]) -> None:
        slots, uses = self._starts[:-1] + self._codes[row], self._uses(parameter)

        def worth(code: int) -> tuple[int, int]:
            return int(np.count_nonzero(self._unmet(parameter, code)[slots])), -uses[code]

        best = self._codes[row, parameter] = max(choices, key=worth) if choices[1:] else choices[0]
        self._unmet(parameter, best)[slots] = False
        uses[best] += 1

    def _find_unmet(self, parameter: int, code: int) -> Codes:
        flags = np.ones(self._starts[-1], np.bool_)
        flags[self._starts[:-1] + self._codes[self._codes[:, parameter] == code]] = False
        flags[self._starts[:-1] + FREE] = False
        return flags
