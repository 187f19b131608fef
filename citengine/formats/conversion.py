"""A model in another language."""

import re
from typing import NamedTuple

from citengine.errors import OptionError, Problem, Span
from citengine.formats.acts.writer import write_acts
from citengine.formats.ctwedge.writer import write_ctwedge
from citengine.formats.pict.writer import write_pict
from citengine.model import Model
from citengine.model.system import require_model
from citengine.wording import listed

_WRITERS = {"ctwedge": write_ctwedge, "pict": write_pict, "acts": write_acts}
# Quoted text comes first, so that what is inside it is skipped.
_COMMENTS = {
    "ctwedge": re.compile(r""""[^"\n]*+"|'[^'\n]*+'|(/[/*])"""),
    "pict": re.compile(r"(?:^|;)[ \t]*+(#)", re.MULTILINE),
    "acts": re.compile(r"^[ \t]*+(--)", re.MULTILINE),
}


class Conversion(NamedTuple):
    """`notes` reports all that `text` leaves out or spells differently."""

    text: str
    notes: tuple[Problem, ...]


def convert(model: Model, to: str) -> Conversion:
    """The model as text in "ctwedge", "pict" or "acts", with the same valid tests.

    Raises `LimitError` for a constraint that is too large to rewrite in that language.
    """
    require_model(model)
    if to not in _WRITERS:
        known = listed([repr(language) for language in _WRITERS])
        raise OptionError(f"There is no language {to!r}. The choices are {known}.")
    text, notes = _WRITERS[to](model)
    if comment := next((x for x in _COMMENTS[model.language].finditer(model.text) if x[1]), None):
        start = comment.start(1)
        span = Span.at(
            model.text.count("\n", 0, start) + 1, start - model.text.rfind("\n", 0, start)
        )
        notes = (*notes, Problem("Comments are not carried over.", model.source, span, "note"))
    return Conversion(text, tuple(sorted(notes, key=lambda note: note.span or Span.at(1))))
