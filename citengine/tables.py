"""Reading the tables that people bring: CSV, TSV, XLSX, Markdown, JSON, or a paste."""

from citengine.formats.drafts import Draft
from citengine.formats.tables import load_table, read_table
from citengine.formats.tables.spelling import fold
from citengine.model.tests import Table

__all__ = ["Draft", "Table", "fold", "load_table", "read_table"]
