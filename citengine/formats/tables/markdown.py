"""Markdown tables, as rows of cells."""

import io
import re
from collections.abc import Iterator

from citengine.formats.tables.layout import Row

_FENCE = re.compile(r"```\w*(?=[\r\n])")
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r":?-+:?")
_BOLD_OR_CODE = re.compile(r"(\*\*|`)([^*`]+)\1")
_ESCAPE = re.compile(r"\\([|*_])")


def without_fence(text: str) -> str:
    """Takes a table out of the code block that it was copied in. Its rows keep their numbers."""
    opening = _FENCE.match(text)
    if opening and (inside := text[opening.end() :].rstrip()).endswith(("\n```", "\r```")):
        return inside.removesuffix("```")
    return text


def markdown_rows(text: str) -> Iterator[Row]:
    """A line with no pipe is prose around the table, and gives an empty row."""
    seen_rule = False
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        cells = _cells(line.strip())
        if cells and not seen_rule and all(map(_RULE.fullmatch, cells)):
            seen_rule, cells = True, []
        yield Row(number, cells)


def _cells(line: str) -> list[str]:
    parts = _PIPE.split(line)
    if len(parts) == 1:
        return []
    inner = parts[0 if parts[0] else 1 : None if parts[-1] else -1]
    return [_plain(part.strip()) for part in inner]


def _plain(cell: str) -> str:
    marked = _BOLD_OR_CODE.fullmatch(cell)
    return _ESCAPE.sub(r"\1", marked[2].strip() if marked else cell)
