"""The CTWedge language, with our additions."""

import re

from citengine.formats.ctwedge.reader import outline_ctwedge, read_ctwedge
from citengine.formats.ctwedge.writer import write_ctwedge
from citengine.formats.interface import Evidence, Language, Sample

# A PICT parameter may be called "Model year", but then a colon or a comma follows.
_HEADER = re.compile(
    r"""model\b(?:"[^"]*+"|[^:,"])*?(?:$|//|\bparameters\s*+:\s*+(?:$|[/"]|\w++\s*+:))""",
    re.IGNORECASE,
)
# PICT's values may have brackets too, but seldom as the only thing on their line.
_LINE = re.compile(
    r"""model\b[^:,]*+$
      | (?:parameters|constraints)\s*+:?\s*+(?:$|//|\#|\w++\s*+:)
      | [^:]++:\s*+(?:\{[^}]*+\}?|\[[^\]]*+\]?(?:\s*+step\s*+\d*+)?|boolean)\s*+
        (?:$|;|/|(?:abstract|when)\b|\w++\s*+:)
      """,
    re.IGNORECASE | re.VERBOSE,
)


def _detect(sample: Sample) -> Evidence:
    return Evidence.HEADER if sample.lines and _HEADER.match(sample.lines[0]) else Evidence.NONE


CTWEDGE = Language(
    name="ctwedge",
    title="CTWedge",
    extensions=("ctw",),
    detect=_detect,
    read=read_ctwedge,
    outline=outline_ctwedge,
    write=write_ctwedge,
    keywords=(
        *("Model", "Parameters", "Constraints", "Relations", "Results", "Boolean", "step"),
        *("true", "false", "if", "then", "else", "in", "strength", "otherwise", "abstract"),
        *("when", "invalid"),
    ),
    typical_line=_LINE,
    # Quoted text comes first, so that what is inside it is skipped.
    comment=re.compile(r""""[^"\n]*+"|'[^'\n]*+'|(/[/*])"""),
)
