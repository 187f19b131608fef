"""XML as elements that know their places. No entity is expanded, and no other file is read."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from citengine import limits
from citengine.errors import LimitError, ModelError, Problem, Span
from citengine.formats.syntax.literals import truth
from citengine.formats.syntax.tokens import StatementError, Token

_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>)*+<([\w.:-]++)[\s/>]", re.DOTALL
)
_DECLARATION = re.compile(r"\A\s*+<\?xml\s[^>]*+>")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(eq=False, repr=False, slots=True)
class Element:
    """`span` is that of `<` and the tag."""

    tag: str
    attributes: Mapping[str, str]
    span: Span
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> Token:
        return Token("TEXT", "".join(self.pieces).strip(), self.span)

    def attribute(self, name: str) -> Token:
        if name not in self.attributes:
            raise StatementError(f"This <{self.tag}> needs a '{name}'.", self.span)
        return Token("TEXT", self.attributes[name], self.span)

    def flag(self, name: str) -> bool:
        text = self.attributes.get(name, "false")
        if (state := truth(text.strip())) is None:
            raise StatementError(f"'{name}' must be true or false, not '{text}'.", self.span)
        return state

    def within(self, tag: str) -> Iterator["Element"]:
        """The children of its children that have this tag."""
        return (inner for child in self.children if child.tag == tag for inner in child.children)

    def require(self, *tags: str) -> None:
        if self.tag not in tags:
            expected = " or ".join(f"<{tag}>" for tag in tags)
            raise StatementError(f"Expected {expected}, but found <{self.tag}>.", self.span)


def root_tag(text: str) -> str:
    """Or nothing, if the text does not start as XML does."""
    return found[1] if (found := _ROOT.match(text)) else ""


def read_xml(text: str, source: str) -> Element:
    # The text is decoded already, and a paste may have blank lines above the declaration.
    text = _DECLARATION.sub(lambda found: re.sub(".", " ", found[0]), text)
    parser = create_parser(forbid_dtd=True)
    parser.setContentHandler(tree := _Tree(parser, source))
    try:
        parser.feed(_SURROGATE.sub("\0", text))
        parser.close()
    except SAXParseException as error:
        message = f"This XML is damaged or cut short: {error.getMessage()}."
        raise ModelError(Problem(message, source, _place(error))) from None
    except DefusedXmlException:
        message = "A model has no use for a DOCTYPE, and reading one is not safe. Remove it."
        raise ModelError(Problem(message, source, Span.at(_place(parser).line))) from None
    return tree.open[0].children[0]


def _place(locator: Locator | SAXParseException, length: int = 1) -> Span:
    line, column = locator.getLineNumber() or 1, (locator.getColumnNumber() or 0) + 1
    return Span(line, column, line, column + length)


class _Tree(ContentHandler):
    def __init__(self, locator: Locator, source: str) -> None:
        super().__init__()
        self.locator, self.source, self.count = locator, source, 0
        self.open = [Element("", {}, Span.at(1))]

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        element = Element(name, dict(attrs.items()), _place(self.locator, len(name) + 1))
        self.count += 1
        if len(self.open) > limits.NESTING:
            message = f"This XML nests more than {limits.NESTING:,} elements deep."
            raise LimitError(Problem(message, self.source, element.span))
        if self.count > limits.TOKENS:
            message = f"This XML has more than {limits.TOKENS:,} elements."
            raise LimitError(Problem(message, self.source, element.span))
        self.open[-1].children.append(element)
        self.open.append(element)

    def endElement(self, name: str) -> None:  # noqa: N802
        self.open.pop()

    def characters(self, content: str) -> None:
        self.open[-1].pieces.append(content)
