"""What our language allows, and the original CTWedge's grammar does not."""

import re
from collections.abc import Iterator, Sequence

from citengine.formats.ctwedge.steps import steps_section
from citengine.formats.ctwedge.tokens import typed, typed_value
from citengine.model import Model, Parameter
from citengine.wording import listed

_NAME = re.compile(r"(?!(?:true|false|TRUE|FALSE)$)[A-Za-z_]\w*", re.ASCII)
# There a backslash escapes the next character, so one at the end takes the closing quote away.
_VALUE = re.compile(r"""\w+|-\d+|(["'])(?:\\.|[^\\])*\1""", re.ASCII)
_MOST_LISTED = 5


def beyond_original(
    model: Model, title: str, parameters: Sequence[Parameter], has_decimals: bool
) -> Iterator[str]:
    """Phrases for a note. All but `model` describe the text as it was written."""
    names = [title, *(parameter.name for parameter in parameters)]
    values = dict.fromkeys(value for p in parameters for value in p.declared)
    for noun, words in {
        "name": [name for name in names if not _NAME.fullmatch(typed(name))],
        "value": [str(value) for value in values if not _VALUE.fullmatch(typed_value(value))],
    }.items():
        if words:
            quoted = [f"'{word}'" for word in words]
            yield f"the {noun}{'s' * (len(words) > 1)} {listed(quoted, _MOST_LISTED)}"
    additions = {
        "decimals in conditions": has_decimals,
        "negative values": any(parameter.negatives for parameter in parameters),
        "aliases": any(any(parameter.aliases) for parameter in parameters),
        "weights": any(weight > 1 for parameter in parameters for weight in parameter.weights),
        "classes": any(parameter.classes for parameter in parameters),
        "'when'": any(parameter.when for parameter in model.parameters),
        "the names of constraints": any(constraint.name for constraint in model.constraints),
        "'abstract'": model.abstract,
        "'Relations:'": model.relations,
        "'Results:'": any(result.rules for result in model.results),
        "'Steps:'": model.language == "ctwedge" and steps_section(model.text),
    }
    yield from (addition for addition, is_used in additions.items() if is_used)
