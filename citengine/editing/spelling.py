"""Names and values as the user gives them, and as the text must spell them."""

from collections.abc import Iterable

from citengine.errors import CitError
from citengine.formats.ctwedge.tokens import typed, writable
from citengine.formats.syntax.literals import number, truth, value_named

# Each is a name in most places. In quotes it is one wherever a later edit may put it.
_KEYWORDS = frozenset(
    [
        *("if", "then", "else", "otherwise", "in", "when", "invalid"),
        *("abstract", "strength", "relations", "results", "steps"),
    ]
)


class EditError(CitError):
    """The edit does not fit the text, which stays as it is."""


def tidied(text: str, what: str) -> str:
    """As it will read back."""
    if not (text := writable(text).strip()):
        raise EditError(f"{what} cannot be empty.")
    return text


def spelt_name(name: str) -> str:
    return f'"{name}"' if name.lower() in _KEYWORDS else typed(name)


def spelt_value(value: str) -> str:
    is_number = not isinstance(value_named(value, quoted=False), str)
    return value if is_number or truth(value) is not None else spelt_name(value)


def spelt_number(text: str) -> str:
    if number(text := text.strip()) is None:
        raise EditError(f"'{text}' is not a number. Write it like 1500, -3 or 2.5.")
    return text


def braced(items: Iterable[str]) -> str:
    return " ".join(filter(None, ["{", ", ".join(items), "}"]))
