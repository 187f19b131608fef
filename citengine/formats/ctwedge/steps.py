"""Where a model's `Steps:` section is. It is prose, which `citengine.steps` reads."""

import re

_REST_OF_LINE = r"[^\S\n]*+:[^\S\n]*+(?://[^\n]*+)?$"
_GAP = r"(?:\s++|//[^\n]*+|/\*(?s:.*?)\*/)*+"
# "Steps" may also name a parameter, a constraint or a result. What follows it tells.
_DECLARATION = r"[{\[\#]|boolean\b|(?:if|otherwise|else)\b"
_TITLE = re.compile(rf"^[^\S\n]*+steps{_REST_OF_LINE}", re.IGNORECASE | re.MULTILINE)
_TITLE_OR_SKIPPED = re.compile(
    rf"""(?P<title>{_TITLE.pattern}(?!{_GAP}(?:{_DECLARATION})))
      | //[^\n]*+ | /\*(?s:.*?)(?:\*/|\Z)
      | "[^"\n]*+" | '[^'\n]*+' | [“„][^“”„\n]*+[”“] | ‘[^‘’\n]*+’""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_NEXT_TITLE = re.compile(
    rf"^[^\S\n]*+(?:parameters|constraints|relations|results){_REST_OF_LINE}",
    re.IGNORECASE | re.MULTILINE,
)


def steps_section(text: str) -> slice | None:
    """From the start of the title's line to the next section's title, or to the end."""
    if not _TITLE.search(text):
        return None
    title = next((found for found in _TITLE_OR_SKIPPED.finditer(text) if found["title"]), None)
    if title is None:
        return None
    following = _NEXT_TITLE.search(text, title.end())
    return slice(title.start(), following.start() if following else len(text))


def without_steps(text: str) -> str:
    """The section becomes spaces, so that all else keeps its place."""
    if (section := steps_section(text)) is None:
        return text
    return text[: section.start] + re.sub(r"[^\r\n]", " ", text[section]) + text[section.stop :]
