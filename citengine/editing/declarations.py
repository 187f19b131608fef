"""A parameter's declaration, read for what it says and not for whether that is right."""

import re
from dataclasses import dataclass
from functools import cached_property

from citengine.editing.source import Tokens, literals, said, shape
from citengine.formats.syntax.literals import number, truth, value_named

_RANGE = r"-?w\.-?w"
_ENTRY = re.compile(
    rf"~?(?P<name>-?w)(?:\|-?w)*+(?P<members>=(?:{_RANGE}|\[{_RANGE}\]|\{{(?:-?w,?)*+\}}))?(?:\(w\))?"
)
_DECLARATION = re.compile(
    rf"w:(?P<domain>B|\[{_RANGE}\](?:S-?w)?|\{{(?:{_ENTRY.pattern},?)*+\}})A?(?:W[^A;]++)?A?;?"
)


@dataclass(frozen=True)
class Entry:
    """One value in braces. `class_part` starts at its '='."""

    tokens: Tokens
    word: Tokens
    class_part: Tokens

    @property
    def name(self) -> str:
        return said(self.word)

    @property
    def is_invalid(self) -> bool:
        return self.tokens[0].type == "TILDE"

    @property
    def is_range(self) -> bool:
        return "." in shape(self.class_part)

    @property
    def members(self) -> tuple[str, ...]:
        """Those listed, or a range's ends."""
        return tuple(map(said, literals(self.class_part)))


@dataclass(frozen=True)
class Declaration:
    """`domain` is empty if the declaration cannot be read. `when` starts at that word."""

    tokens: Tokens
    domain: Tokens
    when: Tokens

    @classmethod
    def of(cls, tokens: Tokens) -> "Declaration":
        form = shape(tokens)
        whole, when = _DECLARATION.fullmatch(form), re.search("W[^A;]*+", form)
        domain = tokens[slice(*whole.span("domain"))] if whole else ()
        if any(word[1:] and number(said(word)) is None for word in literals(domain)):
            domain = ()
        return cls(tokens, domain, tokens[slice(*when.span())] if when else ())

    @property
    def name(self) -> str:
        return self.tokens[0].text

    @property
    def kind(self) -> str:
        return {"B": "boolean", "[": "range", "{": "list", "": "text"}[shape(self.domain[:1])]

    @cached_property
    def entries(self) -> list[Entry]:
        tokens = self.domain if self.kind == "list" else ()
        return [
            Entry(*(tokens[slice(*found.span(part))] for part in (0, "name", "members")))
            for found in _ENTRY.finditer(shape(tokens))
        ]

    @cached_property
    def is_boolean(self) -> bool:
        plain = (None if e.word[0].quoted or e.class_part else truth(e.name) for e in self.entries)
        return self.kind == "boolean" or (len(self.entries) == 2 and set(plain) == {False, True})

    @cached_property
    def values(self) -> dict[str, Entry | None]:
        """By name. Those of `Boolean` have no entry, and those of a range are not here."""
        if self.kind == "boolean":
            return dict.fromkeys(("false", "true"))
        return {e.name.lower() if self.is_boolean else e.name: e for e in self.entries}

    @cached_property
    def members(self) -> set[str]:
        return {member for entry in self.entries if not entry.is_range for member in entry.members}

    @property
    def holds_numbers(self) -> bool:
        """Text that is invalid does not stop it from being compared as a number."""
        texts = [t for e in self.entries if not e.is_invalid for t in e.members or [e.name]]
        return self.kind == "range" or (bool(texts) and None not in map(number, texts))

    def value_called(self, word: str) -> str | None:
        """The value, or the member of a class, that this word means in a condition."""
        if word in self.values or word in self.members:
            return word
        if (amount := number(word)) is not None:
            plain = (e.name for e in self.entries if not e.word[-1].quoted)
            return next((name for name in plain if value_named(name, quoted=False) == amount), None)
        if (state := truth(word)) is not None:
            return next((name for name in self.values if truth(name) is state), None)
        return None
