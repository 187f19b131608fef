"""The XML that ACTS's window saves, to a model. Its constraints are those of the text format."""

from collections.abc import Iterator
from dataclasses import replace

from citengine.formats.acts.reader import BASE_CHOICE, read_condition, typed_label
from citengine.formats.syntax.builder import Builder, Entry
from citengine.formats.syntax.markup import Element, read_xml
from citengine.formats.syntax.tokens import StatementError, Token, normalised
from citengine.model import Constraint, Model
from citengine.wording import counted

_TYPES = {"0": "int", "1": "enum", "2": "boolean"}
_SECTIONS = (
    *("Parameters", "OutputParameters", "Relations", "Constraints"),
    *("Testset", "Header", "Stat-Data"),
)


class _Builder(Builder):
    example = '<Parameter name="guest" type="2">'


def read_acts_xml(text: str, source: str) -> Model:
    builder = _Builder(normalised(text), source)
    root = read_xml(builder.text, source)
    builder.name = root.attributes.get("name", "").strip() or builder.name
    builder.header_end = root.span
    for section, tag, read in (
        ("Parameters", "Parameter", _read_parameter),
        ("Relations", "Relation", _read_relation),
        ("Constraints", "Constraint", _read_constraint),
    ):
        for element in root.within(section):
            with builder.statement():
                element.require(tag)
                read(element, builder)
    for element in root.children:
        _note_the_rest(element, builder)
    return builder.model()


def _read_parameter(element: Element, builder: Builder) -> None:
    name = _stripped(element, "name")
    if name.text not in builder.scope.declared:
        builder.scope.broken.add(name.text)
    if (kind := _stripped(element, "type").text) not in _TYPES:
        message = f"There is no type '{kind}'. Use 0 for integers, 1 for names or 2 for Booleans."
        raise StatementError(message, element.span)
    for choice in element.within("basechoices"):
        if choice.text.text:
            builder.note(BASE_CHOICE, choice.span)
    builder.declare(name, _entries(element, _TYPES[kind], builder))


def _entries(parameter: Element, kind: str, builder: Builder) -> Iterator[Entry]:
    def labelled(tag: str) -> Iterator[tuple[str, Element]]:
        for value in parameter.within(tag):
            if value.text.text:
                yield typed_label(value.text, kind, "type 1"), value
            elif tag == "values":
                builder.warn("This value is empty, and is left out.", value.span)

    # A value that is in both lists is a negative one.
    invalid = dict(labelled("invalidValues"))
    yield from (
        Entry(text, value.span) for text, value in labelled("values") if text not in invalid
    )
    yield from (Entry(text, value.span, negative=True) for text, value in invalid.items())


def _read_relation(element: Element, builder: Builder) -> None:
    strength = _stripped(element, "Strength")
    if element.flag("Default"):
        _note_strength(strength, builder)
    else:
        names = [_stripped(member, "name") for member in element.children]
        builder.relate(builder.members(names), strength, element.span)


def _read_constraint(element: Element, builder: Builder) -> None:
    """Escapes and line breaks move each word from its place, so problems point at the element."""
    text = element.attribute("text").text.replace("\r", "").replace("\n", " ").strip()
    if not text:
        raise StatementError("This constraint has no text.", element.span)
    warned = len(builder.warnings)
    try:
        expression, _ = read_condition(Token("TEXT", text, element.span), builder)
    except StatementError as error:
        error.span = element.span
        raise
    builder.warnings[warned:] = [replace(w, span=element.span) for w in builder.warnings[warned:]]
    builder.constraints.append(Constraint(expression, text, element.span))


def _note_the_rest(element: Element, builder: Builder) -> None:
    if element.tag not in _SECTIONS:
        builder.warn(f"<{element.tag}> is not read.", element.span)
    elif element.tag == "OutputParameters" and element.children:
        builder.warn("The output parameters are left out.", element.span)
    elif element.tag == "Testset" and element.children:
        builder.note(
            f"The suite that ACTS last generated, of {counted(len(element.children), 'test')}, is "
            "left out. To keep it, export it from ACTS as CSV, and use that as seeds.",
            element.span,
        )
        if "doi" in element.attributes:
            _note_strength(_stripped(element, "doi"), builder)


def _note_strength(strength: Token, builder: Builder) -> None:
    if strength.text.isdigit() and strength.text != "2":
        message = f"In ACTS the strength was {strength.text}. Here, choose it when you generate."
        builder.note(message, strength.span)


def _stripped(element: Element, attribute: str) -> Token:
    return Token("TEXT", element.attribute(attribute).text.strip(), element.span)
