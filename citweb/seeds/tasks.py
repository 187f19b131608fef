"""What the seed grid asks the workers. `grid` is the table on screen, as JSON."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import citengine
from citengine import CitError, Problem, TableError
from citengine.coverage import NegativeTests
from citengine.model import Model
from citengine.tables import Table
from citengine.wording import tuple_noun
from citweb.seeds.table import as_table, parse_seeds
from citweb.web.problems import MODEL_SOURCE, SEEDS_SOURCE, first_of

# Counting is repeated after every edit, so it is given a few seconds' work at most.
COVERAGE_STEPS = 3_000_000_000
_QUOTED_CHARACTERS = 300


def noun_at(model: Model, strength: int, negative_tests: NegativeTests) -> str:
    has_singles = negative_tests == "once" and strength > 1 and bool(model.negative_cells)
    has_larger = any(group.strength > strength for group in model.relations)
    return tuple_noun(strength, has_singles or has_larger)


def status(model_text: str, grid: bytes) -> dict[str, Any]:
    """A verdict for each row. Rows and columns count from 0, and the header is row -1.

    Many rows need the same repairs, so a verdict gives positions in one list of them.
    """
    table, count = _table(grid)
    try:
        found = citengine.review_seeds(_model(model_text), table)
    except TableError as error:
        return {"problem": _placed(error.problems[0])}
    except CitError as error:
        return {"problem": _model_problem(error)}
    positions: dict[Any, int] = {}
    verdicts: list[dict[str, Any]] = [{"status": "empty"}] * count
    for seed in found.seeds:
        verdict = verdicts[seed.row - 1] = {"status": seed.status.value}
        if seed.duplicate_of:
            verdict["original"] = seed.duplicate_of - 1
        if seed.breaks:
            verdict["breaks"] = seed.breaks
        if seed.left_out:
            verdict["left_out"] = seed.left_out
        if seed.absent:
            verdict["absent"] = [column - 1 for column in seed.absent]
        if seed.repairs:
            verdict["columns"] = [column - 1 for column in seed.columns]
            verdict["repairs"] = [positions.setdefault(r, len(positions)) for r in seed.repairs]
    return {
        "verdicts": verdicts,
        "repairs": [_repair(repair) for repair in positions],
        "near_headers": list(found.near_headers.items()),
        "notes": [_placed(note) for note in found.notes if note.span and note.span.line],
    }


def coverage(
    model_text: str, grid: bytes, strength: int, negative_tests: NegativeTests
) -> dict[str, Any]:
    """What the seeds cover alone, and what each row adds to those above it."""
    table, count = _table(grid)
    try:
        model = _model(model_text)
        found = citengine.seed_coverage(
            model, table, strength, jobs=1, most_steps=COVERAGE_STEPS, negative_tests=negative_tests
        )
    except CitError as error:
        return {"unanswered": f"Coverage was not counted. {_sentence(error.problems[0].message)}"}
    gains = dict(zip(table.row_numbers, found.gains, strict=True))
    return {
        "noun": noun_at(model, found.strength, negative_tests),
        "covered": found.covered,
        "feasible": found.feasible,
        "gains": [gains.get(row + 1, 0) for row in range(count)],
        "idle": [row - 1 for row in found.idle_rows],
    }


# The same model object finds its constraints already compiled.
@lru_cache(maxsize=1)
def _model(text: str) -> Model:
    return citengine.parse_model(text, MODEL_SOURCE)


def _table(grid: bytes) -> tuple[Table, int]:
    """The table that a run would be given, and how many rows are on screen."""
    seeds = parse_seeds(grid)
    table = as_table(seeds) or Table((), (), (), SEEDS_SOURCE)
    return replace(table, header_row=0), len(seeds["rows"])


def _repair(repair: Any) -> dict[str, Any]:
    return {
        "column": repair.column - 1,
        "parameter": repair.parameter,
        "text": repair.text,
        "replacement": repair.replacement,
        "nearest": repair.nearest,
        "reason": repair.reason,
        "constraints": [
            {"text": _shortened(constraint.text), "line": constraint.span.line}
            | ({"name": constraint.name} if constraint.name else {})
            for constraint in repair.constraints
        ],
    }


def _placed(problem: Problem) -> dict[str, Any]:
    span = problem.span
    cell = {"row": span.line - 1, "column": span.column - 1} if span else None
    return {"message": _sentence(problem.message), "cell": cell}


def _model_problem(error: CitError) -> dict[str, Any]:
    message = f"Seeds are checked once the model has no errors. {first_of(error)}"
    return {"message": message, "cell": None}


def _shortened(text: str) -> str:
    return text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "…"


def _sentence(message: str) -> str:
    return message[:1].upper() + message[1:]
