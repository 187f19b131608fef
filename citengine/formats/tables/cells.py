"""A cell's text: from a typed value, and with the escapes that keep it text in a spreadsheet."""

import re
from datetime import datetime, time
from decimal import Decimal

from citengine.model import label

# Text that only looks guarded is guarded too, so that removing one apostrophe is always right.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")


class Shown(str):
    """A workbook's cell as it shows. `spellings` are that text, then other ways to write it."""

    spellings: tuple[str, ...] = ()


def cell_text(value: object) -> str:
    """For a cell that arrives typed, from a workbook or from Python."""
    if isinstance(value, bool):
        return label(value)
    if isinstance(value, int):
        # Unlike str, Decimal has no limit on digits.
        return str(Decimal(value))
    if isinstance(value, float):
        # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3.
        return str(int(value)) if value.is_integer() and abs(value) <= 2**53 else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)


def needs_guard(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NEGATIVE_NUMBER.fullmatch(text)


def guard(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a CSV cell as a formula."""
    return "'" + text if needs_guard(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and needs_guard(text[1:]) else text


def escape(text: str) -> str:
    """How XLSX holds the characters that XML cannot: a vertical tab is `_x000B_`."""
    return _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)
