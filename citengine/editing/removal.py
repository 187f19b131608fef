"""Operations that delete something that the rest of the model may use.

If it does, `uses` decides: "refuse" raises `InUseError`, "keep" leaves the uses as they are, and
"remove" takes them away too. Steps are prose, and always stay.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from citengine.editing.declarations import Declaration
from citengine.editing.document import Document, Statement
from citengine.editing.mentions import Mention, mentions
from citengine.editing.operations import Operation
from citengine.editing.parameters import placeholders
from citengine.editing.results import without_rules
from citengine.editing.source import Splice, literals, said
from citengine.editing.spelling import EditError, braced
from citengine.editing.values import entry_of, no_longer_boolean, with_list
from citengine.formats.syntax.literals import integer
from citengine.wording import listed

Uses = Literal["refuse", "keep", "remove"]


class Use(NamedTuple):
    """`what` uses it, and the `effect` that removing the use has. `key` is a constraint's."""

    what: str
    effect: str
    key: str = ""


class InUseError(EditError):
    def __init__(self, name: str, uses: Sequence[Use]) -> None:
        super().__init__(f"'{name}' is in use: {listed([use.what for use in uses])}.")
        self.uses = tuple(uses)


_IN_STEPS = Use("The steps", "stay as they are")


@dataclass(frozen=True)
class RemoveParameter(Operation):
    name: str
    uses: Uses = "refuse"

    def splices(self, document: Document) -> Iterator[Splice]:
        declaration = document.parameter(self.name)
        found = [m for m in mentions(document, self.name) if m.value is None]
        found = [mention for mention in found if mention.owner is not declaration]
        found += [Mention(None, (), self.name) for _ in placeholders(document, self.name)]
        yield from _settled(document, self.name, found, self.uses)
        yield document.removed(declaration.tokens)


@dataclass(frozen=True)
class RemoveValue(Operation):
    parameter: str
    value: str
    uses: Uses = "refuse"

    def splices(self, document: Document) -> Iterator[Splice]:
        declaration = with_list(document, self.parameter)
        entry = entry_of(declaration, self.value)
        gone = {self.value, *(entry.members if entry and not entry.is_range else ())}
        found = [
            mention
            for mention in mentions(document, self.parameter)
            if mention.value in gone or (declaration.is_boolean and mention.bare)
        ]
        yield from _settled(document, self.value, found, self.uses)
        if self.uses == "keep":
            yield from no_longer_boolean(document, declaration, {})
        if entry:
            for each in declaration.entries:
                if each.name == entry.name:
                    yield from document.without(declaration.domain, each.tokens)
        else:
            yield document.replaced(declaration.domain, braced(declaration.values.keys() - gone))


@dataclass(frozen=True)
class ClearValues(Operation):
    """Leaves the parameter without values, ready for others. What uses it stays."""

    parameter: str

    def splices(self, document: Document) -> Iterator[Splice]:
        yield document.replaced(document.readable(self.parameter).domain, braced([]))


@dataclass(frozen=True)
class RemoveResult(Operation):
    name: str
    uses: Uses = "refuse"

    def splices(self, document: Document) -> Iterator[Splice]:
        result = document.result(self.name)
        if self.uses == "refuse" and any(placeholders(document, self.name)):
            raise InUseError(self.name, [_IN_STEPS])
        yield document.removed(result.tokens)
        yield from (document.removed(rule.tokens) for rule in result.rules)


def _settled(document: Document, name: str, found: list[Mention], uses: Uses) -> Iterator[Splice]:
    by_owner: dict[int, list[Mention]] = {}
    for mention in found:
        by_owner.setdefault(id(mention.owner), []).append(mention)
    if uses == "refuse" and found:
        raise InUseError(name, [_use(document, own) for own in by_owner.values()])
    if uses != "remove":
        return
    rules = set()
    for own in by_owner.values():
        owner = own[0].owner
        if owner and _survives(own):
            yield from (splice for m in own for splice in document.without(m.among, m.tokens))
        elif isinstance(owner, Declaration):
            yield document.cut(owner.when)
        elif owner and owner.keywords:
            rules.add(owner.key)
        elif owner:
            yield document.removed(owner.tokens)
    for result in document.results:
        yield from without_rules(document, result, rules)


def _survives(own: list[Mention]) -> bool:
    """Whether it is only in lists, and those are still long enough without it."""
    owner, least = own[0].owner, 1
    if isinstance(owner, Statement) and not owner.condition:
        least = integer(said(literals(owner.tokens)[-1])) or 1
    gone = {id(mention.tokens[-1]) for mention in own}
    return all(sum(id(w[-1]) not in gone for w in literals(m.among)) >= least for m in own)


def _use(document: Document, own: list[Mention]) -> Use:
    owner = own[0].owner
    if owner is None:
        return _IN_STEPS
    if isinstance(owner, Declaration):
        effect = "loses it from a list" if _survives(own) else "will always apply"
        return Use(f"The condition of '{owner.name}'", effect)
    effect = "loses it from a list" if _survives(own) else "is deleted too"
    for result in document.results:
        if owner in result.conditional:
            return Use(f"Rule {result.conditional.index(owner) + 1} of '{result.name}'", effect)
    if not owner.condition:
        return Use(f"The group {document.written(own[0].among)}", effect)
    return Use(
        f"The constraint '{owner.name}'" if owner.name else "A constraint", effect, owner.key
    )
