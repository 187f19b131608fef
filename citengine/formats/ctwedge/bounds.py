"""The limits that all three languages check as they read, so that a refusal comes early."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from citengine import limits
from citengine.errors import LimitError, Problem, Span
from citengine.formats.ctwedge.tokens import Token, TooLargeError

_DEEPER = {"LPAR": 1, "(": 1, "RPAR": -1, ")": -1}
_PREFIXES = ("NOT", "!", "MINUS", "-")


@contextmanager
def refusing(source: str) -> Iterator[None]:
    try:
        yield
    except TooLargeError as error:
        raise LimitError(Problem(str(error), source, error.span)) from None


def check_length(tokens: Sequence[Token]) -> None:
    if len(tokens) > limits.TOKENS:
        check_nesting(tokens)
        raise TooLargeError(
            f"From here, the model runs on for more than {limits.TOKENS:,} words and signs. "
            "Split a long constraint into several, and list fewer values.",
            tokens[0].span,
        )


def check_nesting(tokens: Sequence[Token]) -> None:
    """Finds what shows without parsing: open brackets, and runs of negations."""
    if len(tokens) <= limits.NESTING:
        return
    brackets = run = 0
    for index, token in enumerate(tokens):
        brackets += _DEEPER.get(token.type, 0)
        run = run + 1 if token.type in _PREFIXES else 0
        if brackets > limits.NESTING:
            raise too_deep("brackets", token.span)
        # The last '-' may be the sign of a number, and the first may subtract.
        if run > limits.NESTING + 2:
            raise too_deep("operators", tokens[index - run + 1].span)


def too_deep(what: str, span: Span) -> TooLargeError:
    message = f"This constraint nests more than {limits.NESTING:,} {what} deep. Split it up."
    return TooLargeError(message, span)
