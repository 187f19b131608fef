"""FeatureIDE's XML to a model, with every error that it has."""

from collections.abc import Sequence
from typing import NamedTuple

from citengine.errors import Span
from citengine.formats.syntax import terms
from citengine.formats.syntax.features import Feature, FeatureBuilder, all_of, any_of
from citengine.formats.syntax.markup import Element, read_xml
from citengine.formats.syntax.terms import Typed
from citengine.formats.syntax.tokens import StatementError, Token, normalised
from citengine.model import Constant, Constraint, Model
from citengine.model.system import at_most_one_of
from citengine.wording import counted

_FEATURES = ("and", "or", "alt", "feature")
_SECTIONS = ("struct", "constraints", "properties", "calculations", "comments", "featureOrder")
# These say nothing about which products are valid.
_REMARKS = ("description", "graphics", "property", "attribute", "tags")
_SIGNS = {"conj": " && ", "disj": " || ", "imp": " => ", "eq": " <=> "}
_OPERANDS = {"rule": 1, "var": 0, "not": 1, "imp": 2, "eq": 2}
_LONGEST_TEXT = 1_000


class _Builder(FeatureBuilder):
    example = '<struct><feature name="Shop"/></struct>'


class _Formula(NamedTuple):
    condition: Typed
    text: str
    needs_brackets: bool = False


def read_featureide(text: str, source: str) -> Model:
    builder = _Builder(normalised(text), source)
    root = read_xml(builder.text, source)
    builder.header_end = root.span
    for section in root.children:
        if section.tag not in (*_SECTIONS, *_REMARKS):
            builder.warn(f"<{section.tag}> is not read.", section.span)
    tops = [element for element in root.within("struct") if element.tag not in _REMARKS]
    for extra in tops[1:2]:
        builder.fail("A feature tree has one root, and this is a second.", extra.span)
    _read_tree(tops, builder)
    for rule in root.within("constraints"):
        with builder.statement():
            rule.require("rule")
            condition, words, _ = _read_rule(rule, builder)
            builder.constraints.append(Constraint(condition.expression, words, rule.span))
    return builder.model()


def _parts(element: Element) -> list[Element]:
    return [child for child in element.children if child.tag not in _REMARKS]


def _in_order(tops: Sequence[Element]) -> list[Element]:
    """These and all their parts, as they stand in the file."""
    found, pending = [], list(reversed(tops))
    while pending:
        found.append(pending.pop())
        pending += reversed(_parts(found[-1]))
    return found


def _read_tree(tops: Sequence[Element], builder: _Builder) -> None:
    features: dict[Element, Feature] = {}
    for element in _in_order(tops):
        with builder.statement():
            features[element] = _read_feature(element, builder)
    if builder.errors or not tops:
        return
    builder.root(features[tops[0]])
    builder.name = features[tops[0]].name
    for element, parent in features.items():
        with builder.statement():
            if (parts := _parts(element)) and element.tag in ("or", "alt"):
                # The group's rule wins over `mandatory`, which its children often have too.
                most = 1 if element.tag == "alt" else None
                builder.group(parent, [features[part] for part in parts], 1, most, element.span)
            else:
                for part in parts:
                    builder.child(parent, features[part], part.flag("mandatory"))


def _read_feature(element: Element, builder: _Builder) -> Feature:
    element.require(*_FEATURES)
    if element.flag("hidden"):
        builder.note("Hidden features are read like any others.", element.span)
    if attribute := next((c for c in element.children if c.tag == "attribute"), None):
        builder.note("The features' attributes are left out.", attribute.span)
    return builder.feature(element.attribute("name"), element.flag("abstract"))


def _read_rule(rule: Element, builder: _Builder) -> _Formula:
    formulas: dict[Element, _Formula] = {}
    for element in reversed(_in_order([rule])):
        if element is not rule:
            element.require("var", "not", *_SIGNS, "atmost1")
        operands = [formulas.pop(part) for part in _parts(element)]
        if (count := _OPERANDS.get(element.tag, len(operands) or 1)) != len(operands):
            message = f"<{element.tag}> needs {counted(count, 'operand')}, and has {len(operands)}."
            raise StatementError(message, element.span)
        condition, text, needs_brackets = _formula(element, operands, builder)
        # Each level would copy the whole text of those below it.
        text = text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
        formulas[element] = _Formula(condition, text, needs_brackets)
    return formulas[rule]


def _formula(element: Element, operands: Sequence[_Formula], builder: _Builder) -> _Formula:
    tag, span = element.tag, element.span
    conditions = [operand.condition for operand in operands]
    texts = [f"({each.text})" if each.needs_brackets else each.text for each in operands]
    if tag == "var":
        # A name may end in a space.
        exact = Token("TEXT", "".join(element.pieces), span)
        name = exact if exact.text in builder.scope.declared else element.text
        return _Formula(builder.named(name), name.text)
    if tag == "not":
        negation = terms.negate(Token("!", "!", span), conditions[0])
        return _Formula(terms.expect(negation, "condition"), f"!{texts[0]}")
    if tag == "atmost1":
        return _Formula(_at_most_one(conditions, span, builder), f"atmost1({', '.join(texts)})")
    if len(operands) == 1:
        return operands[0]
    if tag in ("conj", "disj"):
        condition = all_of(conditions) if tag == "conj" else any_of(conditions)
    else:
        sign = Token("SIGN", _SIGNS[tag].strip(), span)
        condition = terms.connect(conditions[0], sign, conditions[1])
    return _Formula(condition, _SIGNS[tag].join(texts), needs_brackets=True)


def _at_most_one(conditions: Sequence[Typed], span: Span, builder: _Builder) -> Typed:
    if len(conditions) == 1:
        return Typed(Constant(True, span), "condition", span)
    # Each operand stands once for each halving.
    size = sum(each.size + 3 for each in conditions) * len(conditions).bit_length()
    builder.expand(size, span)
    expression = at_most_one_of([each.expression for each in conditions])
    return Typed(expression, "condition", span, 4 + max(each.depth for each in conditions), size)
