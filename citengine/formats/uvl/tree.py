"""The `features` section: features and groups in turn, and the attributes in braces."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from citengine.errors import Span
from citengine.formats.syntax.features import Feature, FeatureBuilder
from citengine.formats.syntax.literals import check_digits, integer, number, truth
from citengine.formats.syntax.precedence import Cursor
from citengine.formats.syntax.tokens import StatementError, Token
from citengine.formats.uvl.lines import Line

_COUNTS = {"or": (1, None), "alternative": (1, 1)}
_GROUPS = ("mandatory", "optional", *_COUNTS)
_ENDLESS_TYPES = ("Integer", "Real", "String")
_DEEPER = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Tree(FeatureBuilder):
    """`numbers[attribute][position]` is a feature's value, or None if that is no number.

    `parents` gives each feature's parent, by position.
    `conditions` are the constraints among the attributes, which may name features further down.
    """

    example = "Shop"

    def __init__(self, text: str, source: str) -> None:
        super().__init__(text, source)
        self.numbers: dict[str, dict[int, int | Decimal | None]] = defaultdict(dict)
        self.parents: dict[int, int] = {}
        self.conditions: list[Sequence[Token]] = []


def read_tree(section: Line, tree: Tree) -> None:
    for extra in section.below[1:2]:
        message = "A feature tree has one root, and this is a second. Indent it under a group."
        tree.fail(message, extra.span)
    features: dict[Line, Feature] = {}
    pending = section.below[::-1]
    while pending:
        line = pending.pop()
        with tree.statement():
            features[line] = _read_feature(Cursor(line.tokens), tree)
        for group in reversed(line.below):
            pending += reversed(group.below)
    if section.below and section.below[0] in features:
        tree.root(features[section.below[0]])
        tree.name = features[section.below[0]].name
    for line, parent in features.items():
        for group in line.below:
            with tree.statement():
                children = [features[child] for child in group.below if child in features]
                _read_group(group, parent, children, tree)


def read_name(cursor: Cursor, description: str) -> Token:
    word = cursor.expect(description, "WORD", "NAME")
    return Token("TEXT", word.text[1:-1], word.span) if word.type == "NAME" else word


def expect_end(cursor: Cursor, hint: str = "") -> None:
    if cursor.next_type:
        raise cursor.unexpected("the end of the line", hint)


def _read_group(line: Line, parent: Feature, children: Sequence[Feature], tree: Tree) -> None:
    cursor = Cursor(line.tokens)
    kind = cursor.next.text
    if kind == "[":
        count: tuple[int, int | None] | None = _read_count(cursor)
    elif kind in _GROUPS and cursor.take("WORD"):
        count = _COUNTS.get(kind)
    else:
        raise cursor.unexpected("mandatory, optional, or, alternative or a count such as [1..2]")
    expect_end(cursor)
    if not line.below:
        raise StatementError("This group needs features, indented under it.", line.span)
    for child in children:
        tree.parents[child.selected.parameter] = parent.selected.parameter
        if not count:
            tree.child(parent, child, kind == "mandatory")
    if count and children:
        tree.group(parent, children, *count, line.span)


def _read_count(cursor: Cursor) -> tuple[int, int | None]:
    def whole() -> int:
        word = cursor.expect("a whole number", "NUMBER")
        if (value := integer(word.text)) is None:
            check_digits(word.text, word.span)
            raise StatementError(f"Expected a whole number, but found '{word.text}'.", word.span)
        return value

    cursor.expect("'['", "[")
    least = whole()
    most = (None if cursor.take("*") else whole()) if cursor.take("..") else least
    cursor.expect("']'", "]")
    return least, most


def _read_feature(cursor: Cursor, tree: Tree) -> Feature:
    kind, name = None, read_name(cursor, "a feature's name")
    if name.type == "WORD" and name.text in _GROUPS:
        message = f"Expected a feature, but '{name.text}' starts a group. Check its indentation."
        raise StatementError(message, name.span)
    if name.text in ("Boolean", *_ENDLESS_TYPES) and cursor.next_type in ("WORD", "NAME"):
        kind, name = name, read_name(cursor, "a feature's name")
    feature = tree.feature(name)
    if kind and kind.text in _ENDLESS_TYPES:
        tree.scope.broken.add(name.text)
        raise StatementError(
            f"'{name.text}' is of type {kind.text}, so its values have no end and cannot be "
            "covered. List those worth testing as its 'alternative' features.",
            kind.span.through(name.span),
        )
    if cursor.next_type == "WORD" and cursor.next.text == "cardinality":
        keyword = cursor.expect("'cardinality'", "WORD")
        if _read_count(cursor) != (1, 1):
            raise StatementError(
                f"A test has one cell for '{name.text}', so it cannot hold several copies of it. "
                "Make a feature of each copy worth testing.",
                keyword.span.through(cursor.last.span),
            )
    if cursor.take("{"):
        for attribute in _items(cursor, "}"):
            _read_attribute(attribute, feature.selected.parameter, tree)
    expect_end(cursor, " A name with spaces or signs needs double quotes.")
    return feature


def _items(cursor: Cursor, closing: str) -> Iterator[list[Token]]:
    """What stands between the commas of a list, whose opening bracket has been taken."""
    item: list[Token] = []
    depth = 0
    while depth or not cursor.take(closing):
        token = cursor.expect(f"'{closing}'", cursor.next_type or closing)
        depth += _DEEPER.get(token.type, 0)
        if depth or token.type != ",":
            item.append(token)
        elif item:
            yield item
            item = []
    if item:
        yield item


def _read_attribute(tokens: Sequence[Token], position: int, tree: Tree) -> None:
    cursor = Cursor(tokens)
    key, value = read_name(cursor, "an attribute's name"), tokens[1:]
    if key.spells("constraint") and value:
        tree.conditions.append(value)
    elif key.spells("constraints"):
        cursor.expect("'['", "[")
        tree.conditions += _items(cursor, "]")
        expect_end(cursor)
    elif key.text.lower() == "abstract":
        if (state := truth(_joined(value) or "true")) is None:
            raise StatementError("After 'abstract' comes true, false or nothing.", _span(value))
        if state:
            tree.abstract.add(position)
    elif inner := next((t for t in value if t.text in ("constraint", "constraints")), None):
        message = "A constraint must be an attribute of its own. Is a comma missing before it?"
        raise StatementError(message, inner.span)
    else:
        tree.numbers[key.text][position] = read_number(_joined(value))
        if opening := cursor.take("[", "{"):
            list(_items(cursor, "]" if opening.type == "[" else "}"))
        else:
            cursor.take("-")
            cursor.take("NUMBER", "STRING", "NAME", "WORD")
        if cursor.next_type:
            raise cursor.unexpected("',' or '}' after the attribute's value")
        tree.note("Attributes are left out, except where a constraint counts them.", key.span)


def read_number(text: str) -> int | Decimal | None:
    """UVL also writes .5 for 0.5."""
    sign, digits = ("-", text[1:]) if text.startswith("-") else ("", text)
    return number(sign + "0" * digits.startswith(".") + digits)


def _joined(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens).replace("- ", "-")


def _span(tokens: Sequence[Token]) -> Span:
    return tokens[0].span.through(tokens[-1].span)
