"""What a user may say about a table. Whatever is not said is guessed."""

from collections.abc import Mapping
from typing import Any, TypedDict, cast

from citengine.errors import OptionError, did_you_mean
from citengine.formats.tables.spelling import fold
from citengine.wording import listed

TESTS_IN_ROWS, TESTS_IN_COLUMNS = "tests-in-rows", "tests-in-columns"
PARAMETERS_IN_ROWS, VALUES_IN_ROWS = "parameters-in-rows", "values-in-rows"
LAYOUTS = {
    TESTS_IN_ROWS: "a test in each row",
    TESTS_IN_COLUMNS: "a test in each column",
    PARAMETERS_IN_ROWS: "a parameter in each row",
    VALUES_IN_ROWS: "a value in each row",
}
LISTS = (PARAMETERS_IN_ROWS, VALUES_IN_ROWS)

HEADER, TEST, PARAMETER, NOTE, LEFT_OUT = "header", "test", "parameter", "note", "left-out"
NAMES, VALUES = "names", "values"
_OF_A_FIELD = (PARAMETER, NOTE, LEFT_OUT)
# The parts that the user may give a row and a column, by layout. The first is the usual one.
ROW_PARTS = {
    TESTS_IN_ROWS: (TEST, LEFT_OUT),
    TESTS_IN_COLUMNS: _OF_A_FIELD,
    **dict.fromkeys(LISTS, (PARAMETER, LEFT_OUT)),
}
COLUMN_PARTS = {
    TESTS_IN_ROWS: _OF_A_FIELD,
    TESTS_IN_COLUMNS: (TEST, NAMES, VALUES, LEFT_OUT),
    **dict.fromkeys(LISTS, (VALUES, NAMES, LEFT_OUT)),
}


class Choices(TypedDict, total=False):
    """Rows and columns count from 1, as in the file. A missing key, or None, is guessed.

    `header_row` is 0 for no header. `band` says that the row above it belongs to the header.
    `rows` and `columns` give parts, and `parameters` the name of the parameter that a column
    holds, or a row where names run down the side. Their keys are numbers or headers.
    """

    encoding: str | None
    delimiter: str | None
    sheet: str | None
    layout: str | None
    header_row: int | None
    band: bool | None
    last_row: int | None
    rows: Mapping[str, str] | None
    columns: Mapping[str, str] | None
    parameters: Mapping[str, str] | None


_TEXT, _NUMBER = (str, "text"), (int, "a row's number")
_MAPPING = (Mapping, "a mapping from text to text")
_KINDS: dict[str, tuple[type, str]] = {
    **dict.fromkeys(("encoding", "delimiter", "sheet", "layout"), _TEXT),
    **dict.fromkeys(("header_row", "last_row"), _NUMBER),
    **dict.fromkeys(("rows", "columns", "parameters"), _MAPPING),
    "band": (bool, "true or false"),
}


def checked(choices: object) -> Choices:
    """The choices that say something. They may come straight from a request."""
    if not isinstance(choices, Mapping):
        raise OptionError(f"A table's choices are a mapping, not {type(choices).__name__}.")
    given: dict[str, Any] = {}
    for key, value in choices.items():
        if key not in _KINDS:
            raise OptionError(f"A table has no option '{key}'.{did_you_mean(str(key), _KINDS)}")
        if value is None:
            continue
        kind, wanted = _KINDS[key]
        if (
            not isinstance(value, kind)
            or (kind is int and (isinstance(value, bool) or cast(int, value) < 0))
            or (isinstance(value, Mapping) and not all(isinstance(v, str) for v in value.values()))
        ):
            raise OptionError(f"'{key}' must be {wanted}, not {value!r:.60}.")
        given[key] = value
    if given.get("layout", TESTS_IN_ROWS) not in LAYOUTS:
        raise OptionError(
            f"There is no layout '{given['layout']}'. The layouts are {listed(list(LAYOUTS))}."
        )
    delimiter = given.get("delimiter", ",")
    if len(delimiter) != 1 or delimiter in '\r\n"\0':
        raise OptionError(f"A delimiter is one character, such as ';', not {delimiter!r:.60}.")
    return cast(Choices, given)


def by_number(
    chosen: Mapping[str, str] | None,
    titles: Mapping[int, str],
    noun: str,
    parts: tuple[str, ...] = (),
) -> dict[int, str]:
    """`titles` has every row or column that can be chosen, by its number."""
    found = {}
    for key, value in (chosen or {}).items():
        text = str(key).strip()
        if text.isdecimal() and len(text) < 10:
            numbers = [int(text)] if int(text) in titles else []
        else:
            numbers = [n for n, title in titles.items() if title and fold(title) == fold(text)]
        if not numbers:
            hint = did_you_mean(text, filter(None, titles.values()))
            raise OptionError(f"The table has no {noun} '{text}'.{hint}")
        if parts and value not in parts:
            raise OptionError(
                f"In this layout a {noun} cannot be '{value}'. Its parts are {listed(parts)}."
            )
        found.update(dict.fromkeys(numbers, value))
    return found
