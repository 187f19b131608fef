"""Tests that break a named constraint on purpose, as they travel in tables."""

from collections.abc import Sequence

# The extra column that names the rule, and what such a test expects.
BREAKS = "Breaks rule"
REJECTED = "Rejected"


def breaks_column(titles: Sequence[str]) -> int | None:
    """Which of these extra columns names the rules that tests break."""
    plain = [" ".join(title.split()).casefold() for title in titles]
    return plain.index(BREAKS.casefold()) if BREAKS.casefold() in plain else None
