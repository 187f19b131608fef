"""Operations on a parameter's values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from citengine.editing.declarations import Declaration, Entry
from citengine.editing.document import Document
from citengine.editing.mentions import mentions
from citengine.editing.operations import Operation
from citengine.editing.source import Splice
from citengine.editing.spelling import (
    EditError,
    braced,
    spelt_name,
    spelt_number,
    spelt_value,
    tidied,
)
from citengine.formats.ctwedge.domains import interval
from citengine.formats.syntax.literals import number, value_named
from citengine.formats.syntax.tokens import StatementError, Token
from citengine.formats.tables.spelling import fold
from citengine.wording import listed


@dataclass(frozen=True)
class AddValues(Operation):
    parameter: str
    values: tuple[str, ...]

    def splices(self, document: Document) -> Iterator[Splice]:
        declaration = with_list(document, self.parameter)
        new = new_entries(document, self.parameter, list(declaration.values), self.values)
        if not new:
            return
        _check_distinct(document, declaration, new)
        yield from no_longer_boolean(document, declaration, {})
        if declaration.kind == "boolean" or not declaration.entries:
            if not document.has_comment(declaration.domain):
                yield document.replaced(
                    declaration.domain, braced([*declaration.values, *new.values()])
                )
            else:
                yield document.after(declaration.domain[:1], f" {', '.join(new.values())}")
            return
        last, has_comma = declaration.entries[-1].tokens, declaration.domain[-2].type == "_COMMA"
        indent = document.indent(last)
        if indent is None or not declaration.domain[-1].starts_line:
            yield document.after(last, "".join(f", {entry}" for entry in new.values()))
            return
        *lines, final = (f"{indent}{entry}," for entry in new.values())
        yield document.after(last, "" if has_comma else ",")
        yield document.below(declaration.domain[:-1], [*lines, final if has_comma else final[:-1]])


@dataclass(frozen=True)
class StandsFor:
    """A class's `members`, or the `ends` of its range. With neither, a value is just itself."""

    members: tuple[str, ...] = ()
    ends: tuple[str, str] | None = None

    def text(self) -> str:
        if self.ends:
            low, high = map(spelt_number, self.ends)
            if Decimal(low) > Decimal(high):
                raise EditError(f"{low} is more than {high}. Give the lower number first.")
            return f"= {low} .. {high}"
        members = dict.fromkeys(tidied(member, "A member") for member in self.members)
        return f"= {braced(map(spelt_value, members))}" if members else ""


@dataclass(frozen=True)
class SetValue(Operation):
    """Renames it, marks it as invalid, or makes it a class. What is None stays as it is."""

    parameter: str
    value: str
    name: str | None = None
    is_invalid: bool | None = None
    stands_for: StandsFor | None = None

    def splices(self, document: Document) -> Iterator[Splice]:
        declaration = with_list(document, self.parameter)
        entry = entry_of(declaration, self.value)
        name = self.value if self.name is None else tidied(self.name, "A value")
        class_text = self.stands_for.text() if self.stands_for else None
        is_class = bool(entry and entry.class_part) if class_text is None else bool(class_text)
        if is_class and number(name) is not None:
            raise EditError(f"A class needs a name that is not a number, such as 'about {name}'.")
        spelt = spelt_value(name)
        if name != self.value:
            others = [other for other in declaration.values if other != self.value]
            if name in others:
                raise EditError(f"'{self.parameter}' already has a value '{name}'.")
            spelt = new_entries(document, self.parameter, others, [name])[name]
            _check_distinct(document, declaration, [name])
            yield from self._followed(document, spelt)
        if name != self.value or class_text:
            yield from no_longer_boolean(document, declaration, {self.value: spelt})
        if entry:
            yield from self._changed(
                document, entry, spelt if name != self.value else None, class_text
            )
        elif name != self.value or self.is_invalid or class_text:
            own = f"{'~' * bool(self.is_invalid)}{spelt} {class_text or ''}".strip()
            entries = (own if value == self.value else value for value in declaration.values)
            yield document.replaced(declaration.domain, braced(entries))

    def _changed(
        self, document: Document, entry: Entry, spelt: str | None, class_text: str | None
    ) -> Iterator[Splice]:
        if self.is_invalid and not entry.is_invalid:
            yield document.before(entry.tokens, "~")
        elif self.is_invalid is False and entry.is_invalid:
            yield document.replaced(entry.tokens[:1], "")
        if spelt:
            yield document.replaced(entry.word, spelt)
        if class_text and entry.class_part:
            yield document.replaced(entry.class_part, class_text)
        elif class_text:
            if any(token.type == "_OR" for token in entry.tokens):
                raise EditError(f"'{self.value}' has aliases, so it cannot be a class.")
            yield document.after(entry.word, f" {class_text}")
        elif class_text == "" and entry.class_part:
            yield Splice(document.extent(entry.word)[1], document.extent(entry.class_part)[1], "")

    def _followed(self, document: Document, spelt: str) -> Iterator[Splice]:
        found = mentions(document, self.parameter)
        yield from (document.replaced(m.tokens, spelt) for m in found if m.value == self.value)
        if others := sorted({other for mention in found for other in mention.against}):
            document.notes.append(
                f"A condition compares '{self.parameter}' with {listed([f'{o!r}' for o in others])}"
                " by the names of their values. Check that it still says what you mean."
            )
        if number(self.value) is not None and any(mention.is_ordered for mention in found):
            document.notes.append(
                f"Where a condition asks whether '{self.parameter}' is more or less than a number, "
                "that number stays as it was."
            )


@dataclass(frozen=True)
class SetBoolean(Operation):
    """For a parameter that has no values yet."""

    parameter: str

    def splices(self, document: Document) -> Iterator[Splice]:
        yield document.replaced(_without_values(document, self.parameter).domain, "Boolean")


@dataclass(frozen=True)
class SetRange(Operation):
    """For a parameter that has no values yet, or a range."""

    parameter: str
    low: str
    high: str
    step: str = "1"

    def splices(self, document: Document) -> Iterator[Splice]:
        domain = _without_values(document, self.parameter).domain
        low, high, step = words = [spelt_number(each) for each in (self.low, self.high, self.step)]
        try:
            interval(*(Token("WORD", word, domain[0].span) for word in words))
        except StatementError as error:
            raise EditError(str(error)) from None
        is_implied = step == "1" and "." not in low + high
        yield document.replaced(domain, f"[{low} .. {high}]{'' if is_implied else f' step {step}'}")


def _without_values(document: Document, name: str) -> Declaration:
    if (declaration := document.readable(name)).values:
        raise EditError(f"'{name}' has values of its own. Delete them first.")
    return declaration


def with_list(document: Document, name: str) -> Declaration:
    if (declaration := document.readable(name)).kind == "range":
        raise EditError(
            f"'{name}' is a range of numbers. Change that, or delete it and list values."
        )
    return declaration


def entry_of(declaration: Declaration, value: str) -> Entry | None:
    if value not in declaration.values:
        message = (
            f"'{declaration.name}' has no value '{value}'. It may have been renamed or deleted."
        )
        raise EditError(message)
    return declaration.values[value]


def new_entries(
    document: Document, parameter: str, present: Sequence[str], values: Iterable[str]
) -> dict[str, str]:
    """Those of the values that are not there yet, each with its spelling."""
    taken = {value_named(name, quoted=False) for name in present}
    names, entries, repeats = set(present), {}, []
    spellings, twins = {fold(name): name for name in present}, []
    for name in (tidied(value, "A value") for value in values):
        if name in names:
            repeats.append(f"'{name}'")
            continue
        # Beside 1.1, 1.10 is a version and not the same number again.
        value = value_named(name, quoted=False)
        if value in taken and isinstance(value, int):
            raise EditError(f"'{parameter}' already has a value that is the same number as {name}.")
        entries[name] = f'"{name}"' if value in taken else spelt_value(name)
        if (first := spellings.setdefault(fold(name), name)) != name:
            twins.append(f"'{name}' beside '{first}'")
        names.add(name)
        taken.add(value)
    if repeats:
        document.notes.append(f"'{parameter}' already has {listed(repeats)}.")
    if twins:
        document.notes.append(f"'{parameter}' now has {listed(twins)}. Delete any that is a slip.")
    return entries


def _check_distinct(document: Document, declaration: Declaration, names: Iterable[str]) -> None:
    """In `a = b`, a new value b of a would take the place of the parameter b."""
    rivals = document.parameters.keys() & names
    for mention in mentions(document, declaration.name) if rivals else ():
        for other in rivals.intersection(mention.against):
            raise EditError(
                f"A condition compares '{declaration.name}' with the parameter '{other}'. "
                "Give the value another name, so that they are not confused."
            )


def no_longer_boolean(
    document: Document, declaration: Declaration, renamed: Mapping[str, str]
) -> Iterator[Splice]:
    """Only a Boolean can be a condition by itself, so `!a` becomes `a = false`."""
    for mention in mentions(document, declaration.name) if declaration.is_boolean else ():
        if mention.bare:
            value = "true" if len(mention.bare) == 1 else "false"
            text = f"{spelt_name(declaration.name)} = {renamed.get(value, value)}"
            yield document.replaced(mention.bare, text)
