"""A review's key spells out what was asked for, so the review can always be made again."""

from typing import NamedTuple
from uuid import UUID

from django.http import Http404

from citweb.coverage.forms import KeyForm


class Choice(NamedTuple):
    """`run` goes with the source "suite" and `other` with "other".

    `tests` and `percent` are cuts. `negatives` is empty for the goal that the tests were made for.
    """

    source: str
    run: int | None
    other: UUID | None
    strength: int
    tests: int | None
    percent: float | None
    negatives: str = ""


def key_of(choice: Choice) -> str:
    """Such as `suite_3__2__99p5`. It is a slug, which cannot hold a full stop."""
    parts = choice if choice.negatives else choice[:-1]
    return "_".join("" if part is None else str(part) for part in parts).replace(".", "p")


def choice_in(key: str) -> Choice:
    form = KeyForm(dict(zip(Choice._fields, key.replace("p", ".").split("_"), strict=False)))
    if not form.is_valid():
        raise Http404
    return Choice(**form.cleaned_data)
