"""A project's model in another language. Rewriting can be slow, so this is for the workers."""

import citengine
from citengine import ModelError
from citengine.languages import Conversion, language_of
from citengine.model import Model
from citweb.problems import MODEL_SOURCE, first_of
from citweb.refusals import RefusalError
from citweb.runs.evolving import renamed_seeds
from citweb.seeds import Seeds, appended


def written_in(language: str, text: str) -> Conversion:
    """A text that is already in this language stays as it was typed."""
    if language_of(text) == language:
        return Conversion(text, ())
    return citengine.convert(_model(text), language)


def converted(language: str, text: str, seeds: Seeds) -> tuple[str, Seeds]:
    """The new text, and seeds that follow its names and take in the old text's own tests."""
    model = _model(text)
    new_text = citengine.convert(model, language).text
    if model.seeds:
        seeds = appended(seeds, model.seeds)
    return new_text, renamed_seeds(seeds, [text], new_text)[0]


def _model(text: str) -> Model:
    try:
        return citengine.parse_model(text, MODEL_SOURCE)
    except ModelError as error:
        raise RefusalError(f"A model with errors cannot be converted. {first_of(error)}") from error
