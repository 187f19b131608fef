"""Questions for the analysis workers. Each takes and returns plain data, and needs no database."""

from contextlib import suppress
from typing import Any

import citengine
from citengine import CitError, ModelError
from citengine.model import Model
from citengine.tables import Draft, Table, read_table
from citengine.wording import tuple_noun
from citweb.problems import MODEL_SOURCE, dump_problem

SUGGESTED_VALUES = 500


def review_syntax(text: str) -> dict[str, Any]:
    """The problems that need no solving, the words to complete and, if it parses, its outline."""
    outline = None
    try:
        model = citengine.parse_model(text, MODEL_SOURCE)
        outline, problems = _outline(model), model.warnings
    except CitError as error:
        problems = error.problems
    lenient = citengine.outline(text)
    words = [
        {"name": each.typed_name, "kind": each.kind, "values": each.typed_values[:SUGGESTED_VALUES]}
        for each in lenient.parameters
    ]
    return {
        "language": lenient.language,
        "problems": list(map(dump_problem, problems)),
        "outline": outline,
        "words": words,
    }


def review_meaning(text: str) -> dict[str, Any]:
    """All of the model's problems. This can be slow."""
    try:
        problems = citengine.check(citengine.parse_model(text, MODEL_SOURCE))
    except CitError as error:
        problems = error.problems
    return {"problems": list(map(dump_problem, problems))}


def measure_model(text: str) -> dict[str, Any] | None:
    """The measures at strength 2, or None for a model that has errors."""
    try:
        # One thread, because the other cores may be busy with a run.
        measures = citengine.stats(model := citengine.parse_model(text, MODEL_SOURCE), jobs=1)
    except ModelError:
        return None
    # Not the dataclass itself: its module would load numba in the server.
    return vars(measures) | {"noun": noun_at(model, measures.strength)}


def noun_at(model: Model, strength: int) -> str:
    return tuple_noun(strength, any(group.strength > strength for group in model.relations))


def draft_from(data: bytes | str, source: str, name: str) -> tuple[Draft, Table]:
    table = read_table(data, None, source)
    return citengine.draft(table, name), table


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
        "seeds": len(model.seeds.rows) if model.seeds else 0,
    }
