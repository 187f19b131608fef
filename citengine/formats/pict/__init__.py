"""The language of Microsoft's PICT."""

import re

from citengine.formats.interface import Evidence, Language
from citengine.formats.pict.constraints import KEYWORDS
from citengine.formats.pict.reader import outline_pict, read_pict
from citengine.formats.pict.writer import write_pict

PICT = Language(
    name="pict",
    title="PICT",
    extensions=("pict",),
    detect=lambda sample: Evidence.COMMENT if sample.first.startswith("#") else Evidence.NONE,
    read=read_pict,
    outline=outline_pict,
    write=write_pict,
    keywords=(*KEYWORDS, "IsNegative", "IsPositive"),
    typical_line=re.compile(r"[^:,]++[:,].|(?:IF\b|\[).*+|\{[^}]*+\}\s*+@", re.IGNORECASE),
    comment=re.compile(r"(?:^|;)[ \t]*+(#)", re.MULTILINE),
)
