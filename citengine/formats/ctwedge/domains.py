"""The values of a parameter, from the three ways to declare them."""

from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from citengine import limits
from citengine.errors import Span
from citengine.formats.ctwedge.classes import check_apart, scaled
from citengine.formats.syntax.builder import Entry
from citengine.formats.syntax.literals import (
    WEIGHTS,
    check_digits,
    integer,
    number,
    truth,
    value_named,
)
from citengine.formats.syntax.tokens import StatementError, Token, TooLargeError
from citengine.model import Value, ValueClass, label


class Domain(NamedTuple):
    """`entries` are those of an enumeration, and `repeats` the words that it lists twice."""

    values: tuple[Value, ...]
    entries: tuple[Entry, ...] = ()
    repeats: tuple[Token, ...] = ()


class Listed(NamedTuple):
    """One value in braces, such as `~Lynx | Links (3)`."""

    word: Token
    aliases: tuple[Token, ...]
    is_negative: bool
    weight: int
    members: ValueClass | None = None

    @property
    def is_plain(self) -> bool:
        return not self.aliases and not self.is_negative and self.weight == 1 and not self.members

    @property
    def entry(self) -> Entry:
        aliases = tuple(alias.text for alias in self.aliases)
        return Entry(
            self.word.text, self.word.span, self.is_negative, self.weight, aliases, self.members
        )


def boolean(_keyword: Token) -> Domain:
    return Domain((False, True))


def negative(minus: Token, word: Token) -> Token:
    span = minus.span.through(word.span)
    if number(word.text) is None:
        check_digits(word.text, word.span)
        raise StatementError("Put a value that has a '-' in it in double quotes.", span)
    return Token("WORD", "-" + word.text, span)


def weight(_opening: Token, word: Token, _closing: Token) -> int:
    if (found := integer(word.text)) is None or found not in WEIGHTS:
        raise StatementError(
            f"A weight is a whole number from 1 to {WEIGHTS[-1]:,}. "
            "Put a value that has brackets in it in double quotes.",
            word.span,
        )
    return found


def entry(tilde: Token | None, word: Token, *rest: Token | int) -> Listed:
    aliases = tuple(alias for alias in rest if isinstance(alias, Token))
    return Listed(word, aliases, bool(tilde), next((w for w in rest if isinstance(w, int)), 1))


def value_class(
    tilde: Token | None, name: Token, sign: Token, members: ValueClass, heaviness: int = 1
) -> Listed:
    if sign.text != "=":
        raise StatementError("A class is written with '=', as in 'young = 17 .. 24'.", sign.span)
    if number(name.text) is not None or not name.text.strip():
        message = "A class needs a name that is not a number, as in 'young = 17 .. 24'."
        raise StatementError(message, name.span)
    _check_count(len(members.members), name.span)
    return Listed(name, (), bool(tilde), heaviness, members)


def enumeration(brace: Token, *entries: Listed) -> Domain:
    if not entries:
        raise StatementError("A parameter needs at least one value.", brace.span)
    _check_gaps(entries)
    spellings = {each.word.text for each in entries}
    is_boolean = (
        len(spellings) == 2
        and set(map(truth, spellings)) == {False, True}
        and not any(each.word.quoted or each.members for each in entries)
    )
    by_value: dict[Value, Listed] = {}
    by_text: dict[str, Listed] = {}
    repeats = []
    for each in entries:
        word = each.word
        value = bool(truth(word.text)) if is_boolean else value_named(word.text, word.quoted)
        if earlier := by_text.get(word.text) or by_value.get(value):
            _check_repeat(earlier, each)
            repeats.append(word)
        else:
            by_value[value] = by_text[word.text] = each
    _check_count(len(by_value), brace.span)
    kept = list(by_value.values())
    if all(each.is_negative for each in kept):
        raise StatementError("At least one value must be without '~'.", brace.span)
    _check_aliases(by_value)
    if any(each.members for each in kept):
        names = {value: (each.word, each.members) for value, each in by_value.items()}
        aliases = [alias for each in kept for alias in each.aliases]
        check_apart(names | {value_named(a.text, a.quoted): (a, None) for a in aliases})
    return Domain(tuple(by_value), tuple(each.entry for each in kept), tuple(repeats))


def _check_gaps(entries: tuple[Listed, ...]) -> None:
    """Commas are optional, so 1-5 would quietly be the two values 1 and -5, and so would 1~5."""
    for before, after in pairwise(entries):
        previous, word = (before.word, *before.aliases)[-1], after.word
        start = (word.span.line, word.span.column - after.is_negative)
        if previous.span[2:] == start and not word.quoted:
            text = previous.text + "~" * after.is_negative + word.text
            raise StatementError(
                f"Put '{text}' in double quotes, or a comma between values.",
                previous.span.through(word.span),
            )


def _check_repeat(earlier: Listed, repeat: Listed) -> None:
    word = repeat.word
    if earlier.word.text != word.text:
        raise StatementError(
            f"{word.text} is the same number as {earlier.word.text}. "
            "If they are names, such as versions, put them in double quotes.",
            word.span,
        )
    if not repeat.is_plain or earlier.is_negative or earlier.members:
        raise StatementError(f"'{word.text}' is listed twice. Keep one of the two.", word.span)


def _check_aliases(entries: dict[Value, Listed]) -> None:
    taken = set(map(label, entries))
    for each in entries.values():
        for alias in each.aliases:
            if alias.text in taken:
                message = f"'{alias.text}' already names a value of this parameter."
                raise StatementError(message, alias.span)
            taken.add(alias.text)


def interval(first: Token, last: Token, stride: Token | None = None) -> Domain:
    words = [first, last, stride] if stride else [first, last]
    span = first.span.through(last.span)
    # Counted in units of the last decimal place, a range of decimals is one of integers.
    places = max(len(word.text.partition(".")[2]) for word in words)
    low, high, step, *_ = *(scaled(word, places) for word in words), 1
    if places and not stride:
        raise StatementError("A range of decimals needs a step, such as 'step 0.5'.", span)
    if stride and step < 1:
        raise StatementError("The step must be more than 0.", stride.span)
    if low > high:
        message = f"This range is empty. Did you mean [{last.text} .. {first.text}]?"
        raise StatementError(message, span)
    _check_count((high - low) // step + 1, span)
    units = range(low, high + 1, step)
    return Domain(tuple(Decimal(f"{unit}e-{places}") for unit in units) if places else tuple(units))


def _check_count(count: int, span: Span) -> None:
    if count > limits.VALUES:
        raise TooLargeError(
            f"This parameter has {count:,} values, and the limit is {limits.VALUES:,}. "
            "List the values worth testing, or give the range a step.",
            span,
        )
