"""The sheets that explain the tests: coverage, faults, seed changes and the model."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from citengine.exports.listing import Listing
from citengine.exports.wording import MASKING, relations, seed_changes, spelled_out
from citengine.exports.workbook import styles
from citengine.exports.workbook.sheet import (
    MAX_ROWS,
    Book,
    Sheet,
    column_width,
    fits_in_cell,
    shortened,
)
from citengine.exports.workbook.tests import first_test_row
from citengine.model import Value, label
from citengine.suites.suite import Origin

Fact = tuple[str, Value, str]

_LEGEND = {
    Origin.SEED: "Bold, on blue: a value that the seed gave.",
    Origin.FILLED: "Italic, on green: a value chosen where the seed left the cell open.",
    Origin.REPAIRED: "Underlined, on amber: a value that replaces the seed's. See Seed changes.",
    Origin.GENERATED: "Plain: a value in a test that generation added.",
}
_CHANGES = ("Seed row", "Row in Tests", "Change", "Parameter", "Old value", "New value", "Reason")
_REASON_WIDTH = 80
# A piece of this length fits in a cell even if each character needs an escape.
_PIECE = 4_000


def add_coverage(book: Book, listing: Listing) -> None:
    sheet = book.add_sheet("Coverage", (26, 18, 80))
    sheet.hide_grid()

    def section(title: str) -> None:
        sheet.add([sheet.cell(text, styles.SECTION) for text in (title, "", "")])

    for title, facts in (("Suite", _verdict(listing)), ("Combinations", _counts(listing))):
        section(title)
        for name, figure, meaning in facts:
            prose = [sheet.cell(shortened(text), styles.PROSE) for text in (name, meaning)]
            sheet.add([prose[0], sheet.cell(figure, styles.FIGURE), prose[1]])
        sheet.add([])
    if legend := list(_legend(listing)):
        section("Legend")
        for name, style, meaning in legend:
            sheet.add([sheet.cell(name, style), sheet.cell(meaning)])


def _legend(listing: Listing) -> Iterator[tuple[str, styles.Style, str]]:
    if listing.suite and listing.suite.seeds:
        yield from ((o.capitalize(), styles.ORIGINS[o], meaning) for o, meaning in _LEGEND.items())
    if listing.model.negative_cells:
        yield "Negative", styles.NEGATIVES[Origin.GENERATED], f"In a red box. {MASKING}"
    if listing.suite and any(listing.suite.free):
        yield "*", styles.PLAIN, "Any value will do, but for a negative one."


def _verdict(listing: Listing) -> Iterator[Fact]:
    report, bound = listing.report, listing.lower_bound
    valid, complete = ("Yes" if holds else "No" for holds in (report.valid, report.complete))
    yield "Model", shortened(listing.model.name), ""
    yield "Strength", report.strength, "The number of parameters in each combination."
    if higher := relations(listing.model, report.strength):
        yield "Relations", len(higher), f"They add {'; '.join(higher)}."
    yield "Valid", valid, "Whether every test satisfies the constraints."
    yield "Complete", complete, listing.caveat or "Every feasible combination is covered."
    yield "Tests", report.tests, "No complete suite is smaller." if listing.minimal else ""
    if listing.suite:
        yield "Seeds", len(listing.suite.seeds), "They are the first tests, in their order."
    yield "Lower bound", bound.size, bound.reason


def _counts(listing: Listing) -> Iterator[Fact]:
    report = listing.report
    yield "Feasible", report.feasible, "Those that some valid test can hold."
    if listing.suite:
        by_seeds = listing.suite.covered_by_seeds
        added = report.covered - by_seeds
        yield "Covered by the seeds", by_seeds, "By the cells that the seeds kept."
        yield "Added by generation", added, "By filled cells, repaired cells and new tests."
    else:
        yield "Covered", report.covered, "By the valid tests."
    yield "Missing", report.missing, "Feasible, but in no test."
    causes = "the constraints" + " or by negative values" * bool(listing.model.negative_cells)
    yield "Infeasible", report.infeasible, f"Ruled out by {causes}, so they need no test."


def add_faults(book: Book, listing: Listing) -> None:
    report, first_row = listing.report, first_test_row(listing)
    if report.missing:
        rows = [(spelled_out(values),) for values in report.missing_tuples]
        sheet = _add_table(book, "Missing", ["Missing combination"], rows)
        if more := report.missing - len(rows):
            sheet.say(f"and {more:,} more", styles.REMARK)
    if report.invalid:
        invalid = [(first_row + test.index, test.reason) for test in report.invalid_tests]
        _add_table(book, "Invalid tests", ["Row in Tests", "Reason"], invalid)


def add_seed_changes(book: Book, listing: Listing) -> None:
    if suite := listing.suite:
        changes = seed_changes(suite, first_test_row(listing))
        sheet = _add_table(book, "Seed changes", _CHANGES, changes)
        if not changes:
            sheet.say("No seed was changed." if suite.seeds else "The suite has no seeds.")


def _add_table(
    book: Book, title: str, header: Sequence[str], rows: Sequence[tuple[Value, ...]]
) -> Sheet:
    """Its last column holds prose."""
    widths = [
        column_width(name, {label(row[column]) for row in rows})
        for column, name in enumerate(header[:-1])
    ]
    sheet = book.add_sheet(title, [*widths, _REASON_WIDTH])
    rows = _within_sheet(rows, MAX_ROWS - 1)
    sheet.start_table(header, len(rows))
    cell = lru_cache(maxsize=None, typed=True)(sheet.cell)
    for row in rows:
        sheet.add([cell(shortened(v) if isinstance(v, str) else v, styles.PROSE) for v in row])
    return sheet


def add_model(book: Book, listing: Listing) -> None:
    sheet = book.add_sheet("Model", [120])
    sheet.hide_grid()
    for (line,) in _within_sheet([(line,) for line in _lines(listing.model.text)], MAX_ROWS):
        sheet.say(label(line), styles.CODE)


def _lines(text: str) -> Iterator[str]:
    """A line too long for a cell runs on in the rows below."""
    for line in re.split(r"\r\n|\r|\n", text.rstrip()):
        if fits_in_cell(line):
            yield line
        else:
            yield from (line[start : start + _PIECE] for start in range(0, len(line), _PIECE))


def _within_sheet(rows: Sequence[tuple[Value, ...]], room: int) -> Sequence[tuple[Value, ...]]:
    if len(rows) <= room:
        return rows
    return [*rows[: room - 1], (f"{len(rows) - room + 1:,} more rows do not fit in a sheet.",)]
