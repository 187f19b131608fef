"""Texts in none of the languages. Each gets one line that says what it is, and what to do.

PICT takes almost any line for a parameter, so they would otherwise be read as nonsense.
"""

import re
from itertools import islice, pairwise
from pathlib import PurePath

from citengine.errors import ModelError, Problem, Span
from citengine.formats.interface import Evidence, Sample
from citengine.formats.registry import LANGUAGES
from citengine.formats.syntax.markup import root_tag
from citengine.formats.tables import words

_TITLES = [language.title for language in LANGUAGES.values()]
_READ = f"Models are read in {', '.join(_TITLES[:-1])} or {_TITLES[-1]}."
_REWRITE = f"{_READ} The simplest has a line such as 'Browser: Chrome, Safari' for each parameter."
_DRAFT = "'citengine draft', or Start from a table in the IDE, makes a model from a table."
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_LINES_SEEN = 200

_STARTS = {
    r"\{\\rtf": "This is RTF, as a word processor saves it. Save it as plain text.",
    r"%PDF-": "This is a PDF. Copy the model out of it, as plain text.",
    r'\{\s*+["}]|\[\s*+[\[{"]': f"This is JSON, which is not read as a model. {_REWRITE}",
    r"Configuration \#\d+:\s+1 = |-+Test Cases": f"This is a report of ACTS, and no model. {_READ}",
}
_ROOTS = {
    "System": f"This is a Tcases model, which is not read. {_REWRITE}",
    "configuration": "This is one product of FeatureIDE. Open its model.xml instead.",
}
_YAML_LIST = re.compile(r"[^:]++:\s++\[[^\[\],]*+,[^\[\]]*+\]")
_YAML_NESTING = re.compile(
    r"^( *+)[^\s:#][^:\n]*+: *+\n(?:\1 *+- |\1 ++[^\s:][^:\n]*+:)", re.MULTILINE
)
_NATIVE_SECTION = re.compile(r"(?:Parameters|Constraints)\s*+:")
_CELL = {mark: re.compile(rf' *+((?:"[^"]*+"|[^{mark}])*+)[{mark}]') for mark in "\t;|,"}
_CONFLICT = re.compile(r"^\ufeff?<{7} \S", re.MULTILINE)
_NUMBERS = re.compile(r"[-+\s0-9]++")
_STATEMENT = re.compile(
    r"[^:]++:(?:.*[,{\[]|\s*+boolean|\s*+\w++$)|(?:IF|NOT|[\s(])*+\[|[^,\s]++(?:,\s?[^,\s]++){2,}+$",
    re.IGNORECASE,
)


def refuse_by_name(source: str) -> None:
    if PurePath(source).suffix.lower() in _TABLE_SUFFIXES:
        message = f"by its name this is a table, where a model is expected. {_DRAFT}"
        raise ModelError(Problem(message, source))


def refuse_foreign(sample: Sample, source: str) -> None:
    """Raises for a text that is clearly something else, even if it would read without an error."""
    if not _has_a_language(sample) and (message := _what_else(sample)):
        raise ModelError(Problem(message, source, Span.at(1)))


def refuse_conflicts(text: str, source: str) -> None:
    """For a text that has errors: raises one for each of git's conflicts instead."""
    message = "This is a merge conflict. Keep the lines that you want, and delete git's markers."
    lines = (text.count("\n", 0, found.start()) + 1 for found in _CONFLICT.finditer(text))
    if problems := [Problem(message, source, Span.at(line)) for line in islice(lines, 20)]:
        raise ModelError(*problems)


def refuse_unlike(sample: Sample, source: str) -> None:
    """For a text that has errors: raises one instead, if few of its lines are like a model's."""
    lines = sample.lines[:20]
    alike = sum(bool(_STATEMENT.match(line)) for line in lines)
    if len(lines) >= 4 and 4 * alike < len(lines) and not _has_a_language(sample):
        raise ModelError(Problem(f"This is not a model. {_REWRITE}", source, Span.at(1)))


def _has_a_language(sample: Sample) -> bool:
    return any(language.detect(sample) >= Evidence.HEADER for language in LANGUAGES.values())


def _what_else(sample: Sample) -> str:
    if not (lines := sample.lines[:_LINES_SEEN]):
        return ""
    if sample.text.count("\0") > 3:
        return f"This is not plain text. {_READ} {_DRAFT}"
    if (tag := root_tag(sample.text)) and not re.match("<[^>]*+>[^<]*:", sample.first):
        return _ROOTS.get(tag, f"This is XML with the root <{tag}>, which is not read. {_READ}")
    for start, message in _STARTS.items():
        if re.match(start, "\n".join(lines[:2])):
            return message
    if _is_yaml(sample.text, lines):
        return f"This is YAML, which is not read. {_REWRITE}"
    if len(lines) >= 3 and all(map(_NUMBERS.fullmatch, lines)):
        return f"This has only numbers, like a model for CASA, which is not read. {_REWRITE}"
    if _is_table(lines):
        return f"This is a table, where a model is expected. {_DRAFT} In PICT, a name needs a ':'."
    return ""


def _is_yaml(text: str, lines: list[str]) -> bool:
    if any(map(_NATIVE_SECTION.match, lines)):
        return False
    # A line with commas and no brackets around them is PICT's.
    with_commas = [line for line in lines if "," in line]
    only_lists = all(map(_YAML_LIST.fullmatch, with_commas))
    if nesting := _YAML_NESTING.search(text):
        return only_lists or nesting[0].endswith("- ") or 2 * len(with_commas) < len(lines)
    return only_lists and bool(with_commas)


def _is_table(lines: list[str]) -> bool:
    for mark, cell in _CELL.items():
        # A title may stand above it.
        first = next((at for at, line in enumerate(lines) if mark in line or ":" in line), 0)
        rows = [cell.findall(line + mark) for line in lines[first:]]
        is_even = len(rows) > 1 and all(len(a) == len(b) > 1 for a, b in pairwise(rows))
        if is_even and ":" not in lines[first] and not _could_be_pict(lines):
            return True
    return False


def _could_be_pict(lines: list[str]) -> bool:
    """Old models have no colons: each line is a name of its own, and then its values."""
    rows = [line.split(",") for line in lines]
    names = [row[0].strip() for row in rows]
    numbers_tests = words.says(words.ABOUT_A_TEST, names[0]) and words.counts_up(names[1:])
    has_choice = min(map(len, rows)) > 1 and max(map(len, rows)) > 2
    return has_choice and len(set(names)) == len(names) and not numbers_tests
