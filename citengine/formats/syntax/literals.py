"""What a word means as a value."""

import re
from decimal import Decimal

from citengine import limits
from citengine.errors import Span
from citengine.formats.syntax.tokens import TooLargeError
from citengine.model import Value, label

_DIGITS = rf"[0-9]{{1,{limits.INTEGER_DIGITS}}}"
_NUMBER = re.compile(rf"-?{_DIGITS}(\.{_DIGITS})?")
WEIGHTS = range(1, 1_000_001)


def number(text: str) -> int | Decimal | None:
    if not (match := _NUMBER.fullmatch(text)):
        return None
    return Decimal(text) if match[1] else int(text)


def check_digits(text: str, span: Span) -> None:
    """For where a number is due, and `number` found none. Elsewhere such digits are a name."""
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) and number(text) is None:
        digits = max(map(len, text.lstrip("-").split(".")))
        message = f"This number has {digits:,} digits, and the limit is {limits.INTEGER_DIGITS:,}."
        raise TooLargeError(f"{message} Shorten it.", span)


def integer(text: str) -> int | None:
    return found if isinstance(found := number(text), int) else None


def truth(text: str) -> bool | None:
    return {"true": True, "false": False}.get(text.lower())


def value_named(text: str, quoted: bool) -> Value:
    """Text is a number only if it reads back the same: 007 is a name. So is the version "1.10"."""
    found = number(text)
    if found is None or label(found) != text or (quoted and isinstance(found, Decimal)):
        return text
    return found
