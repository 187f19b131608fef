"""The text for a cell that arrives typed, from a workbook or from Python."""

from datetime import datetime, time
from decimal import Decimal

from citengine.model import label


def cell_text(value: object) -> str:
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
