"""What the import dialog asks the workers: how a table is read, and then the table itself."""

from collections.abc import Iterable
from dataclasses import replace
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import is_zipfile

from citengine import CitError, Problem
from citengine.tables import Draft, Preview, Table
from citweb.importing.reading import (
    LAYOUTS_OF_TESTS,
    Brought,
    draft_of,
    parameter_lines,
    tests_in,
    usable_model,
)
from citweb.seeds.table import appended, parse_seeds

# The page draws all of these again after each correction.
SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_CELLS = 100, 50, 2_000
_BY_LABEL = " Or click a column's label, and say which parameter it holds."
_NO_MODEL = Problem(
    "The model is empty or has errors, so the columns are not compared with it.", severity="note"
)


class Window(NamedTuple):
    """The row and the column from which a large table is shown."""

    row: int
    column: int


def read_tests(brought: Brought, model_text: str) -> Table:
    return tests_in(brought.read(usable_model(model_text)))


def read_draft(brought: Brought) -> tuple[Draft, Table]:
    return draft_of(brought.read(), brought.name)


def add_seeds(brought: Brought, model_text: str, grid: bytes) -> dict[str, Any]:
    """The grid with the table's tests below it."""
    seeds = parse_seeds(grid)
    table = tests_in(brought.read(usable_model(model_text), seeds))
    return {
        "seeds": appended(seeds, table),
        "added": len(table.rows),
        "notes": [sentence(note) for note in table.notes],
    }


def preview_tests(
    brought: Brought, window: Window, model_text: str, grid: bytes | None
) -> dict[str, Any]:
    """`grid` has the seeds that the tests would join. `misfit` tells why the model refuses them."""
    model = usable_model(model_text)
    try:
        found = brought.read(model, parse_seeds(grid) if grid else None)
    except CitError as error:
        return _unreadable(error, brought)
    held = {line.name for line in parameter_lines(found)}
    answer = _shown(found, window, [*found.notes, *([] if model else [_NO_MODEL])])
    answer["parameters"] = model.names if model else None
    try:
        table = tests_in(found)
    except CitError as error:
        return answer | _refusal(error)
    return answer | {
        "clean": found.clean and not found.error,
        "misfit": found.error and sentence(found.error) + ("" if held else _BY_LABEL),
        "missing": [name for name in model.names if name not in held] if model else [],
        "first": list(zip(table.header, table.rows[0], strict=True))[:SHOWN_COLUMNS],
    }


def preview_draft(brought: Brought, window: Window) -> dict[str, Any]:
    try:
        found = brought.read()
    except CitError as error:
        return _unreadable(error, brought)
    try:
        draft, table = draft_of(found, brought.name)
    except CitError as error:
        return _shown(found, window, found.notes) | _refusal(error)
    return _shown(found, window, draft.notes) | {
        "text": draft.text,
        "holds_tests": draft.holds_tests,
        "tests": len(table.rows) if table.layout in LAYOUTS_OF_TESTS else 0,
    }


def _shown(found: Preview, window: Window, notes: Iterable[Problem]) -> dict[str, Any]:
    """A part of the grid, and counts of the whole."""
    above = sum(line.number < window.row for line in found.rows[:-1])
    left = sum(line.number < window.column for line in found.columns[:-1])
    part = replace(
        found, rows=found.rows[above:], cells=found.cells[above:], columns=found.columns[left:]
    )
    width = max(min(len(part.columns), SHOWN_COLUMNS), 1)
    answer = part.as_json(min(SHOWN_ROWS, SHOWN_CELLS // width), SHOWN_COLUMNS)
    return answer | {
        "error": None,
        "notes": [{"message": sentence(note), "severity": note.severity} for note in notes],
        "more_rows": answer["more_rows"] + above,
        "more_columns": answer["more_columns"] + left,
        "counts": {
            "parameters": len({line.name for line in parameter_lines(found)}),
            "rows_left_out": sum(line.part == "left-out" for line in found.rows),
            "columns_left_out": sum(line.part == "left-out" for line in found.columns),
        },
    }


def _refusal(error: CitError) -> dict[str, Any]:
    """Other choices may mend it, so it is an answer like any other."""
    return {"clean": False, "error": sentence(error.problems[0])}


def _unreadable(error: CitError, brought: Brought) -> dict[str, Any]:
    return _refusal(error) | {"retry": choices_to_retry(brought)}


def choices_to_retry(brought: Brought) -> list[str]:
    """Those that might give cells after all."""
    if isinstance(brought.data, str):
        return ["delimiter"]
    return ["sheet"] if is_zipfile(BytesIO(brought.data)) else ["delimiter", "encoding"]


def sentence(problem: Problem) -> str:
    """Some messages go on from the file's name."""
    text = problem.message
    return f"It {text}" if text.startswith("is ") else text[:1].upper() + text[1:]
