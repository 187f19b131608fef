"""Which language a model is in, told from its text, which may be half typed."""

import re
from itertools import pairwise

from citengine.formats.foreign.lines import normalised
from citengine.model import Language

_SAMPLE_LENGTH = 500_000
_BLOCK_COMMENT = re.compile(r"^[ \t]*+/\*.*?(?:\*/|\Z)", re.MULTILINE | re.DOTALL)
_COMMENTS: dict[str, Language] = {"#": "pict", "--": "acts", "//": "ctwedge"}

_ACTS_SECTION = re.compile(r"\[\s*+(?:system|parameter|constraint)s?\s*+\]", re.IGNORECASE)
# A PICT parameter may be called "Model year", but then a colon or a comma follows.
_CTWEDGE_HEADER = re.compile(
    r"""model\b(?:"[^"]*+"|[^:,"])*?(?:$|//|\bparameters\s*+:\s*+(?:$|[/"]|\w++\s*+:))""",
    re.IGNORECASE,
)
# PICT's values may have brackets too, but seldom as the only thing on their line.
_CTWEDGE_LINE = re.compile(
    r"""model\b[^:,]*+$
      | (?:parameters|constraints)\s*+:?\s*+(?:$|//|\#|\w++\s*+:)
      | [^:]++:\s*+(?:\{[^}]*+\}?|\[[^\]]*+\]?(?:\s*+step\s*+\d*+)?|boolean)\s*+(?:$|;|/|\w++\s*+:)
      """,
    re.IGNORECASE | re.VERBOSE,
)
_PICT_COMPARISON = re.compile(
    r"[=<>;]|(?:NOT|IN|LIKE|THEN|ELSE|AND|OR)\b(?![^:]*+:)", re.IGNORECASE
)
_PICT_LINE = re.compile(r"[^:,]++[:,].|(?:IF\b|\[).*+|\{[^}]*+\}\s*+@", re.IGNORECASE)


def language_of(text: str) -> Language:
    """A header settles it, and otherwise most lines do. With nothing to go by, it is CTWedge."""
    sample = _BLOCK_COMMENT.sub("", normalised(text[:_SAMPLE_LENGTH]))
    everything = [line for line in map(str.strip, sample.split("\n")) if line]
    lines = [line for line in everything if not line.startswith(tuple(_COMMENTS))]
    if not lines:
        first = everything[0] if everything else ""
        return next((x for mark, x in _COMMENTS.items() if first.startswith(mark)), "ctwedge")
    if _starts_acts(lines):
        return "acts"
    if _CTWEDGE_HEADER.match(lines[0]):
        return "ctwedge"
    if everything[0].startswith("#"):
        return "pict"
    native = [bool(_CTWEDGE_LINE.match(line)) for line in lines]
    pict = sum(
        not x and bool(_PICT_LINE.match(line)) for x, line in zip(native, lines, strict=True)
    )
    return "pict" if pict > sum(native) else "ctwedge"


def _starts_acts(lines: list[str]) -> bool:
    if re.fullmatch(r"\[[\w\s]*+\]?", lines[0]):
        return True
    # In PICT, such a title would start a constraint, and a comparison would follow.
    return any(
        _ACTS_SECTION.fullmatch(line) and not _PICT_COMPARISON.match(following)
        for line, following in pairwise([*lines, ""])
    )
