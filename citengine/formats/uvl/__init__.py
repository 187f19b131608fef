"""UVL, the Universal Variability Language, in which feature models are written."""

import re

from citengine.formats.interface import Evidence, Language, Sample
from citengine.formats.syntax.features import TREE_LOSS
from citengine.formats.uvl.reader import read_uvl

# In PICT, a colon or a comma would follow such a word.
_FIRST_LINE = re.compile(r'(?:features|include|imports|namespace\s++[\w."][^:,]*?)\s*+(?:$|/[/*])')


def _detect(sample: Sample) -> Evidence:
    if sample.lines and _FIRST_LINE.match(sample.lines[0]):
        return Evidence.HEADER
    return Evidence.COMMENT if "features" in sample.lines else Evidence.NONE


UVL = Language(
    name="uvl",
    title="UVL",
    extensions=("uvl",),
    detect=_detect,
    read=read_uvl,
    # Quoted text comes first, so that what is inside it is skipped.
    comment=re.compile(r""""[^"\n]*+"|'[^'\n]*+'|(/[/*])"""),
    loss=TREE_LOSS,
)
