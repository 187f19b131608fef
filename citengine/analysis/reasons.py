"""Why a test is invalid, in words."""

from collections.abc import Sequence
from functools import lru_cache

from citengine.errors import did_you_mean, listed
from citengine.model import Constraint, Model


@lru_cache(maxsize=256)
def unknown_value(model: Model, parameter: int, text: str) -> str:
    declared = model.parameters[parameter]
    return f"'{declared.name}' has no value '{text}'.{did_you_mean(text, declared.labels)}"


def breaks(constraints: Sequence[Constraint], together: bool) -> str:
    """`together` says that only the constraints as a whole rule the test out."""
    if together and len(constraints) > 1:
        return f"It cannot satisfy {listed(constraints)} together."
    return f"It breaks {listed(constraints)}."
