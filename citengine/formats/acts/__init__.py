"""The two formats of NIST's ACTS: text, and the XML that its window saves."""

import re
from itertools import pairwise

from citengine.formats.acts.reader import SECTIONS, TYPES, outline_acts, read_acts
from citengine.formats.acts.writer import write_acts
from citengine.formats.acts.xml_reader import read_acts_xml
from citengine.formats.interface import Evidence, Language, Sample
from citengine.formats.syntax.markup import root_tag

_SECTION = re.compile(r"\[\s*+(?:system|parameter|constraint)s?\s*+\]", re.IGNORECASE)
_PICT_COMPARISON = re.compile(
    r"[=<>;]|(?:NOT|IN|LIKE|THEN|ELSE|AND|OR)\b(?![^:]*+:)", re.IGNORECASE
)


def _detect(sample: Sample) -> Evidence:
    if not sample.lines:
        return Evidence.COMMENT if sample.first.startswith("--") else Evidence.NONE
    # In PICT, a section's title would start a constraint, and a comparison would follow.
    has_section = re.fullmatch(r"\[[\w\s]*+\]?", sample.lines[0]) or any(
        _SECTION.fullmatch(line) and not _PICT_COMPARISON.match(following)
        for line, following in pairwise([*sample.lines, ""])
    )
    return Evidence.STRUCTURE if has_section else Evidence.NONE


def _detect_xml(sample: Sample) -> Evidence:
    # A model for Tcases has the same root.
    is_acts = root_tag(sample.text) == "System" and "<Function" not in sample.text
    return Evidence.ROOT if is_acts else Evidence.NONE


ACTS = Language(
    name="acts",
    title="ACTS",
    extensions=("txt", "acts"),
    detect=_detect,
    read=read_acts,
    outline=outline_acts,
    write=write_acts,
    keywords=(*SECTIONS, *TYPES, "true", "false"),
    comment=re.compile(r"^[ \t]*+(--)", re.MULTILINE),
)
ACTS_XML = Language(
    name="acts-xml",
    title="ACTS XML",
    extensions=("xml",),
    detect=_detect_xml,
    read=read_acts_xml,
    comment=re.compile("(<!--)"),
)
