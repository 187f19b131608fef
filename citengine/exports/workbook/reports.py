"""The sheets that explain the tests: coverage, seed changes and the model."""

import re
from collections.abc import Iterator
from functools import lru_cache

from openpyxl import Workbook

from citengine.exports.workbook import styles
from citengine.exports.workbook.sheet import MAX_ROWS, Sheet, column_width, fits_in_cell, shortened
from citengine.generation.suite import DroppedSeed, Origin, Repair, Suite
from citengine.model import Value, label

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


def add_coverage(book: Workbook, suite: Suite) -> None:
    sheet = Sheet(book, "Coverage", (26, 18, 80))
    sheet.hide_grid()

    def section(title: str) -> None:
        sheet.add([sheet.cell(text, styles.SECTION) for text in (title, "", "")])

    for title, facts in _coverage(suite).items():
        section(title)
        for name, figure, meaning in facts:
            prose = [sheet.cell(shortened(text), styles.PROSE) for text in (name, meaning)]
            sheet.add([prose[0], sheet.cell(figure, styles.FIGURE), prose[1]])
        sheet.add([])
    section("Legend")
    for origin, meaning in _LEGEND.items():
        sheet.add([sheet.cell(origin.capitalize(), styles.ORIGINS[origin]), meaning])


def _coverage(suite: Suite) -> dict[str, list[tuple[str, Value, str]]]:
    report, bound = suite.report, suite.lower_bound

    def answer(holds: bool) -> str:
        return "Yes" if holds else "No"

    return {
        "Suite": [
            ("Model", shortened(suite.model.name), ""),
            ("Strength", suite.strength, "The number of parameters in each combination."),
            ("Valid", answer(report.valid), "Whether every test satisfies the constraints."),
            ("Complete", answer(report.complete), "Whether every feasible combination is covered."),
            ("Tests", len(suite), "No complete suite is smaller." if suite.minimal else ""),
            ("Seeds", len(suite.seeds), "They are the first tests, in their order."),
            ("Lower bound", bound.size, bound.reason),
        ],
        "Combinations": [
            ("Feasible", report.feasible, "Those that some valid test can hold."),
            ("Covered by the seeds", suite.covered_by_seeds, "By the cells that the seeds kept."),
            (
                "Added by generation",
                report.covered - suite.covered_by_seeds,
                "By filled cells, repaired cells and new tests.",
            ),
            ("Missing", report.missing, "Feasible, but in no test."),
            (
                "Infeasible",
                report.infeasible,
                "Ruled out by the constraints, so they need no test.",
            ),
        ],
    }


def add_seed_changes(book: Workbook, suite: Suite) -> None:
    changes = [*map(_repaired, suite.repairs), *map(_dropped, suite.dropped)]
    changes.sort(key=lambda change: change[0])
    widths = [
        column_width(title, {label(change[column]) for change in changes})
        for column, title in enumerate(_CHANGES[:-1])
    ]
    sheet = Sheet(book, "Seed changes", [*widths, _REASON_WIDTH])
    rows = _within_sheet(changes, MAX_ROWS - 1)
    sheet.start_table(_CHANGES, len(rows))
    cell = lru_cache(maxsize=None, typed=True)(sheet.cell)
    for row in rows:
        sheet.add([cell(shortened(v) if isinstance(v, str) else v, styles.PROSE) for v in row])
    if not changes:
        sheet.add(["No seed was changed." if suite.seeds else "The suite has no seeds."])


def _repaired(repair: Repair) -> tuple[Value, ...]:
    unmentioned = [str(blamed) for blamed in repair.constraints if str(blamed) not in repair.reason]
    reason = "\n".join([repair.reason, *unmentioned])
    sheet_row = repair.index + 2
    return repair.row, sheet_row, "Repaired", repair.parameter, repair.old, repair.new, reason


def _dropped(seed: DroppedSeed) -> tuple[Value, ...]:
    said = ", ".join(f"{column} = {text}" for column, text in seed.cells.items() if text)
    return seed.row, "", "Dropped", "", said, "", seed.reason


def add_model(book: Workbook, suite: Suite) -> None:
    sheet = Sheet(book, "Model", [120])
    sheet.hide_grid()
    cell = lru_cache(maxsize=None)(sheet.cell)
    for (line,) in _within_sheet([(line,) for line in _lines(suite.model.text)], MAX_ROWS):
        sheet.add([cell(line, styles.CODE)])


def _lines(text: str) -> Iterator[str]:
    """A line too long for a cell runs on in the rows below."""
    for line in re.split(r"\r\n|\r|\n", text.rstrip()):
        if fits_in_cell(line):
            yield line
        else:
            yield from (line[start : start + _PIECE] for start in range(0, len(line), _PIECE))


def _within_sheet(rows: list[tuple[Value, ...]], room: int) -> list[tuple[Value, ...]]:
    if len(rows) <= room:
        return rows
    return [*rows[: room - 1], (f"{len(rows) - room + 1:,} more rows do not fit in a sheet.",)]
