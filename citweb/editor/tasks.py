"""What the editor asks the workers. Each takes and returns plain data, and needs no database."""

from typing import Any

import citengine
from citengine import CitError, ModelError
from citengine.coverage import NegativeTests
from citengine.languages import LANGUAGES, Conversion, language_of
from citengine.model import Model, meaning_digest
from citengine.tables import suggestions
from citweb.models import Seeds
from citweb.projects.converting import NATIVE, native_text
from citweb.seeds.following import converted_seeds
from citweb.seeds.table import appended
from citweb.seeds.tasks import noun_at
from citweb.web.errors import RequestError
from citweb.web.problems import MODEL_SOURCE, dump_problem, first_of

SUGGESTED_VALUES = 500


def check_syntax(text: str) -> dict[str, Any]:
    """The problems that need no solving, the words to complete and, if it parses, its outline."""
    outline, digest = None, ""
    try:
        model = citengine.parse_model(text, MODEL_SOURCE)
        outline, problems, digest = _outline(model), model.warnings, meaning_digest(model)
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
        "digest": digest,
    }


def check_meaning(text: str) -> dict[str, Any]:
    """All of the model's problems. This can be slow."""
    try:
        problems = citengine.check(citengine.parse_model(text, MODEL_SOURCE))
    except CitError as error:
        problems = error.problems
    return {"problems": list(map(dump_problem, problems))}


def measure_model(text: str, negative_tests: NegativeTests) -> dict[str, Any] | None:
    """The measures at strength 2, or None for a model that has errors."""
    try:
        model = citengine.parse_model(text, MODEL_SOURCE)
        # One thread, because the other cores may be busy with a run.
        measures = citengine.stats(model, jobs=1, negative_tests=negative_tests)
    except ModelError:
        return None
    # Not the dataclass itself: its module would load numba in the server.
    return vars(measures) | {
        "noun": noun_at(model, measures.strength, negative_tests),
        "pairs_negatives": bool(model.negative_cells) and negative_tests == "pairs",
    }


def _outline(model: Model) -> dict[str, Any]:
    return {
        "parameters": [
            {"name": parameter.name, "values": suggestions(parameter)[:SUGGESTED_VALUES]}
            for parameter in model.parameters
        ],
        "constraints": len(model.constraints),
        "seeds": len(model.seeds.rows) if model.seeds else 0,
    }


def written_in(language: str, text: str) -> Conversion:
    """A text that is already in this language stays as it was typed."""
    if language_of(text) == language:
        return Conversion(text, ())
    return citengine.convert(_convertible(text), language)


def converted(language: str, text: str, seeds: Seeds) -> tuple[str, Seeds]:
    """The new text, and seeds that follow its names and take in the old text's own tests."""
    model = _convertible(text)
    if language == NATIVE and not LANGUAGES[model.language].write:
        new_text = native_text(model)
    else:
        new_text = citengine.convert(model, language).text
    if model.seeds:
        seeds = appended(seeds, model.seeds)
    return new_text, converted_seeds(seeds, text, new_text)


def _convertible(text: str) -> Model:
    try:
        return citengine.parse_model(text, MODEL_SOURCE)
    except ModelError as error:
        raise RequestError(f"A model with errors cannot be converted. {first_of(error)}") from error
