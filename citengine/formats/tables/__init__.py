"""Tables that people bring: reading one gives text cells, and matching those gives tests."""

from citengine.formats.tables.matching import Tests, match_tests
from citengine.formats.tables.reading import load_table, read_table

__all__ = ["Tests", "load_table", "match_tests", "read_table"]
