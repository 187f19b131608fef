"""Operations on parameters."""

from collections.abc import Iterator
from dataclasses import dataclass

from citengine.editing.conditions import Condition, condition_of, condition_text
from citengine.editing.document import Document
from citengine.editing.mentions import mentions
from citengine.editing.operations import Operation
from citengine.editing.source import Splice, Tokens
from citengine.editing.spelling import EditError, braced, spelt_name, tidied
from citengine.editing.values import AddValues, new_entries
from citengine.steps import find_steps, placeholder


@dataclass(frozen=True)
class NewParameter:
    name: str
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class AddParameters(Operation):
    """At the end. One that is there already gains the values that it lacks."""

    parameters: tuple[NewParameter, ...]

    def splices(self, document: Document) -> Iterator[Splice]:
        given: dict[str, list[str]] = {}
        for each in self.parameters:
            given.setdefault(tidied(each.name, "A name"), []).extend(each.values)
        last = document.declarations[-1].tokens if document.declarations else ()
        width = _aligned_width(document, last) if last else 0
        lines = []
        for name, values in given.items():
            if name in document.parameters and values:
                document.notes.append(f"'{name}' was there already, and has these values too.")
                yield from AddValues(name, tuple(values)).splices(document)
            else:
                document.check_free(name)
                entries = new_entries(document, name, [], values)
                lines.append(f"{spelt_name(name):{width or 1}} : {braced(entries.values())}")
        if lines:
            yield document.added("Parameters", last, lines)


@dataclass(frozen=True)
class RenameParameter(Operation):
    """Conditions, groups and steps follow."""

    old: str
    new: str

    def splices(self, document: Document) -> Iterator[Splice]:
        tokens, new = document.parameter(self.old).tokens, tidied(self.new, "A name")
        if new == self.old:
            return
        document.check_free(new)
        if width := _aligned_width(document, tokens):
            start, colon = document.extent(tokens)[0], document.extent(tokens[1:])[0]
            yield Splice(start, colon, f"{spelt_name(new):{width}} ")
        else:
            yield document.replaced(tokens[:1], spelt_name(new))
        for mention in mentions(document, self.old):
            for other in mention.against:
                if document.parameters[other].value_called(new) is not None:
                    raise EditError(
                        f"A condition compares '{self.old}' with '{other}', which has a value "
                        f"'{new}'. Choose another name, so that they are not confused."
                    )
            if mention.value is None:
                yield document.replaced(mention.tokens, spelt_name(new))
        yield from renamed_placeholders(document, self.old, new)


@dataclass(frozen=True)
class MoveParameter(Operation):
    """Changes places with the one above (`by` is -1) or below (1), if there is one."""

    name: str
    by: int

    def splices(self, document: Document) -> Iterator[Splice]:
        declaration = document.parameter(self.name)
        to = document.declarations.index(declaration) + (1 if self.by > 0 else -1)
        if 0 <= to < len(document.declarations):
            yield from document.swapped(declaration.tokens, document.declarations[to].tokens)


@dataclass(frozen=True)
class SetWhen(Operation):
    """Without a condition, it always applies. `was` is the text that this is meant to replace."""

    parameter: str
    condition: Condition | None
    was: str | None = None

    def splices(self, document: Document) -> Iterator[Splice]:
        declaration = document.readable(self.parameter)
        present = condition_of(document, declaration.when[1:])
        if self.was not in (None, present.text):
            raise EditError(f"When '{self.parameter}' applies has been changed in the meantime.")
        if not self.condition:
            if declaration.when:
                yield document.cut(declaration.when)
        elif not declaration.when:
            yield document.after(
                declaration.domain, f" when {condition_text(document, self.condition)}"
            )
        elif not self.condition.says(present):
            yield document.replaced(declaration.when[1:], condition_text(document, self.condition))


def placeholders(document: Document, name: str) -> Iterator[tuple[int, int]]:
    """Where the steps show this parameter or result."""
    names = [*document.parameters, *(result.name for result in document.results)]
    found = find_steps(document.text).mentions(names)
    return (document.offsets(span) for meant, span in found if meant == name)


def renamed_placeholders(document: Document, old: str, new: str) -> Iterator[Splice]:
    return (Splice(*place, placeholder(new)) for place in placeholders(document, old))


def _aligned_width(document: Document, tokens: Tokens) -> int:
    """The room for a name, if spaces keep this one's colon under another's. Otherwise 0."""
    name, colon = tokens[0].span, tokens[1:2] and tokens[1].span
    if not colon or colon.line != name.line or document.has_comment(tokens[:2]):
        return 0
    heads = (each.tokens for each in document.parameters.values())
    aligned = [head for head in heads if head[1].span.column == colon.column]
    is_padded = any(head[0].span.end_column < colon.column - 1 for head in aligned)
    return colon.column - name.column - 1 if aligned[1:] and is_padded else 0
