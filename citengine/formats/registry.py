"""The languages, and which one a text is in."""

import re
from collections import Counter
from collections.abc import Mapping

from citengine.errors import ModelError, Problem, Span
from citengine.formats.acts import ACTS
from citengine.formats.ctwedge import CTWEDGE
from citengine.formats.interface import Language, Sample
from citengine.formats.pict import PICT
from citengine.formats.syntax.tokens import normalised

# Where a text or a line fits several equally, the earlier wins.
LANGUAGES: Mapping[str, Language] = {language.name: language for language in (CTWEDGE, PICT, ACTS)}
EXTENSIONS = [extension for language in LANGUAGES.values() for extension in language.extensions]

_SAMPLE_LENGTH = 500_000
_BLOCK_COMMENT = re.compile(r"^[ \t]*+/\*.*?(?:\*/|\Z)", re.MULTILINE | re.DOTALL)
# People use any of these, whatever the language has.
_COMMENT_MARKS = ("#", "--", "//")
_XML = re.compile(r"\ufeff?\s*+<(?:\?xml|System)\s")


def language_of(text: str) -> str:
    """The name of the language that the text, which may be half typed, is most like."""
    start = _BLOCK_COMMENT.sub("", normalised(text[:_SAMPLE_LENGTH]))
    every = [line for line in map(str.strip, start.split("\n")) if line]
    lines = [line for line in every if not line.startswith(_COMMENT_MARKS)]
    sample = Sample(every[0] if every else "", lines)
    evidence = {name: language.detect(sample) for name, language in LANGUAGES.items()}
    scores = evidence if any(evidence.values()) else Counter(map(_language_of_line, lines))
    return max(LANGUAGES, key=lambda name: scores[name])


def _language_of_line(line: str) -> str:
    for name, language in LANGUAGES.items():
        if language.typical_line and language.typical_line.match(line):
            return name
    return ""


def refuse_unread(text: str, source: str) -> None:
    """Names what is in none of the languages, and would only give puzzling errors."""
    if _XML.match(text):
        message = "This is XML, which is not read. In ACTS, save the model as text."
        raise ModelError(Problem(message, source, Span.at(1)))
