"""Reading the tables that people bring: CSV, TSV, XLSX, Markdown, JSON, or a paste."""

from citengine.formats.drafts import Draft
from citengine.formats.files import read_text
from citengine.formats.tables import load_table, read_table
from citengine.formats.tables.cells import guard, unguard
from citengine.formats.tables.choices import LAYOUTS, Choices
from citengine.formats.tables.preview import Line, Preview, preview_table
from citengine.formats.tables.spelling import fold, suggestions
from citengine.formats.tables.written import written_rows
from citengine.model.tests import Table

__all__ = [
    "LAYOUTS",
    "Choices",
    "Draft",
    "Line",
    "Preview",
    "Table",
    "fold",
    "guard",
    "load_table",
    "preview_table",
    "read_table",
    "read_text",
    "suggestions",
    "unguard",
    "written_rows",
]
