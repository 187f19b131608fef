"""A generated suite, with the story of its seeds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Literal, overload

from citengine.analysis.breaking import REJECTED
from citengine.analysis.report import LowerBound, Report
from citengine.analysis.results import Expected, expected_results
from citengine.errors import OptionError, Problem
from citengine.model import NOT_APPLICABLE, Constraint, Model, Parameter, Quote, Value, label
from citengine.suites.planning import Planning
from citengine.wording import counted, listed


class Origin(StrEnum):
    """Where a cell's value came from, or a whole test."""

    SEED = "seed"
    CARRIED = "carried"
    FILLED = "filled"
    REPAIRED = "repaired"
    GENERATED = "generated"


@dataclass(frozen=True)
class Seed:
    """A test that the suite had to keep: its row in the user's table.

    `kept` and `released` hold the positions of the parameters that it gave a value for.
    `in_model` marks a seed from the model's own text, whose row is a line of that text.

    One that is `carried` over from an earlier suite has its row there. It may hold a seed too:
    `seeded` has the cells that the seed gave, and `seed_row` its row in the table of seeds.
    """

    row: int
    kept: frozenset[int]
    released: frozenset[int] = frozenset()
    in_model: bool = False
    carried: bool = False
    seeded: frozenset[int] = frozenset()
    seed_row: int = 0

    @property
    def own(self) -> frozenset[int]:
        """The cells that have the value which a user's seed gave."""
        return self.seeded if self.carried else self.kept

    @property
    def is_seed(self) -> bool:
        return not self.carried or bool(self.seeded or self.seed_row)


@dataclass(frozen=True)
class Repair:
    """A released cell. `row` is the seed's row in the user's table, `index` its test's position.

    In a suite that was stored, the `constraints` are only quoted.
    """

    row: int
    index: int
    parameter: str
    old: str
    new: Value
    reason: str
    constraints: tuple[Constraint | Quote, ...] = ()


@dataclass(frozen=True)
class DroppedSeed:
    """A seed that is not in the suite. `cells` is all that it said, by column."""

    row: int
    reason: str
    cells: dict[str, str]
    in_model: bool = False
    carried: bool = False


@dataclass(frozen=True)
class Difference:
    """A parameter or an expected result, as text. None stands for no value."""

    name: str
    old: str | None
    new: str | None


@dataclass(frozen=True)
class Change:
    """What became of a test. `index` is its position in the suite, or None if it was removed.

    `row` is its number among the old tests, and `test_id` its ID, where it has these. An edited
    test is one that took the values of its edited seed. Any test's `results` may change.
    """

    kind: Literal["kept", "repaired", "edited", "added", "removed"]
    index: int | None
    row: int | None = None
    test_id: int | None = None
    cells: tuple[Difference, ...] = ()
    results: tuple[Difference, ...] = ()
    reason: str = ""


class BaseSuite(Sequence[dict[str, Value | None]]):
    """A sequence of tests, each a dict from parameter names to values. The seeds come first.

    A class shows one of its members, and a parameter that does not apply is None. `rows` holds
    the same tests as codes. If there are classes, `members` has each test's, by the parameter's
    position.

    `covered_by_seeds` counts the tuples that the seeds'
    kept cells cover on their own. `free`, if it was asked for, gives for each test the positions
    of the parameters whose value does not matter. `extra_cells` has the cells under
    `extra_columns`, for the first tests: those of the rest are empty. `ids` is empty, or has an
    entry for each test, which is None until it is given one.

    `changes` tells of each earlier test that is not as it was. In a suite that is `updated`, all
    the other tests that were carried over are kept. `afresh` is the size of a suite that was made
    without the carried-over tests or, if there are none, without the seeds.
    """

    rows: tuple[tuple[int, ...], ...]
    members: tuple[dict[int, Value], ...]
    planning: Planning
    report: Report
    lower_bound: LowerBound
    seeds: tuple[Seed, ...]
    extra_columns: tuple[str, ...]
    extra_cells: tuple[tuple[str, ...], ...]
    ids: tuple[int | None, ...]
    repairs: tuple[Repair, ...]
    changes: tuple[Change, ...]
    updated: bool
    afresh: int | None

    if TYPE_CHECKING:

        @property
        def parameters(self) -> tuple[Parameter, ...]: ...

        def result_cells(self) -> dict[str, tuple[str | None, ...]]:
            """Each expected result's column, as text."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    @property
    def has_negatives(self) -> bool:
        return any(parameter.negatives for parameter in self.parameters)

    @property
    def strength(self) -> int:
        return self.report.strength

    @property
    def minimal(self) -> bool:
        """Whether it is proven that no smaller complete suite has the tests that it `must_keep`."""
        return self.report.complete and len(self) <= self.lower_bound.size

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> dict[str, Value | None]: ...
    @overload
    def __getitem__(self, index: slice) -> list[dict[str, Value | None]]: ...
    def __getitem__(
        self, index: int | slice
    ) -> dict[str, Value | None] | list[dict[str, Value | None]]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        index = range(len(self))[index]
        return shown(self.parameters, self.rows[index], self.members[index] if self.members else {})

    def texts(self, index: int) -> dict[str, str]:
        """A test's cells as a table has them."""
        return as_texts(self[index])

    def column(self, position: int) -> list[str]:
        """One parameter's cell in every test, as `texts` has it."""
        labels = self.parameters[position].labels
        cells = [labels[row[position]] for row in self.rows]
        for index, members in enumerate(self.members[: len(cells)]):
            if position in members:
                cells[index] = label(members[position])
        return cells

    def broken_rule(self, index: int) -> str | None:
        """The name of the constraint that a test breaks on purpose."""
        return self.report.broken_rules.get(range(len(self))[index])

    def extras(self, index: int) -> dict[str, str]:
        """A test's cells in the extra columns: those that the seeds brought, and any added."""
        index = range(len(self))[index]
        if index >= len(self.extra_cells):
            return dict.fromkeys(self.extra_columns, "")
        return dict(zip(self.extra_columns, self.extra_cells[index], strict=True))

    def origin(self, index: int, parameter: int) -> Origin:
        if index >= len(self.seeds):
            return Origin.GENERATED
        seed = self.seeds[index]
        if parameter in seed.kept:
            return Origin.SEED if parameter in seed.own else Origin.CARRIED
        return Origin.REPAIRED if parameter in seed.released else Origin.FILLED

    def test_origin(self, index: int) -> Origin:
        """SEED, CARRIED or GENERATED. A seed is still a seed once its test is carried over."""
        if index >= len(self.seeds):
            return Origin.GENERATED
        return Origin.SEED if self.seeds[index].is_seed else Origin.CARRIED

    @cached_property
    def seed_count(self) -> int:
        return sum(seed.is_seed for seed in self.seeds)

    @property
    def carried_count(self) -> int:
        return len(self.seeds) - self.seed_count

    @property
    def must_keep(self) -> str:
        """What `lower_bound` and `minimal` take as given: "the 2 seeds", say, or nothing."""
        counts = {"seed": self.seed_count, "carried-over test": self.carried_count}
        return listed(
            [
                f"the {counted(n, noun)}"
                for noun, n in counts.items()
                if n and self.lower_bound.conditional
            ]
        )


@dataclass(frozen=True, eq=False)
class Suite(BaseSuite):
    """A suite with its model, so that it can be verified, reviewed, shrunk and updated."""

    model: Model = field(repr=False)
    rows: tuple[tuple[int, ...], ...] = field(repr=False)
    report: Report
    lower_bound: LowerBound
    covered_by_seeds: int = 0
    seeds: tuple[Seed, ...] = field(default=(), repr=False)
    extra_columns: tuple[str, ...] = ()
    repairs: tuple[Repair, ...] = field(default=(), repr=False)
    dropped: tuple[DroppedSeed, ...] = field(default=(), repr=False)
    notes: tuple[Problem, ...] = field(default=(), repr=False)
    free: tuple[frozenset[int], ...] = field(default=(), repr=False)
    extra_cells: tuple[tuple[str, ...], ...] = field(default=(), repr=False)
    ids: tuple[int | None, ...] = field(default=(), repr=False)
    changes: tuple[Change, ...] = field(default=(), repr=False)
    updated: bool = False
    afresh: int | None = None
    members: tuple[dict[int, Value], ...] = field(default=(), repr=False)
    planning: Planning = field(default_factory=Planning, repr=False)

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.model.parameters

    def result_cells(self) -> dict[str, tuple[str | None, ...]]:
        return as_columns(self.model, self._expected)

    def results(self, index: int) -> dict[str, Value | None]:
        """A test's expected results. One is None where no rule applies, or where two disagree."""
        names = (result.name for result in self.model.results)
        return dict(zip(names, self._expected[index], strict=True))

    @cached_property
    def _expected(self) -> list[Expected]:
        return expected_of(self.model, self.rows, self.report.broken_rules)

    def with_column(self, title: str, cells: Sequence[str]) -> "Suite":
        """The suite with one more extra column, which has a cell of text for each test."""
        results = (result.name for result in self.model.results)
        if title in (*self.names, *results, *self.extra_columns):
            raise OptionError(f"The suite already has a column '{title}'.")
        if len(cells) != len(self) or not all(isinstance(cell, str) for cell in cells):
            raise OptionError(f"The column '{title}' needs {len(self):,} cells of text.")
        rows = tuple((*self.extras(index).values(), cell) for index, cell in enumerate(cells))
        return replace(self, extra_columns=(*self.extra_columns, title), extra_cells=rows)


def shown(
    parameters: Sequence[Parameter], row: Sequence[int], members: Mapping[int, Value]
) -> dict[str, Value | None]:
    """A row of codes, as a user sees it."""
    return {
        parameter.name: None
        if code == parameter.absent
        else members.get(at, parameter.values[code])
        for at, (parameter, code) in enumerate(zip(parameters, row, strict=True))
    }


def as_texts(test: Mapping[str, Value | None]) -> dict[str, str]:
    return {name: NOT_APPLICABLE if value is None else label(value) for name, value in test.items()}


def expected_of(
    model: Model, tests: Sequence[Sequence[int]], breaking: Collection[int]
) -> list[Expected]:
    """The rules are for valid tests. Those that are `breaking` a constraint must be rejected."""
    rejected = (REJECTED,) * len(model.results)
    each = enumerate(expected_results(model, tests))
    return [rejected if index in breaking else expected for index, expected in each]


def result_cells(
    model: Model, tests: Sequence[Sequence[int]], breaking: Collection[int] = ()
) -> dict[str, tuple[str | None, ...]]:
    return as_columns(model, expected_of(model, tests, breaking))


def as_columns(model: Model, expected: Sequence[Expected]) -> dict[str, tuple[str | None, ...]]:
    """Each expected result's column, as text."""
    return {
        result.name: tuple(None if (value := row[at]) is None else label(value) for row in expected)
        for at, result in enumerate(model.results)
    }
