"""The apostrophe that keeps a spreadsheet from running a CSV cell as a formula."""

import re

# Text that only looks guarded is guarded too, so that removing one apostrophe is always right.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


def needs_guard(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NEGATIVE_NUMBER.fullmatch(text)


def guard(text: str) -> str:
    return "'" + text if needs_guard(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and needs_guard(text[1:]) else text
