"""A delimited text's rows as they are written, so that those which do not change can stay so."""

import csv
import io
from collections.abc import Iterator
from typing import NamedTuple


class WrittenRow(NamedTuple):
    """Its text has its line end."""

    text: str
    cells: list[str]


def written_rows(text: str, delimiter: str) -> Iterator[WrittenRow]:
    """A row goes on over several lines where a cell holds a line break."""
    lines, start = io.StringIO(text, newline="").readlines(), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    for cells in reader:
        yield WrittenRow("".join(lines[start : reader.line_num]), cells)
        start = reader.line_num
