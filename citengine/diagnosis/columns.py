"""Tests as diagnosis sees them: a column for each parameter, and one more for a class's member."""

from collections.abc import Iterable, Iterator, Sequence
from math import comb, log

from citengine.model import FREE, Model, Value, label
from citengine.model.tests import GivenTest
from citengine.space.finder import Cell

Row = tuple[int, ...]
# Its cells are in the order of their columns.
Combination = tuple[Cell, ...]
# A parameter's code, and the member of that class if one is named.
Level = tuple[int, Value | None]

# Before any test: the odds of a fault of so many values. With none, every test fails.
_ODDS_OF_SIZES = (1e-6, 0.1, 0.1, 0.1, 0.01, 0.001, 0.0001)
# Against its whole class: one that is listed or ends a range, and any other.
_ODDS_OF_A_MEMBER, _ODDS_INSIDE_A_RANGE = 0.15, 0.01


def holds(row: Row, combination: Iterable[Cell]) -> bool:
    return all(row[column] == code for column, code in combination)


class Columns:
    """A fault may lie in a whole class, or at one of its ends, so both are cells of a test.

    `silent` cells are in no combination: N/A, and a member's cell that says no more than its class.
    """

    def __init__(self, model: Model, tests: Sequence[GivenTest]) -> None:
        self.model = model
        classed = [at for at, parameter in enumerate(model.parameters) if parameter.classes]
        self.parameter_of = [*range(len(model.parameters)), *classed]
        self.levels: list[list[Level]] = [[(c, None) for c in range(n)] for n in model.sizes]
        self.levels += (list(dict.fromkeys(self._levels(at, tests))) for at in classed)
        self._first_member = len(model.parameters)
        self._codes = [{level: at for at, level in enumerate(some)} for some in self.levels]
        self.silent: set[Cell] = set()
        self.negative: set[Cell] = set()
        # A class with no member named, which a user's test may have and ours may not.
        self.vague: set[Cell] = set()
        for column, levels in enumerate(self.levels):
            parameter = model.parameters[self.parameter_of[column]]
            for at, (code, member) in enumerate(levels):
                each, of_member = parameter.class_at(code), column >= self._first_member
                tells_more = each and each.size > 1 and member is not None
                if code == parameter.absent or (of_member and not tells_more):
                    self.silent.add((column, at))
                if of_member and each and member is None:
                    self.vague.add((column, at))
                if code in parameter.negatives:
                    self.negative.add((column, at))

    def _levels(self, position: int, tests: Sequence[GivenTest]) -> Iterator[Level]:
        parameter = self.model.parameters[position]
        for code in range(len(parameter.values)):
            if parameter.class_at(code):
                yield from ((code, member) for member in parameter.members_at(code))
            yield code, None
        yield from (
            (t.codes[position], t.members[position]) for t in tests if position in t.members
        )

    @property
    def refinements(self) -> list[tuple[int, list[int]]]:
        columns = range(self._first_member, len(self.levels))
        return [(self.parameter_of[c], [code for code, _ in self.levels[c]]) for c in columns]

    def row(self, test: GivenTest) -> Row:
        members = (
            self._codes[column].get((test.codes[p], test.members.get(p)), FREE)
            for column, p in enumerate(self.parameter_of)
            if column >= self._first_member
        )
        return (*test.codes, *members)

    def cell(self, position: int, test: GivenTest) -> Cell:
        """The one that says the most about this parameter: its member's, if it has one."""
        cells = self.cells(self.row(test))
        own = (cell for cell in reversed(cells) if self.parameter_of[cell[0]] == position)
        return next(own, (position, test.codes[position]))

    def cells(self, row: Row) -> list[Cell]:
        """Those that can be in a combination."""
        return [cell for cell in enumerate(row) if cell not in self.silent and cell[1] != FREE]

    def is_negative(self, cells: Iterable[Cell]) -> bool:
        return not self.negative.isdisjoint(cells)

    def log_odds(self, cell: Cell) -> float:
        """What this value adds to the odds that a combination is a fault, before any test."""
        parameter = self.model.parameters[self.parameter_of[cell[0]]]
        code, member = self.levels[cell[0]][cell[1]]
        odds = _ODDS_OF_A_MEMBER if member in parameter.members_at(code) else _ODDS_INSIDE_A_RANGE
        return log((1 if member is None else odds) / len(parameter.values))

    def log_odds_of_size(self, size: int) -> float:
        groups = max(comb(len(self.model.parameters), size), 1)
        return log(_ODDS_OF_SIZES[size] / groups)

    def values(self, cells: Iterable[Cell]) -> dict[str, Value]:
        """By name, in the model's order. A member takes the place of its class. N/A is left out."""
        found: dict[int, Value] = {}
        for column, at in cells:
            position, (code, member) = self.parameter_of[column], self.levels[column][at]
            parameter = self.model.parameters[position]
            if code != parameter.absent:
                found[position] = parameter.values[code] if member is None else member
        return {self.model.names[position]: found[position] for position in sorted(found)}

    def text(self, combination: Combination) -> str:
        said = (f"{name} = {label(value)}" for name, value in self.values(combination).items())
        return " and ".join(said) or "any values"
