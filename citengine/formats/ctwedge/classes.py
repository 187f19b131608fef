"""Classes among a parameter's values, such as `young = 17 .. 24` and `EU = { DE, FR }`."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from citengine.formats.syntax.literals import check_digits, number, value_named
from citengine.formats.syntax.tokens import StatementError, Token
from citengine.model import Value, ValueClass, label


def member_range(first: Token, last: Token) -> ValueClass:
    for word in (first, last):
        if re.fullmatch("-?0[0-9]+", word.text):
            message = f"A range would lose the zeros of '{word.text}'. Leave them out, or list"
            raise StatementError(f"{message} the members in braces.", word.span)
    places = max(len(word.text.partition(".")[2]) for word in (first, last))
    low, high = scaled(first, places), scaled(last, places)
    if low > high:
        message = f"This range is empty. Did you mean {last.text} .. {first.text}?"
        raise StatementError(message, first.span.through(last.span))
    ends = (Decimal(f"{end}e-{places}") if places else end for end in (low, high))
    return ValueClass(tuple(ends), is_range=True)


def member_list(brace: Token, *words: Token) -> ValueClass:
    if not words:
        raise StatementError("A class needs at least one member.", brace.span)
    members: dict[Value, None] = {}
    for before, word in pairwise([brace, *words]):
        if before is not brace and before.span[2:] == word.span[:2] and not word.quoted:
            message = f"Put '{before.text}{word.text}' in double quotes, or a comma between values."
            raise StatementError(message, before.span.through(word.span))
        if (member := value_named(word.text, word.quoted)) in members:
            raise StatementError(f"'{word.text}' is in this class twice.", word.span)
        members[member] = None
    return ValueClass(tuple(members))


def check_ends(tokens: Sequence[Token]) -> None:
    """Commas are optional, so `1 .. 9 step 2` and `1 .. 2,500` would quietly add values."""
    for index, token in enumerate(tokens[:-3]):
        if token.type != "_DOTS" or tokens[2].type != "LBRACE":
            continue
        last, after, following = tokens[index + 1 : index + 4]
        if after.type == "_RBRACKET":
            after = following
        if after.spells("step") and following.type != "EQUALITY":
            raise StatementError("A class has no step. List its members in braces.", after.span)
        is_tight = last.span[2:] == after.span[:2] and after.span[2:] == following.span[:2]
        if after.type == "_COMMA" and is_tight and re.fullmatch("[0-9]{3}", following.text):
            message = "Write a number without a comma. If these are two values, add a space."
            raise StatementError(message, last.span.through(following.span))


def scaled(word: Token, places: int) -> int:
    """The number, in units of this decimal place."""
    if (found := number(word.text)) is None:
        check_digits(word.text, word.span)
        raise StatementError(f"Expected a number, but found '{word.text}'.", word.span)
    return int(Fraction(found) * 10**places)


def check_apart(entries: Mapping[Value, tuple[Token, ValueClass | None]]) -> None:
    """A cell must say which value it is, so no member belongs to two, or is the name of another."""
    owners: dict[Value, Token] = {}
    stretches = []
    for value, (word, found) in entries.items():
        if found and found.is_range:
            stretches.append((Fraction(found.members[0]), Fraction(found.members[1]), word))
        for member in (value, *(found.members if found else ())):
            for spelling in (member, label(member)):
                if (owner := owners.setdefault(spelling, word)) is not word:
                    raise _shared(member, owner, word)
            if not isinstance(member, str) and not (found and found.is_range):
                stretches.append((Fraction(member), Fraction(member), word))
    stretches.sort(key=lambda stretch: stretch[:2])
    for (_, high, one), (low, _, other) in pairwise(stretches):
        if low <= high:
            raise _shared(Decimal(low.numerator) / low.denominator, one, other)


def _shared(member: Value, one: Token, other: Token) -> StatementError:
    first, second = sorted((one, other), key=lambda word: word.span)
    text = label(member)
    if text in (first.text, second.text):
        holder = second if text == first.text else first
        message = f"'{text}' is listed on its own, and is in the class '{holder.text}' too."
    else:
        message = f"The classes '{first.text}' and '{second.text}' both have {text}."
    return StatementError(f"{message} Keep it in one place.", second.span)
