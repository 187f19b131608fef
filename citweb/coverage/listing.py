"""Reviewed tests and missing tuples, as the panel lists them."""

from collections.abc import Sequence
from typing import NamedTuple

from citengine.model import FREE, Model, Parameter, Value, label
from citengine.suites.stored import StoredSuite
from citweb.coverage.reviews import Reviewed
from citweb.suites.columns import ORIGINS


class Cell(NamedTuple):
    """`members` are those of the class that `text` names."""

    name: str
    text: str
    unknown: bool = False
    members: str = ""


def cell_of(parameter: Parameter, code: int) -> Cell:
    members = str(parameter.class_at(code) or "").strip("{ }")
    return Cell(parameter.name, parameter.marked_label(code), members=members)


class Listed(NamedTuple):
    """`number` counts the tests from 1. `row` is the row of the user's table, if there is one.

    `origin` is empty unless a run was given the test.
    """

    number: int
    row: int | None
    origin: str
    title: str
    cells: list[Cell]


def listed_tuples(model: Model, tuples: Sequence[dict[str, Value]]) -> list[list[Cell | None]]:
    """Rows of one length, though the model's groups have larger tuples than the rest."""
    parameters = dict(zip(model.names, model.parameters, strict=True))
    width = max(map(len, tuples), default=0)

    def cell(name: str, value: Value) -> Cell:
        return cell_of(parameters[name], parameters[name].codes[label(value)])

    return [
        [*(cell(*member) for member in members.items()), *[None] * (width - len(members))]
        for members in tuples
    ]


def listed_test(reviewed: Reviewed, number: int) -> Listed:
    review = reviewed.review
    test = review.given.tests[number - 1]
    stated = [
        Cell(
            parameter.name,
            "~" * (code in parameter.negatives) + (test.text(review.model, position) or ""),
            unknown=code == FREE,
        )
        for position, (parameter, code) in enumerate(
            zip(review.model.parameters, test.codes, strict=True)
        )
    ]
    extras = map(Cell, review.given.extra_columns, test.extras)
    suite = reviewed.source.tests if isinstance(reviewed.source.tests, StoredSuite) else None
    return Listed(
        number=number,
        row=None if suite else test.row,
        origin=ORIGINS[suite.test_origin(number - 1)]
        if suite and number <= len(suite.seeds)
        else "",
        title=test.extras[0] if test.extras else "",
        cells=[cell for cell in (*stated, *extras) if cell.text],
    )
