"""What the workbook and the report both say."""

from collections.abc import Iterator, Mapping
from dataclasses import astuple
from typing import NamedTuple

from citengine.analysis.report import Report
from citengine.model import Model, Value, label
from citengine.suites import every_change, id_label
from citengine.suites.suite import BaseSuite, DroppedSeed, Repair, Seed, Suite
from citengine.wording import counted, listed

CHANGE_TITLES = ("Test ID", "Test", "Change", "Column", "Old value", "New value", "Reason")

_NEW_RESULT = "The expected result changes."
_CURVE_NOUNS = {1: "value", 2: "pair", 3: "triple"}


class SeedChange(NamedTuple):
    seed_row: int | str
    test: int | str
    change: str
    parameter: str
    old: str
    new: Value
    reason: str


class ChangeRow(NamedTuple):
    test_id: str
    test: int | str
    change: str
    column: str
    old: str
    new: str
    reason: str


def change_rows(suite: BaseSuite, first_test: int) -> Iterator[ChangeRow]:
    """A row for each difference, or else one for the test. Tests count from `first_test`."""
    for change in every_change(suite):
        test = "" if change.index is None else first_test + change.index
        name = id_label(change.test_id) or (f"Old row {change.row}" if change.row else "")
        row = ChangeRow(name, test, change.kind.capitalize(), "", "", "", change.reason)
        if not change.cells and (change.reason or not change.results):
            yield row
        for cell in change.cells:
            yield row._replace(column=cell.name, old=cell.old or "", new=cell.new or "")
        for name, old, new in map(astuple, change.results):
            yield row._replace(column=name, old=old or "", new=new or "", reason=_NEW_RESULT)


def masking(report: Report) -> str:
    if report.negative_tests == "once":
        return "Each negative value has a test of its own, which covers nothing else."
    return "A test holds at most one negative value, and then covers only what includes that value."


def keeping(suite: Suite | None) -> str:
    """The condition of a lower bound, to follow "a complete suite"."""
    return f" that keeps {suite.must_keep}" if suite and suite.must_keep else ""


def afresh(suite: Suite | None) -> str:
    if not suite or not suite.afresh:
        return ""
    without = "carried-over tests" if suite.carried_count else "seeds"
    return f"Starting afresh, without the {without}, gives {counted(suite.afresh, 'test')}."


def seed_changes(suite: Suite, first_test: int) -> list[SeedChange]:
    """In the seeds' order. The tests are numbered from `first_test`.

    Programs look here for an update's repairs too, so its old tests come first, marked as such.
    """
    changes: list[tuple[Seed | DroppedSeed, SeedChange]] = [
        *((suite.seeds[repair.index], _repaired(repair, first_test)) for repair in suite.repairs),
        *((seed, _dropped(seed)) for seed in suite.dropped),
    ]
    old, own, given = [], [], []
    is_project = suite.model.seeds and suite.model.seeds.source != suite.model.source
    place = "Row {} of the project" if is_project else "Line {} of the model"
    for seed, change in sorted(changes, key=lambda c: c[0].row):
        if suite.updated and seed.carried:
            mark = f"This is row {seed.row} of the earlier suite, and not of the seeds."
            old.append(change._replace(reason=f"{change.reason}\n{mark}"))
        elif seed.in_model:
            own.append(change._replace(seed_row=place.format(seed.row)))
        else:
            given.append(change)
    return [*old, *own, *given]


def aim(report: Report) -> str:
    """What a suite is complete at, or is not."""
    return f"strength {report.strength}{' with the relations' * report.mixed}"


def curve_noun(strength: int, mixed: bool) -> str:
    """What a curve counts, in words that tell it from the next strength's."""
    if mixed:
        return f"strength-{strength} combination"
    return _CURVE_NOUNS.get(strength, f"{strength}-way combination")


def curve_title(strength: int, mixed: bool) -> str:
    """For a narrow column, which has room for a noun of one word only."""
    noun = curve_noun(strength, mixed)
    return f"Strength {strength}" if " " in noun else f"{noun.capitalize()}s"


def relations(model: Model, strength: int) -> list[str]:
    """Those that ask for more than this strength."""
    return [
        f"{listed([model.names[p] for p in relation.parameters])} at strength {relation.strength}"
        for relation in model.relations
        if relation.strength > strength
    ]


def spelled_out(cells: Mapping[str, Value]) -> str:
    return ", ".join(f"{name} = {label(value)}" for name, value in cells.items())


def _repaired(repair: Repair, first_test: int) -> SeedChange:
    unmentioned = [str(blamed) for blamed in repair.constraints if str(blamed) not in repair.reason]
    reason = "\n".join([repair.reason, *unmentioned])
    test = first_test + repair.index
    return SeedChange(
        repair.row, test, "Repaired", repair.parameter, repair.old, repair.new, reason
    )


def _dropped(seed: DroppedSeed) -> SeedChange:
    said = spelled_out({column: text for column, text in seed.cells.items() if text})
    return SeedChange(seed.row, "", "Dropped", "", said, "", seed.reason)
