"""What a form shows of a model. `lines` are an item's first and last, and `text` is as written."""

from collections import Counter
from dataclasses import dataclass, replace

from citengine.editing.conditions import (
    Condition,
    condition_of,
    condition_text,
    marked,
    sentence_of,
    simple,
)
from citengine.editing.declarations import Declaration, Entry
from citengine.editing.document import Document, Result, Statement
from citengine.editing.source import Tokens, literals, said, shape
from citengine.formats.ctwedge.domains import interval
from citengine.formats.registry import LANGUAGES, language_of
from citengine.formats.syntax.literals import integer
from citengine.formats.syntax.tokens import StatementError, Token
from citengine.model import label

# Of a range's numbers, a form offers only so many.
_MOST_OF_A_RANGE = 500
Lines = tuple[int, int]


@dataclass(frozen=True)
class ValueItem:
    """A class has `members`, or the two `ends` of a range."""

    name: str
    is_invalid: bool = False
    members: tuple[str, ...] = ()
    ends: tuple[str, ...] | None = None


@dataclass(frozen=True)
class ParameterItem:
    """`kind` is "list", "boolean", "range" (from, to, step), or "text" if it cannot be read.

    `key` is its name, unless that is missing or taken.
    """

    key: str
    name: str
    kind: str
    values: tuple[ValueItem, ...]
    range: tuple[str, ...] | None
    when: Condition | None
    is_numeric: bool
    is_abstract: bool
    text: str
    lines: Lines


@dataclass(frozen=True)
class ConstraintItem:
    """If `premise`, then `demand`. One that is too complex for that is all a `demand` of text."""

    key: str
    name: str
    premise: Condition | None
    demand: Condition
    is_readable: bool
    text: str
    lines: Lines


@dataclass(frozen=True)
class GroupItem:
    key: str
    parameters: tuple[str, ...]
    strength: int | None
    is_readable: bool
    text: str
    lines: Lines


@dataclass(frozen=True)
class RuleItem:
    """The one without a condition applies where no other does."""

    key: str
    condition: Condition | None
    value: str
    is_readable: bool
    text: str
    lines: Lines


@dataclass(frozen=True)
class ResultItem:
    key: str
    name: str
    rules: tuple[RuleItem, ...]
    is_ordered: bool
    text: str
    lines: Lines


@dataclass(frozen=True)
class Description:
    """A model in another `language` than "ctwedge" has no items."""

    language: str
    title: str
    parameters: tuple[ParameterItem, ...] = ()
    constraints: tuple[ConstraintItem, ...] = ()
    groups: tuple[GroupItem, ...] = ()
    results: tuple[ResultItem, ...] = ()


def describe(text: str) -> Description:
    """All that the text says, whatever errors it has. Past a limit, it raises `EditError`."""
    language = LANGUAGES[language_of(text)]
    if language.name != "ctwedge":
        return Description(language.name, language.title)
    document, names = Document(text), Counter[str]()

    def key(name: str) -> str:
        names[name] += 1
        return name + "\n" * (names[name] - 1)

    return Description(
        language.name,
        language.title,
        tuple(_parameter(document, each, key(each.name)) for each in document.declarations),
        tuple(_constraint(document, each) for each in document.constraints),
        tuple(_group(document, each) for each in document.groups),
        tuple(_result(document, each, key(each.name)) for each in document.results),
    )


def read_condition(model_text: str, text: str) -> Condition:
    """A condition that stands alone, in the terms of this model."""
    document = Document(model_text)
    return replace(simple(document, marked(document, text)), text=text)


def write_condition(model_text: str, condition: Condition) -> str:
    return condition_text(Document(model_text), condition)


def _place(document: Document, tokens: Tokens) -> tuple[str, Lines]:
    return document.written(tokens), (tokens[0].span.line, tokens[-1].span.end_line)


def _parameter(document: Document, declaration: Declaration, key: str) -> ParameterItem:
    kind = declaration.kind if key == declaration.name else "text"
    values = tuple(_value(name, entry) for name, entry in declaration.values.items())
    numbers = None
    if kind == "range":
        words = literals(declaration.domain)
        numbers = (*map(said, words), "1")[:3]
        values = _counted_out(words)
    return ParameterItem(
        key,
        declaration.name,
        kind,
        values,
        numbers,
        condition_of(document, declaration.when[1:]) if declaration.when[1:] else None,
        declaration.holds_numbers,
        "A" in shape(declaration.tokens),
        *_place(document, declaration.tokens),
    )


def _value(name: str, entry: Entry | None) -> ValueItem:
    if not entry:
        return ValueItem(name)
    if entry.is_range:
        return ValueItem(name, entry.is_invalid, ends=entry.members)
    return ValueItem(name, entry.is_invalid, entry.members)


def _counted_out(words: list[Tokens]) -> tuple[ValueItem, ...]:
    try:
        domain = interval(*(Token("WORD", said(word), word[0].span) for word in words))
    except StatementError:
        return ()
    return tuple(ValueItem(label(value)) for value in domain.values[:_MOST_OF_A_RANGE])


def _constraint(document: Document, each: Statement) -> ConstraintItem:
    sentence = sentence_of(document, each.condition)
    return ConstraintItem(
        each.key, each.name, *sentence, each.is_readable, *_place(document, each.tokens)
    )


def _group(document: Document, each: Statement) -> GroupItem:
    *names, strength = [said(word) for word in literals(each.tokens)] or [""]
    return GroupItem(
        each.key, tuple(names), integer(strength), each.is_readable, *_place(document, each.tokens)
    )


def _result(document: Document, result: Result, key: str) -> ResultItem:
    in_order = sorted(result.rules, key=lambda rule: rule.tokens[0].type == "_OTHERWISE")
    rules = tuple(_rule(document, rule) for rule in in_order)
    whole = [*result.tokens, *(token for rule in result.rules[-1:] for token in rule.tokens)]
    lines = _place(document, result.tokens)[1]
    return ResultItem(key, result.name, rules, result.is_ordered, document.written(whole), lines)


def _rule(document: Document, rule: Statement) -> RuleItem:
    condition = condition_of(document, rule.condition) if rule.keywords else None
    value = said(literals(rule.tokens)[-1]) if rule.is_readable else ""
    return RuleItem(rule.key, condition, value, rule.is_readable, *_place(document, rule.tokens))
