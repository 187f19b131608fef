"""Models from text and from files, and back to text, in any language."""

import os
import re
from dataclasses import replace
from pathlib import Path

from citengine import limits
from citengine.errors import CitError, LimitError, ModelError, OptionError, Problem, Span
from citengine.formats.ctwedge.steps import steps_section, without_steps
from citengine.formats.files import decode, read_bytes, read_text
from citengine.formats.foreign import (
    refuse_by_name,
    refuse_conflicts,
    refuse_foreign,
    refuse_unlike,
)
from citengine.formats.interface import Conversion, Outline, OutlineParameter, outlined
from citengine.formats.projects import EXTENSION, is_project_file, model_and_seeds, stacked
from citengine.formats.registry import (
    EXTENSIONS,
    LANGUAGES,
    language_of,
    language_of_sample,
    sample_of,
)
from citengine.formats.syntax.builder import in_order
from citengine.model import Model
from citengine.model.system import require_model
from citengine.model.tests import Table
from citengine.wording import file_size, listed

_FILE_NAME = re.compile(rf"\S{{1,255}}\.(?:{'|'.join(EXTENSIONS)})")


def parse_model(text: str, source: str = "") -> Model:
    """Reads a model in the language that it is written in. `source` names the text in messages."""
    limits.check_variables()
    if not isinstance(text, str) or (not source and _FILE_NAME.fullmatch(text)):
        raise ModelError("Expected a model's text here. To read a file, use load_model(path).")
    if len(text) > limits.MODEL_BYTES:
        most = file_size(limits.MODEL_BYTES)
        raise LimitError(Problem(f"The model is larger than the limit of {most}.", source))
    sample = sample_of(text)
    language = LANGUAGES[language_of_sample(sample)]
    refuse_foreign(sample, source)
    try:
        return replace(language.read(text, source), language=language.name)
    except ModelError:
        refuse_conflicts(text, source)
        refuse_unlike(sample, source)
        raise


def load_model(path: str | os.PathLike[str], *, encoding: str | None = None) -> Model:
    """Reads a model's file. If that is not UTF-8 or UTF-16, it is in `encoding` or Windows-1252.

    A project file of the IDE gives its model, which then holds the project's seeds.
    """
    if "\n" in os.fspath(path):
        raise ModelError("Expected a file's path here. To read text, use parse_model(text).")
    refuse_by_name(str(path))
    text, seeds, notes = read_model_file(Path(path), str(path), encoding)
    try:
        model = parse_model(text, str(path))
    except ModelError as error:
        raise ModelError(*error.problems, *notes) from None
    if seeds:
        model = replace(model, seeds=stacked(model.seeds, seeds) if model.seeds else seeds)
    return replace(model, warnings=(*notes, *model.warnings)) if notes else model


def read_model_file(
    path: Path, source: str, encoding: str | None
) -> tuple[str, Table | None, tuple[Problem, ...]]:
    """The model's text, the seeds if the file is a project, and any notes on its encoding."""
    is_named_so = path.suffix.lower() == f".{EXTENSION}"
    data = read_bytes(path, limits.PROJECT_BYTES if is_named_so else limits.MODEL_BYTES, ModelError)
    if is_project_file(source, data):
        return *model_and_seeds(data, source), ()
    text, _, notes = read_text(data, source, ModelError, encoding)
    return text, None, notes


def model_text(data: bytes, source: str) -> str:
    """A model file's text, whether or not it has errors."""
    return decode(data, source, ModelError)


def require_model_text(text: str, source: str) -> None:
    """Raises `ModelError` if a file's name or text shows that it is no model. It parses nothing."""
    refuse_by_name(source)
    refuse_foreign(sample_of(text), source)


def outline(text: str) -> Outline:
    """The parameters whose declarations are right, whatever is wrong with the rest of the text.

    In a language that is only read, a text with an error has none.
    """
    language = LANGUAGES[language_of(text)]
    parameters = tuple((language.outline or _whole_outline)(text[: limits.MODEL_BYTES]))
    return Outline(parameters, language.keywords, language.name)


def _whole_outline(text: str) -> list[OutlineParameter]:
    try:
        return [outlined(p, p.name, p.labels) for p in parse_model(text).parameters]
    except CitError:
        return []


def convert(model: Model, to: str) -> Conversion:
    """The model as text in the language of that name, such as "pict", with the same valid tests.

    Raises `LimitError` for a constraint that is too large to rewrite in that language.
    """
    require_model(model)
    writers = {name: language.write for name, language in LANGUAGES.items() if language.write}
    if to not in writers:
        fault = f"{to!r} can only be read" if to in LANGUAGES else f"There is no language {to!r}"
        raise OptionError(f"{fault}. The choices are {listed(list(map(repr, writers)))}.")
    text, notes = writers[to](model)
    if loss := LANGUAGES[model.language].loss:
        notes = (Problem(loss, model.source, severity="note"), *notes)
    if to != "ctwedge" and model.language == "ctwedge" and (steps := steps_section(model.text)):
        message = f"{LANGUAGES[to].title} has no steps, so they are left out."
        start = Span.at(model.text.count("\n", 0, steps.start) + 1)
        notes = (*notes, Problem(message, model.source, start, "warning"))
    if span := _first_comment(model):
        notes = (*notes, Problem("Comments are not carried over.", model.source, span, "note"))
    return Conversion(text, in_order(notes))


def _first_comment(model: Model) -> Span | None:
    pattern, text = LANGUAGES[model.language].comment, model.text
    text = without_steps(text) if model.language == "ctwedge" else text
    for match in pattern.finditer(text) if pattern else ():
        if (start := match.start(1)) >= 0:
            return Span.at(text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))
    return None
