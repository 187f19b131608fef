"""Values, and how they are written."""

from decimal import Decimal

Value = str | int | bool | Decimal


def label(value: Value) -> str:
    """The text that stands for a value in tables and messages."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return f"{value:f}" if isinstance(value, Decimal) else str(value)
