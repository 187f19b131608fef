"""The stored form of a suite: JSON that every later release must be able to open.

The classes here are that form's one description, for writing, reading and checking. A key can be
added with a default. Any other change needs a new `VERSION`, and a reader for the older ones.
The ranges are fixed, so that a suite opens whatever the limits were where it was made.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, PlainSerializer, TypeAdapter, ValidateAs, with_config
from pydantic import ValidationError as ShapeError
from pydantic_core import to_json
from typing_extensions import TypedDict

from citengine.analysis.report import LowerBound, Report
from citengine.errors import Problem, TableError
from citengine.model import Model, Parameter, Quote, Value, ValueClass, label
from citengine.suites.changes import repairs_as_changes
from citengine.suites.planning import Planning
from citengine.suites.suite import BaseSuite, Change, DroppedSeed, Repair, Seed, Suite

__all__ = ["Evolution", "StoredSuite"]

VERSION = 1


class _Decimal(TypedDict):
    """As a JSON number, a decimal would lose its digits."""

    decimal: Annotated[str, Field(pattern=r"^-?[0-9]+(\.[0-9]+)?$")]


def _load_value(data: Value | _Decimal) -> Value:
    return Decimal(data["decimal"]) if isinstance(data, dict) else data


def _dump_value(value: Value) -> Any:
    return {"decimal": label(value)} if isinstance(value, Decimal) else value


def _dump_cells(cells: Mapping[Any, Value]) -> list[Any]:
    return [[name, _dump_value(value)] for name, value in cells.items()]


_Count = Annotated[int, Field(ge=0, le=2**53)]
_Number = Annotated[int, Field(ge=1, le=2**53)]
_Positions = Annotated[frozenset[_Count], PlainSerializer(sorted)]
_Value = Annotated[
    Value, ValidateAs(str | int | bool | _Decimal, _load_value), PlainSerializer(_dump_value)
]
# Cells are pairs, because a database may reorder an object's keys.
_Cells = Annotated[
    dict[str, Value], ValidateAs(list[tuple[str, _Value]], dict), PlainSerializer(_dump_cells)
]
_Texts = Annotated[
    dict[str, str], ValidateAs(list[tuple[str, str]], dict), PlainSerializer(_dump_cells)
]
_Members = Annotated[
    dict[int, Value], ValidateAs(list[tuple[_Count, _Value]], dict), PlainSerializer(_dump_cells)
]
# A key that came after the first release is left out where it says nothing.
_IF_ANY = Field(exclude_if=lambda part: part in ((), None, Planning()))


# Each of these is the engine's class, with the fields that need a range or another spelling.
@dataclass(frozen=True)
class _ValueClass(ValueClass):
    members: Annotated[tuple[_Value, ...], Field(min_length=1)]


@dataclass(frozen=True)
class _Parameter(Parameter):
    values: tuple[_Value, ...]
    negatives: _Positions = frozenset()
    weights: Annotated[tuple[()], Field(exclude=True)] = ()
    aliases: Annotated[tuple[()], Field(exclude=True)] = ()
    classes: Annotated[tuple[_ValueClass | None, ...], _IF_ANY] = ()
    absent: Annotated[_Count | None, _IF_ANY] = None
    when: Annotated[None, Field(exclude=True)] = None


@dataclass(frozen=True)
class _Report(Report):
    """A `Suite` never holds an invalid test."""

    missing: _Count
    infeasible: _Count
    gains: tuple[_Count, ...]
    invalid_tests: tuple[()]
    missing_tuples: tuple[_Cells, ...]


@dataclass(frozen=True)
class _LowerBound(LowerBound):
    exclusive: Annotated[tuple[_Cells, ...], _IF_ANY] = ()


@dataclass(frozen=True)
class _Seed(Seed):
    row: _Number
    kept: _Positions
    released: _Positions = frozenset()
    seeded: _Positions = frozenset()
    extras: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Repair(Repair):
    index: _Count
    new: _Value
    constraints: tuple[Quote, ...] = ()


@dataclass(frozen=True)
class _DroppedSeed(DroppedSeed):
    cells: _Texts


@dataclass(frozen=True)
class _Change(Change):
    index: _Count | None


@dataclass(frozen=True)
class ResultColumn:
    """Each test's expected result, as text. A cell is None where the rules do not settle it.

    `unreached` has the values that the rules give, and that no test has.
    """

    name: str
    cells: tuple[str | None, ...]
    unreached: Annotated[tuple[str, ...], _IF_ANY] = ()


@dataclass(frozen=True)
class Evolution:
    """The suite starts with `carried` tests of an earlier one, which its owner numbers `source`.

    Its first dropped seeds are tests of that suite too, and `dropped_ids` has their IDs.
    """

    source: _Number
    carried: _Count
    dropped_ids: tuple[_Number, ...]


@with_config(ConfigDict(strict=True, extra="forbid"))
@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class StoredSuite(BaseSuite):
    """A suite that can be shown, but not solved: it has parameters, and no model.

    Loading one parses nothing, so it is quick. `with_model` makes a `Suite` of it again.
    """

    version: Literal[1]
    model_name: str
    parameters: tuple[_Parameter, ...]
    rows: Annotated[tuple[tuple[_Count, ...], ...], Field(min_length=1)]
    free: tuple[_Positions, ...]
    results: tuple[ResultColumn, ...]
    ids: tuple[_Number | None, ...]
    evolution: Evolution | None
    report: _Report
    lower_bound: _LowerBound
    covered_by_seeds: _Count
    extra_columns: tuple[str, ...]
    seeds: tuple[_Seed, ...]
    repairs: tuple[_Repair, ...]
    dropped: tuple[_DroppedSeed, ...]
    notes: tuple[Problem, ...]
    changes: tuple[_Change, ...] = ()
    updated: bool = False
    afresh: _Number | None = None
    # The extra cells of the tests that follow the seeds.
    later_extras: Annotated[tuple[tuple[str, ...], ...], _IF_ANY] = ()
    members: Annotated[tuple[_Members, ...], _IF_ANY] = ()
    planning: Annotated[Planning, _IF_ANY] = field(default_factory=Planning)
    extra_cells: Annotated[tuple[tuple[str, ...], ...], Field(exclude=True)] = ()

    def __post_init__(self) -> None:
        cells = (*(seed.extras for seed in self.seeds), *self.later_extras)
        object.__setattr__(self, "extra_cells", cells)
        if self.evolution and not self.updated and not self._misfit():
            self._mark_carried(self.evolution)

    def _mark_carried(self, evolution: Evolution) -> None:
        """The first release only counted the tests that were carried over."""
        for part, count in (("seeds", evolution.carried), ("dropped", len(evolution.dropped_ids))):
            each = getattr(self, part)
            marked = (replace(seed, carried=True) for seed in each[:count])
            object.__setattr__(self, part, (*marked, *each[count:]))
        object.__setattr__(
            self, "changes", repairs_as_changes(self, self.dropped, evolution.dropped_ids)
        )
        object.__setattr__(self, "updated", True)

    def result_cells(self) -> dict[str, tuple[str | None, ...]]:
        return {result.name: result.cells for result in self.results}

    @classmethod
    def of(cls, suite: Suite, evolution: Evolution | None = None) -> Self:
        seeds = tuple(
            _Seed(**{**vars(seed), "extras": tuple(suite.extras(index).values())})
            for index, seed in enumerate(suite.seeds)
        )
        shared = _shared(suite)
        shared["seeds"] = seeds
        return cls(
            **shared,
            version=1,
            model_name=suite.model.name,
            parameters=tuple(map(_bare, suite.parameters)),
            results=tuple(_result_columns(suite)),
            evolution=evolution,
            later_extras=suite.extra_cells[len(seeds) :],
        )

    @classmethod
    def load(cls, document: Mapping[str, Any]) -> "StoredSuite":
        """From what `dump` gave, in this release or an earlier one. It is not verified again."""
        if isinstance(version := document.get("version"), int) and version > VERSION:
            raise TableError("This suite was made by a newer release. Upgrade to open it.")
        try:
            suite = _FORM.validate_json(to_json(document))
        except ShapeError as error:
            first = error.errors()[0]
            place = "".join(f"[{p}]" if isinstance(p, int) else f".{p[:40]}" for p in first["loc"])
            raise TableError(f"The suite is damaged at {place[1:]}: {first['msg']}.") from None
        if part := suite._misfit():
            raise TableError(f"The suite is damaged: its {part} do not fit the rest.")
        return suite

    def dump(self) -> dict[str, Any]:
        """Plain data, for `json.dump` or a database."""
        document: dict[str, Any] = _FORM.dump_python(self, mode="json", warnings="error")
        return document

    def dump_parameters(self) -> list[dict[str, Any]]:
        """Plain data, for `load_parameters`."""
        documents: list[dict[str, Any]] = _PARAMETERS.dump_python(self.parameters, mode="json")
        return documents

    @staticmethod
    def load_parameters(documents: Sequence[Mapping[str, Any]]) -> tuple[Parameter, ...]:
        return _PARAMETERS.validate_json(to_json(documents))

    def with_model(self, model: Model) -> Suite:
        """`model` must be the one that the suite was made for."""
        if _said(model.parameters) != _said(self.parameters):
            raise TableError("The suite was made for a model with other parameters.")
        if [result.name for result in model.results] != [result.name for result in self.results]:
            raise TableError("The suite was made for a model with other expected results.")
        return Suite(model, **_shared(self))

    def _misfit(self) -> str | None:
        """The first part that contradicts the others."""
        rows, seeds, report, evolution = self.rows, self.seeds, self.report, self.evolution
        width, titles, names = len(self.names), self.extra_columns, set(self.names)
        sizes = [len(parameter.values) for parameter in self.parameters]
        known = [test_id for test_id in self.ids if test_id]
        fits = {
            "tests": all(len(row) == width for row in rows)
            and all(max(codes) < size for size, *codes in zip(sizes, *rows, strict=True)),
            "classes": all(map(_is_sound, self.parameters)),
            "free cells": len(self.free) in (0, len(rows))
            and all(position < width for free in self.free for position in free),
            "expected results": all(len(result.cells) == len(rows) for result in self.results),
            "IDs": len(self.ids) in (0, len(rows)) and len(known) == len(set(known)),
            "counts": report.tests == len(report.gains) == len(rows)
            and 1 <= report.strength <= width
            and self.covered_by_seeds <= report.covered == sum(report.gains)
            and all(0 <= index < len(rows) for index in report.broken_rules),
            "extra columns": len(set(titles) - names) == len(titles)
            and len(self.extra_cells) <= len(rows)
            and all(len(cells) == len(titles) for cells in self.extra_cells),
            "seeds": all(max(s.kept | s.released | s.seeded, default=width) < width for s in seeds),
            "repairs": all(r.index < len(seeds) and r.parameter in names for r in self.repairs),
            "old tests": evolution is None
            or (
                evolution.carried <= len(seeds) and len(evolution.dropped_ids) <= len(self.dropped)
            ),
        }
        misfit = next((part for part, fitting in fits.items() if not fitting), None)
        return misfit or (None if self._members_fit() else "members of classes")

    def _members_fit(self) -> bool:
        classed = [(at, each) for at, each in enumerate(self.parameters) if each.classes]
        if len(self.members) != len(self.rows) * bool(classed):
            return False
        for row, members in zip(self.rows, self.members, strict=False):
            classes = {at: each for at, p in classed if (each := p.class_at(row[at]))}
            if classes.keys() != members.keys():
                return False
            if any(classes[at].find(member) is None for at, member in members.items()):
                return False
        return True


_FORM = TypeAdapter(StoredSuite)
_PARAMETERS = TypeAdapter(tuple[_Parameter, ...], config=ConfigDict(strict=True, defer_build=True))


def _shared(suite: BaseSuite) -> dict[str, Any]:
    return {part.name: getattr(suite, part.name) for part in fields(Suite) if part.name != "model"}


def _bare(parameter: Parameter) -> _Parameter:
    return _Parameter(
        parameter.name,
        parameter.values,
        parameter.span,
        parameter.negatives,
        classes=tuple(_ValueClass(c.members, c.is_range) if c else None for c in parameter.classes),
        absent=parameter.absent,
    )


def _is_sound(parameter: Parameter) -> bool:
    size, ranges = len(parameter.values), (c for c in parameter.classes if c and c.is_range)
    return (
        len(parameter.classes) in (0, size)
        and parameter.absent in (None, size - 1)
        and all([type(end) in (int, Decimal) for end in c.members] == [True] * 2 for c in ranges)
    )


def _result_columns(suite: Suite) -> Iterator[ResultColumn]:
    for result, cells in zip(suite.model.results, suite.result_cells().values(), strict=True):
        values = dict.fromkeys(label(rule.value) for rule in result.rules)
        reached = {cell for index, cell in enumerate(cells) if not suite.broken_rule(index)}
        yield ResultColumn(result.name, cells, tuple(v for v in values if v not in reached))


def _said(parameters: tuple[Parameter, ...]) -> str:
    """As text, because Python takes True for 1."""
    return repr(
        [
            (p.name, p.values, sorted(p.negatives), p.absent, [*map(str, p.classes)])
            for p in parameters
        ]
    )
