"""A project's seed table: a header and rows of text, whatever the model says."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

from citengine.projects import seed_table
from citengine.tables import Table, fold
from citweb import limits
from citweb.models import Seeds
from citweb.web.errors import RequestError
from citweb.web.problems import SEEDS_SOURCE
from citweb.web.text import storable


def check_cells(columns: int, rows: int) -> None:
    cells = max(columns, 1) * rows
    if cells > limits.SEED_CELLS:
        raise RequestError(
            f"The seed table would have {cells:,} cells, and the limit is {limits.SEED_CELLS:,}. "
            "Remove some rows or columns."
        )


def make_seeds(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Seeds:
    check_cells(len(header), len(rows))
    return {
        "version": 1,
        "header": [storable(name) for name in header],
        "rows": [[storable(cell) for cell in row] for row in rows],
    }


def seeds_from_json(data: object) -> Seeds:
    match data:
        case {"header": list(header), "rows": list(rows)} if all(
            isinstance(row, list)
            and len(row) == len(header)
            and all(isinstance(cell, str) for cell in row)
            for row in [header, *rows]
        ):
            return make_seeds(header, rows)
    raise RequestError("Seeds must be a header and rows of text, all of one length.")


def parse_seeds(body: bytes) -> Seeds:
    try:
        return seeds_from_json(json.loads(body))
    except (ValueError, RecursionError) as error:
        raise RequestError("Seeds must be sent as JSON.") from error


def as_table(seeds: Seeds) -> Table | None:
    return seed_table(seeds["header"], seeds["rows"], SEEDS_SOURCE)


def appended(seeds: Seeds, table: Table) -> Seeds:
    """The seeds with a table's rows below them, each cell under the column of its name."""
    old_rows = [row for row in seeds["rows"] if _says_something(row)]
    old_header = seeds["header"] if old_rows else []
    lookalikes = _lookalikes(old_header) | _lookalikes(table.header)
    old, new = _columns(old_header, lookalikes), _columns(table.header, lookalikes)
    names = new | old
    keys = list(old | new)

    def aligned(columns: Iterable[tuple[str, int]], row: Sequence[str]) -> list[str]:
        cells = dict(zip(columns, row, strict=True))
        return [cells.get(key, "") for key in keys]

    rows = [aligned(old, row) for row in old_rows] + [aligned(new, row) for row in table.rows]
    return make_seeds([names[key] for key in keys], rows)


def _lookalikes(header: Sequence[str]) -> set[str]:
    """The folded names that stand for several columns, which only their spelling tells apart."""
    return {name for name, count in Counter(map(fold, set(header))).items() if count > 1}


def _columns(header: Sequence[str], lookalikes: set[str]) -> dict[tuple[str, int], str]:
    """Names by a key that tells repeats apart."""
    seen: Counter[str] = Counter()
    columns = {}
    for name in header:
        key = name if fold(name) in lookalikes else fold(name)
        seen[key] += 1
        columns[key, seen[key]] = name
    return columns


def _says_something(row: Sequence[str]) -> bool:
    return any(cell.strip() for cell in row)
