"""The sheets of the pair matrix: parameter by parameter, and value by value.

No heading here is a bare parameter's name, or the reader could take the sheet for the tests.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from citengine.analysis.coverage.curve import percent_of
from citengine.analysis.coverage.matrix import PairMatrix, PairState
from citengine.exports.listing import Listing
from citengine.exports.workbook import styles
from citengine.exports.workbook.sheet import Book, Sheet, column_width, shortened
from citengine.model import Model

_POINTS_PER_LETTER, _TALLEST = 6, 200


def add_matrix(book: Book, listing: Listing) -> None:
    matrix, why_not = listing.matrix
    if matrix is None:
        book.add_sheet("Pair matrix", [100]).say(why_not, styles.PROSE)
        return
    _add_parameters(book, listing.model, matrix)
    _add_values(book, listing.model, matrix)


def _add_parameters(book: Book, model: Model, matrix: PairMatrix) -> None:
    labels = [f"{number}. {name}" for number, name in enumerate(model.names, 1)]
    key = "For each two parameters, the share of their feasible pairs that the tests cover."
    sheet = _start(book, "Pair matrix", key, labels, 8)

    @cache
    def cell(covered: int, feasible: int) -> str:
        if not feasible:
            return sheet.cell("", styles.PAIRS[PairState.INFEASIBLE])
        style = styles.ALL_COVERED if covered == feasible else styles.SOME_MISSING
        return sheet.cell(round(percent_of(covered, feasible) / 100, 3), style)

    feasible, covered, _ = matrix.by_parameter()
    _add_rows(
        sheet,
        labels,
        (map(cell, *row) for row in zip(covered.tolist(), feasible.tolist(), strict=True)),
    )


def _add_values(book: Book, model: Model, matrix: PairMatrix) -> None:
    labels = [f"{p.name} = {text}" for p in model.parameters for text in p.labels]
    key = (
        "The number of the first test that covers the pair, bold on blue if a seed covers it. "
        "! is missing, and – is infeasible."
    )
    block = matrix.by_value()
    sheet = _start(book, "Value pairs", key, labels, len(str(block.first.max())) + 3)
    marks = {PairState.MISSING: "!", PairState.INFEASIBLE: "–"}

    @cache
    def cell(state: PairState, first: int) -> str:
        return sheet.cell(marks.get(state, first), styles.PAIRS[state])

    rows = zip(block.states.tolist(), block.first.tolist(), strict=True)
    _add_rows(sheet, labels, (map(cell, *row) for row in rows))


def _start(book: Book, title: str, key: str, labels: Sequence[str], width: int) -> Sheet:
    label_width = column_width("", labels)
    sheet = book.add_sheet(title, [label_width] + [width] * len(labels))
    sheet.hide_grid()
    sheet.say(key, styles.REMARK)
    heads = [sheet.cell(shortened(text), styles.UPRIGHT_HEADER) for text in labels]
    height = min(label_width * _POINTS_PER_LETTER, _TALLEST)
    sheet.add([sheet.cell("", styles.HEADER), *heads], height)
    sheet.frame.freeze_panes = "B3"
    return sheet


def _add_rows(sheet: Sheet, labels: Sequence[str], rows: Iterable[Iterable[str]]) -> None:
    for text, row in zip(labels, rows, strict=True):
        sheet.add([sheet.cell(shortened(text), styles.HEADER), *row])
