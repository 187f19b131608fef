"""DIMACS CNF, the format of SAT solvers, in which product lines are published too."""

import re

from citengine.formats.dimacs.reader import HEADER, NAME, read_dimacs
from citengine.formats.interface import Evidence, Language, Sample


def _detect(sample: Sample) -> Evidence:
    if any(map(HEADER.fullmatch, sample.lines)):
        return Evidence.STRUCTURE
    # Thousands of names may come before the header, which may also be mistyped.
    first = sample.lines[0] if sample.lines else ""
    is_like = (NAME.fullmatch(first) or first.startswith("p cnf")) and not re.search("[:,]", first)
    return Evidence.HEADER if is_like else Evidence.NONE


DIMACS = Language(
    name="dimacs",
    title="DIMACS",
    extensions=("dimacs", "cnf"),
    detect=_detect,
    read=read_dimacs,
    comment=re.compile(r"^[ \t]*+(c)[ \t]++(?!\d++\$?\s)\S", re.MULTILINE),
)
