"""Performs an operation, which says how it changes a document."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from citengine.editing.document import Document
from citengine.editing.source import Splice
from citengine.editing.spelling import EditError
from citengine.errors import Span
from citengine.formats.registry import LANGUAGES, language_of
from citengine.formats.syntax.tokens import unix_lines


class Operation(ABC):
    """It names what it is about, and never says where that is. So it holds for a changed text."""

    named: ClassVar[dict[str, type["Operation"]]] = {}

    def __init_subclass__(cls) -> None:
        Operation.named[cls.__name__] = cls

    @abstractmethod
    def splices(self, document: Document) -> Iterable[Splice]: ...


class Change(NamedTuple):
    """`text` takes the place of what is at `span`."""

    span: Span
    text: str


class Edit(NamedTuple):
    """The new text, the `changes` that make it of the old, in order, and what to tell the user."""

    text: str
    changes: tuple[Change, ...]
    notes: tuple[str, ...]


def edit(text: str, operation: Operation) -> Edit:
    """Raises `EditError` if the operation does not fit the text."""
    if (language := language_of(text)) != "ctwedge":
        raise EditError(
            f"This model is in {LANGUAGES[language].title}. Convert it to CTWedge first."
        )
    document = Document(text)
    if document.tokens and (last := document.tokens[-1]).type == "UNCLOSED":
        raise EditError(f"First close the comment on line {last.span.line} of the text, with '*/'.")
    pieces, changes, done = [], [], 0
    for start, end, new in sorted(operation.splices(document), key=lambda splice: splice[:2]):
        # Two removals may both take the space between them.
        start, end = max(start, done), max(end, done)
        new = unix_lines(new).replace("\n", document.newline)
        if new != text[start:end]:
            pieces += [text[done:start], new]
            changes.append(Change(document.span(start, end), new))
            done = end
    return Edit("".join([*pieces, text[done:]]), tuple(changes), tuple(document.notes))


def operation_from(data: Mapping[str, Any]) -> Operation:
    """From JSON's data: the name of its class under "do", and its fields."""
    from pydantic import TypeAdapter, ValidationError

    try:
        operation: Operation = TypeAdapter(Operation.named[str(data["do"])]).validate_python(data)
    except (KeyError, ValidationError) as error:
        raise EditError("This edit is not understood.") from error
    return operation
