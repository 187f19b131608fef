"""The languages, and which one a text is in."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import chain

from citengine.formats.acts import ACTS, ACTS_XML
from citengine.formats.ctwedge import CTWEDGE
from citengine.formats.dimacs import DIMACS
from citengine.formats.featureide import FEATUREIDE
from citengine.formats.interface import Language, Sample
from citengine.formats.pict import PICT
from citengine.formats.syntax.tokens import normalised
from citengine.formats.uvl import UVL

# Where a text or a line fits several equally, the earlier wins.
LANGUAGES: Mapping[str, Language] = {
    language.name: language for language in (CTWEDGE, PICT, ACTS, ACTS_XML, UVL, FEATUREIDE, DIMACS)
}
EXTENSIONS = list(dict.fromkeys(chain(*(language.extensions for language in LANGUAGES.values()))))

_SAMPLE_LENGTH = 500_000
_BLOCK_COMMENT = re.compile(r"^[ \t]*+/\*.*?(?:\*/|\Z)", re.MULTILINE | re.DOTALL)
# People use any of these, whatever the language has.
_COMMENT_MARKS = ("#", "--", "//")


def sample_of(text: str) -> Sample:
    start = _BLOCK_COMMENT.sub("", normalised(text[:_SAMPLE_LENGTH]))
    every = [line for line in map(str.strip, start.split("\n")) if line]
    lines = [line for line in every if not line.startswith(_COMMENT_MARKS)]
    return Sample(start, every[0] if every else "", lines)


def language_of(text: str) -> str:
    """The name of the language that the text, which may be half typed, is most like."""
    return language_of_sample(sample_of(text))


def language_of_sample(sample: Sample) -> str:
    evidence = {name: language.detect(sample) for name, language in LANGUAGES.items()}
    scores = evidence if any(evidence.values()) else Counter(map(_language_of_line, sample.lines))
    return max(LANGUAGES, key=lambda name: scores[name])


def _language_of_line(line: str) -> str:
    for name, language in LANGUAGES.items():
        if language.typical_line and language.typical_line.match(line):
            return name
    return ""
