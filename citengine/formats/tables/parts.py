"""Which columns are parameters, and which only tell about the tests."""

from collections import Counter
from collections.abc import Sequence

from citengine import limits
from citengine.formats.tables import words
from citengine.formats.tables.cells import unguard
from citengine.formats.tables.choices import LISTS, NOTE, PARAMETER, TESTS_IN_COLUMNS
from citengine.formats.tables.spelling import ANY_VALUE, BOOLEANS, Vocabulary, fold, is_number
from citengine.model import Parameter
from citengine.model.tests import Table

# Comparing every spare column with every parameter that lacks one is slow past this.
_COMPARISONS = 2_500


def stated_cells(table: Table) -> list[list[str]]:
    """Each column's cells, without those that leave it open."""
    by_column = list(zip(*table.rows, strict=True)) or [()] * len(table.header)
    return [[unguard(c.strip()) for c in cs if c.strip() not in ANY_VALUE] for cs in by_column]


def holds_tests(table: Table, columns: Sequence[Sequence[str]]) -> bool:
    """Lists of values have no reason to repeat one, and tests can hardly avoid it."""
    if table.layout in (*LISTS, TESTS_IN_COLUMNS):
        return table.layout == TESTS_IN_COLUMNS
    repeats = [
        len(set(cells)) < len(cells)
        for title, cells in zip(table.header, columns, strict=True)
        if cells and not words.says(words.ABOUT_A_TEST, title)
    ]
    return any(repeats) and 3 * sum(repeats) >= len(repeats)


def why_no_parameters(table: Table, columns: Sequence[Sequence[str]]) -> list[str]:
    """For each column of a table that has no model: why it is no parameter, or else nothing."""
    tests = holds_tests(table, columns)
    first = next((position for position, cells in enumerate(columns) if cells), 0)
    reasons = []
    for position, (title, cells) in enumerate(zip(table.header, columns, strict=True)):
        part = table.parts[position] if table.parts else ""
        guessed = part != PARAMETER and table.layout not in LISTS
        if part == NOTE:
            reasons.append("it is a note, and no parameter")
        elif not title.strip():
            reasons.append("it has no header")
        elif not cells:
            reasons.append("it has no values")
        elif guessed and describes_tests(title, cells, tests, position == first):
            reasons.append("it seems to describe the tests, and not to be a parameter")
        elif (count := len(set(cells))) > limits.VALUES:
            reasons.append(f"it has {count:,} values, and the limit is {limits.VALUES:,}")
        else:
            reasons.append("")
    return reasons


def describes_tests(title: str, cells: Sequence[str], tests: bool, first: bool) -> bool:
    distinct = set(cells)
    if words.says(words.ABOUT_A_TEST, title):
        return True
    if words.says(words.MAYBE_ABOUT_A_TEST, title) and len(distinct) == len(cells):
        return tests or any(len(cell.split()) > 2 for cell in distinct)
    if words.plain(title) == "status":
        return all(words.says(words.VERDICT, cell) for cell in distinct)
    # It counts for longer than a parameter's values might.
    long = len(cells) >= (8 if cells and cells[0].isdecimal() else 3)
    return tests and first and long and words.counts_up(cells)


def owners(
    columns: dict[int, Sequence[str]], missing: Sequence[int], vocabulary: Vocabulary, named: bool
) -> dict[int, int]:
    """The parameter among `missing` that a column holds, where its values leave no doubt.

    Under a header of another name, numbers and yes or no are too common to tell.
    """
    if len(columns) * len(missing) > _COMPARISONS:
        return {}
    found = {}
    for column, cells in columns.items():
        distinct = list(set(cells).difference(ANY_VALUE))
        if not distinct or (named and all(is_number(c) or _is_answer(c) for c in distinct)):
            continue
        fitting = [
            position
            for position in missing
            if len(distinct) <= 2 * _most_texts(vocabulary.parameters[position])
            and 3 * sum(bool(vocabulary.values[position].find(cell).codes) for cell in distinct)
            >= 2 * len(distinct)
        ]
        if len(fitting) == 1:
            found[column] = fitting[0]
    claims = Counter(found.values())
    return {column: position for column, position in found.items() if claims[position] == 1}


def _most_texts(parameter: Parameter) -> int:
    return len(parameter.values) + sum(each.size for each in parameter.classes if each)


def _is_answer(cell: str) -> bool:
    return fold(cell) in BOOLEANS
