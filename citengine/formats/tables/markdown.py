"""Markdown tables, as rows of cells, and the escapes that keep a cell's text text."""

import html
import io
import re
from collections.abc import Container, Iterator
from functools import cache

from citengine.formats.tables.grid import Row

_FENCE = re.compile(r"```\w*(?=[\r\n])")
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r":?-+:?")
_BOLD_OR_CODE = re.compile(r"(\*\*|`)([^*`]+)\1")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|(<br ?/?>)|&#([0-9]{1,4}|1[0-9]{4});|&[a-z]{2,6};")
# An underscore inside a word marks nothing up.
_MARKUP = re.compile(r"[\\|*`\[\]<>&~$]|(?<![^\W_])_|_(?![^\W_])|\A(?=:?-+:?\Z).")
_UNSEEN = re.compile(r"[\x01-\x1f\x85\u2028\u2029]|\A\s|\s\Z")


def escape_cell(text: str) -> str:
    marked = _MARKUP.sub(r"\\\g<0>", text).replace("\n", "<br>")
    return _UNSEEN.sub(lambda match: f"&#{ord(match[0])};", marked)


def without_fence(text: str) -> str:
    """Takes a table out of the code block that it was copied in. Its rows keep their numbers."""
    opening = _FENCE.match(text)
    if opening and (inside := text[opening.end() :].rstrip()).endswith(("\n```", "\r```")):
        return inside.removesuffix("```")
    return text


def markdown_rows(text: str, words: Container[str]) -> Iterator[Row]:
    """A line with no pipe is prose around the table, and gives an empty row."""

    @cache
    def plain(cell: str) -> str:
        marked = _BOLD_OR_CODE.fullmatch(cell)
        typed = marked[2].strip() if marked else cell
        shown = _ESCAPE.sub(_unescaped, typed)
        # People type a value such as \\host\share with no thought of escapes.
        return typed if typed in words and shown not in words else shown

    # A rule makes the line above it a header. Further down a table, dashes are cells.
    held, in_table = Row(0, ()), False
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        cells = _cells(line.strip())
        is_rule = bool(cells) and not in_table and all(map(_RULE.fullmatch, cells))
        if is_rule:
            held, cells, in_table = held._replace(starts_table=True), [], True
        elif not cells:
            in_table = False
        yield held
        held = Row(number, tuple(map(plain, cells)))
    yield held


def _cells(line: str) -> list[str]:
    parts = _PIPE.split(line)
    if len(parts) == 1:
        return []
    return [part.strip() for part in parts[0 if parts[0] else 1 : None if parts[-1] else -1]]


def _unescaped(match: re.Match[str]) -> str:
    punctuation, line_break, code = match.groups()
    if line_break:
        return "\n"
    # html.unescape drops control characters.
    return chr(int(code)) if code and int(code) else punctuation or html.unescape(match[0])
