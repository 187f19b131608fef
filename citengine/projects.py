"""What the IDE and the commands share of reading a project file."""

from citengine.formats.projects import (
    EXTENSION,
    FORMAT,
    VERSION,
    damaged,
    is_project_file,
    project_json,
    seed_table,
)

__all__ = [
    "EXTENSION",
    "FORMAT",
    "VERSION",
    "damaged",
    "is_project_file",
    "project_json",
    "seed_table",
]
