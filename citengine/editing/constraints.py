"""Operations on constraints and groups. Without a `key`, one that sets adds a new one."""

from collections.abc import Iterator
from dataclasses import dataclass

from citengine.editing.conditions import Clause, Condition, condition_text, sentence_of
from citengine.editing.document import Document, Statement, keyed, readable
from citengine.editing.operations import Operation
from citengine.editing.source import Splice, literals, said, shape
from citengine.editing.spelling import EditError, braced, spelt_name, tidied


@dataclass(frozen=True)
class SetConstraint(Operation):
    """If `premise`, then `demand`."""

    premise: Condition | None
    demand: Condition
    name: str = ""
    key: str | None = None

    def splices(self, document: Document) -> Iterator[Splice]:
        name = tidied(self.name, "A name") if self.name.strip() else ""
        if name and any(c.name == name and c.key != self.key for c in document.constraints):
            raise EditError(f"Another constraint is called '{name}'. Choose another name.")
        title = f"{spelt_name(name)}: " if name else ""
        if self.key is None:
            last = document.constraints[-1].tokens if document.constraints else ()
            yield document.added("Constraints", last, [f"{title}# {self._text(document)} #"])
            return
        old = readable(document.constraints, self.key, "constraint")
        if name and old.name and name != old.name:
            yield document.replaced(old.tokens[:1], spelt_name(name))
        elif name and not old.name:
            yield document.before(old.tokens, title)
        elif old.name and not name:
            yield document.cut(old.tokens[:2])
        if not self.is_like(document, old):
            yield document.replaced(old.condition, self._text(document))

    def is_like(self, document: Document, other: Statement) -> bool:
        premise, demand = sentence_of(document, other.condition)
        is_same = self.premise.says(premise) if self.premise else premise is None
        return is_same and self.demand.says(demand)

    def _text(self, document: Document) -> str:
        if not self.premise:
            return condition_text(document, self.demand)
        sides = ((side, condition_text(document, side)) for side in (self.premise, self.demand))
        return " => ".join(text if side.clauses else f"({text})" for side, text in sides)


@dataclass(frozen=True)
class Forbid(Operation):
    """No test may have all these `values`, each of which is a parameter and its value."""

    values: tuple[tuple[str, str], ...]

    def splices(self, document: Document) -> Iterator[Splice]:
        if not self.values:
            raise EditError("Name the values to forbid.")
        *given, (parameter, value) = self.values
        premise = Condition(tuple(Clause(name, "is", (text,)) for name, text in given))
        demand = Condition((Clause(parameter, "is not", (value,)),))
        constraint = SetConstraint(premise if given else None, demand)
        if any(constraint.is_like(document, other) for other in document.constraints):
            raise EditError("The model already forbids this. Update the suite to see the effect.")
        return constraint.splices(document)


@dataclass(frozen=True)
class RemoveConstraint(Operation):
    key: str

    def splices(self, document: Document) -> Iterator[Splice]:
        yield document.removed(keyed(document.constraints, self.key, "constraint").tokens)


@dataclass(frozen=True)
class SetGroup(Operation):
    parameters: tuple[str, ...]
    strength: int
    key: str | None = None

    def splices(self, document: Document) -> Iterator[Splice]:
        names = [document.parameter(name).name for name in dict.fromkeys(self.parameters)]
        if self.strength < 1:
            raise EditError("A strength is at least 1.")
        if self.strength > len(names):
            count = self.strength
            raise EditError(f"For combinations of {count}, choose at least {count} parameters.")
        members = braced(map(spelt_name, names))
        if self.key is None:
            last = document.groups[-1].tokens if document.groups else ()
            yield document.added("Relations", last, [f"{members} strength {self.strength}"])
            return
        tokens = readable(document.groups, self.key, "group").tokens
        *old, strength = literals(tokens)
        if set(map(said, old)) != set(names):
            yield document.replaced(tokens[: shape(tokens).index("}") + 1], members)
        yield document.replaced(strength, str(self.strength))


@dataclass(frozen=True)
class RemoveGroup(Operation):
    key: str

    def splices(self, document: Document) -> Iterator[Splice]:
        yield document.removed(keyed(document.groups, self.key, "group").tokens)
