"""Operations on expected results and their rules."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from citengine.editing.conditions import Condition, condition_of, condition_text
from citengine.editing.document import INDENT, Document, Result, keyed, readable
from citengine.editing.operations import Operation
from citengine.editing.parameters import renamed_placeholders
from citengine.editing.source import Splice, literals, said
from citengine.editing.spelling import EditError, spelt_name, spelt_value, tidied


@dataclass(frozen=True)
class AddResult(Operation):
    name: str

    def splices(self, document: Document) -> Iterator[Splice]:
        document.check_free(name := tidied(self.name, "A name"))
        line = f"{spelt_name(name)}:"
        if not document.results:
            yield document.added("Results", (), [line])
            return
        last = document.results[-1]
        indent = document.indent(last.tokens)
        end = last.rules[-1].tokens if last.rules else last.tokens
        yield document.below(end, [(INDENT if indent is None else indent) + line])


@dataclass(frozen=True)
class RenameResult(Operation):
    """The steps follow."""

    old: str
    new: str

    def splices(self, document: Document) -> Iterator[Splice]:
        result, new = document.result(self.old), tidied(self.new, "A name")
        if new != self.old:
            document.check_free(new)
            yield document.replaced(result.tokens[:1], spelt_name(new))
            yield from renamed_placeholders(document, self.old, new)


@dataclass(frozen=True)
class SetRule(Operation):
    """Without a condition, it is the "otherwise". Without a `key`, it is new, and comes last."""

    result: str
    condition: Condition | None
    value: str
    key: str | None = None

    def splices(self, document: Document) -> Iterator[Splice]:
        result, value = document.result(self.result), tidied(self.value, "An expected result")
        if self.key is None:
            yield self._added(document, result, spelt_value(value))
            return
        rule = readable(result.rules, self.key, "rule")
        if bool(rule.keywords) != bool(self.condition):
            raise EditError(
                "Only the last rule has no condition. Delete this one, and add another."
            )
        if self.condition and not self.condition.says(condition_of(document, rule.condition)):
            yield document.replaced(rule.condition, condition_text(document, self.condition))
        if said(word := literals(rule.tokens)[-1]) != value:
            yield document.replaced(word, spelt_value(value))

    def _added(self, document: Document, result: Result, value: str) -> Splice:
        earlier = result.conditional
        is_chained = earlier and result.is_ordered
        if self.condition:
            condition = condition_text(document, self.condition)
            line = f"{'else if' if is_chained else 'if'} {condition} then {value}"
        elif any(rule.tokens[0].type == "_OTHERWISE" for rule in result.rules):
            raise EditError(f"'{self.result}' already has an 'otherwise'. Change that one.")
        else:
            line = f"{'else' if is_chained else 'otherwise'} {value}"
        indent = document.indent(result.rules[0].tokens) if result.rules else None
        if indent is None:
            indent = (document.indent(result.tokens) or "") + INDENT
        return document.below(earlier[-1].tokens if earlier else result.tokens, [indent + line])


@dataclass(frozen=True)
class MoveRule(Operation):
    """Changes places with the one above (`by` is -1) or below (1). The "otherwise" stays last."""

    result: str
    key: str
    by: int

    def splices(self, document: Document) -> Iterator[Splice]:
        result = document.result(self.result)
        rule, rules = readable(result.rules, self.key, "rule"), result.conditional
        to = rules.index(rule) + (1 if self.by > 0 else -1) if rule.keywords else -1
        if 0 <= to < len(rules):
            other = readable(rules, rules[to].key, "rule")
            yield from document.swapped(rule.tokens, other.tokens, (rule.keywords, other.keywords))


@dataclass(frozen=True)
class OrderRules(Operation):
    """Makes each rule apply only where none above it does."""

    result: str

    def splices(self, document: Document) -> Iterator[Splice]:
        result = document.result(self.result)
        rules = result.conditional
        yield from (
            document.before(rule.tokens, "else ") for rule in rules[1:] if rule.keywords < 2
        )
        for rule in result.rules[:-1]:
            if rule.tokens[0].type == "_OTHERWISE":
                yield (gone := document.removed(rule.tokens))
                line = document.text[gone.start : gone.end].lstrip("\r\n")
                yield document.below(result.rules[-1].tokens, [line])


@dataclass(frozen=True)
class RemoveRule(Operation):
    result: str
    key: str

    def splices(self, document: Document) -> Iterator[Splice]:
        result = document.result(self.result)
        return without_rules(document, result, [keyed(result.rules, self.key, "rule").key])


def without_rules(document: Document, result: Result, keys: Container[str]) -> Iterator[Splice]:
    """Where a chain loses its first rule, the next becomes the first."""
    is_headless = False
    for rule in result.rules:
        if rule.key in keys:
            is_headless |= rule.keywords == 1
            yield document.removed(rule.tokens)
        elif rule.keywords:
            if is_headless and rule.keywords == 2:
                yield document.cut(rule.tokens[:1])
            is_headless = False
