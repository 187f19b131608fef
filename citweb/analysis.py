"""Questions for the analysis workers. Each takes and returns plain data, and needs no database."""

from contextlib import suppress
from typing import Any

import citengine
from citengine.errors import CitError
from citengine.formats.tables import read_table
from citengine.model import Model
from citengine.model.tests import Table
from citweb.problems import MODEL_SOURCE, dump_problem

SUGGESTED_VALUES = 200


def review_model(text: str, *, solve: bool) -> dict[str, Any]:
    """The model's problems and, if it parses, its outline. With `solve`, this can be slow."""
    outline = None
    try:
        model = citengine.parse_model(text, MODEL_SOURCE)
        outline = _outline(model)
        problems = citengine.check(model) if solve else model.warnings
    except CitError as error:
        problems = error.problems
    return {"problems": [dump_problem(problem) for problem in problems], "outline": outline}


def read_tests(data: bytes | str, source: str, model_text: str) -> Table:
    """A pasted or uploaded table. The model helps to find its header, but may be unfinished."""
    model = None
    with suppress(CitError):
        model = citengine.parse_model(model_text, MODEL_SOURCE)
    return read_table(data, model, source)


def _outline(model: Model) -> dict[str, Any]:
    return {
        "parameters": [
            {"name": parameter.name, "values": parameter.labels[:SUGGESTED_VALUES]}
            for parameter in model.parameters
        ],
        "constraints": len(model.constraints),
    }
