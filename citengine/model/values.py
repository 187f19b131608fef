"""Values, and how they are written."""

Value = str | int | bool


def label(value: Value) -> str:
    """The text that stands for a value in tables and messages."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value)
