"""How PICT compares values, and how a constraint must spell them."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from fnmatch import fnmatchcase

from citengine.formats.syntax.literals import WEIGHTS

Key = float | str

_DECIMAL = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]++)?"
_HEXADECIMAL = r"0x(?:[0-9a-f]++\.?[0-9a-f]*+|\.[0-9a-f]++)(?:p[+-]?[0-9]++)?"
NUMBER = rf"[+-]?(?:{_HEXADECIMAL}|{_DECIMAL})"
_NUMBER = re.compile(rf"{NUMBER}|[+-]?(?:inf|infinity|nan)", re.IGNORECASE | re.ASCII)


def upper(text: str) -> str:
    """Letter for letter, as PICT does it: 'ß' stays, where `str.upper` would make it 'SS'."""
    if len(whole := text.upper()) == len(text):
        return whole
    return "".join(letter if len(letter.upper()) > 1 else letter.upper() for letter in text)


def number(text: str) -> float | None:
    if not _NUMBER.fullmatch(text):
        return None
    try:
        value = float.fromhex(text) if "x" in text.lower() else float(text)
    except OverflowError:
        return None
    return None if math.isinf(value) and text[-1].isdigit() else value


class Keys:
    """What PICT compares in place of a parameter's values: all numbers, or else upper-case text."""

    def __init__(self, labels: Sequence[str]) -> None:
        numbers = [value for label in labels if (value := number(label)) is not None]
        self.numeric = len(numbers) == len(labels)
        self.by_code: list[Key] = [*numbers] if self.numeric else [*map(upper, labels)]
        self.codes: dict[Key, list[int]] = defaultdict(list)
        for code, key in enumerate(self.by_code):
            self.codes[key].append(code)


def matches(pattern: str, text: str) -> bool:
    """LIKE: `*` is any text, `?` is any one character, and all else is itself."""
    return fnmatchcase(text, pattern.replace("[", "[[]"))


def weighted(text: str) -> tuple[int, int] | None:
    """Where a value's weight starts, and the weight, if it has one."""
    start = text.rfind("(")
    weight = number(text[start + 1 : -1].strip()) if start >= 0 and text[-1] == ")" else None
    return (start, int(min(weight, WEIGHTS[-1]))) if weight and weight >= 1 else None


def typed_name(name: str) -> str:
    return "[" + re.sub(r"[\\\]]", r"\\\g<0>", name) + "]"


def typed_values(labels: Sequence[str]) -> tuple[str, ...]:
    if Keys(labels).numeric:
        return tuple(labels)
    return tuple('"' + re.sub(r'[\\"]', r"\\\g<0>", label) + '"' for label in labels)
