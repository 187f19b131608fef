"""What generation would make of each seed, told before any run. It loads no numba."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from citengine.errors import Problem, Span, nearest
from citengine.generation.seeds import Release, codes_of, releases_of
from citengine.model import FREE, Model
from citengine.model.tests import GivenTest, GivenTests
from citengine.space import valid_space
from citengine.space.repairs import Repairer

MOST_CHOICES = 100
_MOST_COMPARISONS = 25_000


class SeedStatus(StrEnum):
    VALID = "valid"
    PARTIAL = "partial"
    DUPLICATE = "duplicate"
    CONFLICT = "conflict"
    EMPTY = "empty"


@dataclass(frozen=True, slots=True)
class QuotedConstraint:
    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class CellRepair:
    """A cell that must change, in a column that counts from 1. Values are given as text.

    Each of `choices` goes with the cells that the row keeps. The `replacement`s of one row also go
    with each other. `nearest` is the value that a mistyped cell probably means.
    """

    parameter: str
    column: int
    text: str
    reason: str
    constraints: tuple[QuotedConstraint, ...]
    replacement: str
    choices: tuple[str, ...]
    nearest: str | None


@dataclass(frozen=True, slots=True)
class ReviewedSeed:
    """`row` and `duplicate_of` are numbers in the user's table.

    A conflict has the `columns` of all the cells involved, from 1, and the fewest `repairs`.
    """

    row: int
    status: SeedStatus
    duplicate_of: int | None = None
    columns: tuple[int, ...] = ()
    repairs: tuple[CellRepair, ...] = ()


@dataclass(frozen=True)
class SeedReview:
    """`columns` gives the column, from 1, of each parameter that has one.

    `near_headers` maps the name of an extra column to the parameter that it probably means.
    """

    seeds: tuple[ReviewedSeed, ...] = field(repr=False)
    columns: dict[str, int]
    extra_columns: tuple[str, ...]
    near_headers: dict[str, str]
    notes: tuple[Problem, ...]

    def count(self, status: SeedStatus | str) -> int:
        return sum(seed.status == status for seed in self.seeds)


def review(model: Model, given: GivenTests) -> SeedReview:
    repairer = Repairer(valid_space(model))
    each = list(releases_of(model, given.tests, repairer))
    broken = [index for index, releases in enumerate(each) if releases]
    repairs = _repairs(model, given, [(given.tests[i], each[i]) for i in broken], repairer)
    repairs_of = dict(zip(broken, repairs, strict=True))
    first_row: dict[tuple[int, ...], int] = {}
    seeds = []
    for index, test in enumerate(given.tests):
        if each[index]:
            involved = {given.columns[p] or 0 for cell in each[index] for p in cell.involved}
            columns = tuple(sorted(involved))
            seed = ReviewedSeed(test.row, SeedStatus.CONFLICT, None, columns, repairs_of[index])
        elif max(test.codes) == FREE:
            seed = ReviewedSeed(test.row, SeedStatus.EMPTY)
        elif test.codes in first_row:
            seed = ReviewedSeed(test.row, SeedStatus.DUPLICATE, first_row[test.codes])
        else:
            first_row[test.codes] = test.row
            status = SeedStatus.PARTIAL if FREE in test.codes else SeedStatus.VALID
            seed = ReviewedSeed(test.row, status)
        seeds.append(seed)
    placed = {name: at for name, at in zip(model.names, given.columns, strict=True) if at}
    unplaced = [name for name in model.names if name not in placed]
    compared = given.extra_columns[: _MOST_COMPARISONS // len(model.names)]
    near = {title: name for title in compared if (name := nearest(title, unplaced))}
    return SeedReview(tuple(seeds), placed, given.extra_columns, near, given.notes)


def _repairs(
    model: Model,
    given: GivenTests,
    broken: Sequence[tuple[GivenTest, list[Release]]],
    repairer: Repairer,
) -> list[tuple[CellRepair, ...]]:
    codes = codes_of(model, [test for test, _ in broken])
    cells = [(row, cell.parameter) for row, (_, each) in enumerate(broken) for cell in each]
    for place in cells:
        codes[place] = FREE
    choices = dict(zip(cells, repairer.choices(codes, cells), strict=True))

    # A row's replacements are picked in turn, each among the values that the earlier ones leave.
    for turn in range(max((len(each) for _, each in broken), default=0)):
        due = [(row, each[turn]) for row, (_, each) in enumerate(broken) if turn < len(each)]
        places = [(row, cell.parameter) for row, cell in due]
        left = repairer.choices(codes, places) if turn else [choices[place] for place in places]
        for (row, cell), options in zip(due, left, strict=True):
            labels = model.parameters[cell.parameter].labels
            wanted = FREE if cell.nearest is None else labels.index(cell.nearest)
            codes[row, cell.parameter] = wanted if wanted in options else options[0]

    # Releases that are alike are one object, so their repairs can be too.
    releases = {id(cell): cell for _, each in broken for cell in each}

    @cache
    def repair(release: int, replacement: int, options: tuple[int, ...]) -> CellRepair:
        cell = releases[release]
        parameter = model.parameters[cell.parameter]
        return CellRepair(
            parameter.name,
            given.columns[cell.parameter] or 0,
            cell.text,
            cell.reason,
            tuple(QuotedConstraint(blamed.text, blamed.span) for blamed in cell.constraints),
            parameter.labels[replacement],
            tuple(parameter.labels[code] for code in options),
            cell.nearest,
        )

    return [
        tuple(
            repair(id(c), repaired[c.parameter], tuple(choices[row, c.parameter][:MOST_CHOICES]))
            for c in each
        )
        for row, ((_, each), repaired) in enumerate(zip(broken, codes.tolist(), strict=True))
    ]
