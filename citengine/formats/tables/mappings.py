"""Tests that come from Python, as mappings from names to values."""

from collections.abc import Iterable, Mapping
from functools import cache
from math import isnan

from citengine.errors import TableError
from citengine.formats.tables.cells import cell_text
from citengine.formats.tables.layout import check_size
from citengine.formats.tables.spelling import Words
from citengine.model import Model

# None stands for any value, even where the parameter has the value "*".
Cell = str | None


def tabulate(model: Model, tests: object) -> tuple[list[str], list[list[Cell]]]:
    """The header, and for each mapping a row of the same length."""
    if isinstance(tests, Mapping | bytes) or not isinstance(tests, Iterable):
        raise TableError(
            f"tests must be a file's path or a list of mappings, not {type(tests).__name__}."
        )
    names = Words(model.names)

    @cache
    def own_spelling(title: str) -> str:
        found = names.find(title)
        return model.names[found[0]] if len(found) == 1 else title

    columns: dict[str, None] = {}
    rows: list[list[Cell]] = []
    for number, test in enumerate(tests, 1):
        if not isinstance(test, Mapping):
            raise TableError(
                f"row {number} must be a mapping from names to values, not {type(test).__name__}."
            )
        cells: dict[str, Cell] = {}
        for key, value in test.items():
            # Tests may spell a name differently, and still share its column.
            title = own_spelling(str(key))
            if title != key and (title in test or title in cells):
                title = str(key)
            cells[title] = value if type(value) is str else _cell(value)
        if not cells.keys() <= columns.keys():
            columns |= dict.fromkeys(cells)
        check_size(number, len(columns), "")
        rows.append(list(map(cells.get, columns)))
    for row in rows:
        row.extend([None] * (len(columns) - len(row)))
    return list(columns), rows


def _cell(value: object) -> Cell:
    if getattr(value, "shape", None) == () and hasattr(value, "item"):  # A numpy scalar.
        value = value.item()
    # Data frames mark an empty cell with NaN.
    if isinstance(value, float) and isnan(value):
        return None
    return None if value is None else cell_text(value)
