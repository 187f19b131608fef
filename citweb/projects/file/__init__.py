"""A whole project as one file. docs/history.md describes the format."""
