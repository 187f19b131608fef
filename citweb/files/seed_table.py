"""Seeds as the text of a CSV file. A line that says the same as before is written as it was."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import citengine
from citengine import CitError, TableError
from citengine.tables import guard, preview_table, unguard, written_rows
from citweb.history.hunks import hunks
from citweb.models import Seeds
from citweb.seeds.table import make_seeds

_PLAIN = "Import it in the Seeds tab instead, and name a new file for the seeds."


class Record(NamedTuple):
    """A row of the file. One that is no part of the table has no `cells`."""

    text: str
    cells: tuple[str, ...]


class SeedTable(NamedTuple):
    """`skipped` numbers the rows, from 1, that are neither header nor seed: a title, say."""

    text: str
    delimiter: str = ","
    skipped: Sequence[int] = ()

    def seeds(self) -> Seeds:
        header, *rows = [r.cells for r in self._records() if r.cells] or [()]
        width = max(map(len, [header, *rows]))
        header, *rows = (row + ("",) * (width - len(row)) for row in [header, *rows])
        return make_seeds(header, rows)

    def with_seeds_of(self, old: "SeedTable") -> "SeedTable":
        """A row that was a seed stays one, even if it looks like a remark or a total."""
        known = set([record.cells for record in old._records() if record.cells][1:])
        header = next((n for n, record in enumerate(self._records(), 1) if record.cells), 0)
        every = enumerate(self._replace(skipped=())._records(), 1)
        seeds = {number for number, record in every if number > header and record.cells in known}
        return self._replace(skipped=[number for number in self.skipped if number not in seeds])

    def holding(self, seeds: Seeds) -> "SeedTable":
        """This table with as few lines changed as can be."""
        records = list(self._records())
        places = [place for place, record in enumerate(records) if record.cells]
        old = [records[place].cells for place in places]
        new = _lines_of(seeds, old[0] if old else ())
        width = max(map(len, new), default=0)
        # A row that has only moved keeps its spelling too.
        spelled = {record.cells: record for record in records}
        replaced = {place: [record] for place, record in enumerate(records)}
        for gone, come in hunks(old, new):
            replaced |= {places[at]: [] for at in gone}
            # Below the row before it, and so above a last row of totals.
            home = places[gone.start if gone else gone.start - 1] if gone.stop else -1
            fresh = (spelled.get(new[at]) or self._record(new[at], width) for at in come)
            replaced.setdefault(home, []).extend(fresh)
        result = [record for place in sorted(replaced) for record in replaced[place]]
        if result == records:
            return self
        skipped = [n for n, r in enumerate(result, 1) if not r.cells and r.text.strip()]
        return SeedTable("".join(r.text + "\n" for r in result), self.delimiter, skipped)

    def _records(self) -> Iterator[Record]:
        skipped = set(self.skipped)
        for number, (text, cells) in enumerate(written_rows(self.text, self.delimiter), 1):
            said = () if number in skipped else _trimmed([unguard(cell.strip()) for cell in cells])
            yield Record(text.removesuffix("\n"), said)

    def _record(self, cells: tuple[str, ...], width: int) -> Record:
        text = io.StringIO()
        padded = [*map(guard, cells), *[""] * (width - len(cells))]
        csv.writer(text, delimiter=self.delimiter, lineterminator="\n").writerow(padded)
        return Record(text.getvalue().removesuffix("\n"), cells)


def _lines_of(seeds: Seeds, old_header: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The grid has an empty column for each parameter, which would change every line."""
    header, *rows = ([cell.strip() for cell in row] for row in [seeds["header"], *seeds["rows"]])
    if not (rows := [row for row in rows if any(row)]):
        return [old_header] if old_header else []
    used = [c for c, name in enumerate(header) if name in old_header or any(r[c] for r in rows)]
    # A blank first line would be no header.
    titles = _trimmed([header[c] for c in used]) or ("Note",)
    return [titles, *(_trimmed([row[c] for c in used]) for row in rows)]


def _trimmed(cells: list[str]) -> tuple[str, ...]:
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def as_found(text: str, model_text: str, usual_delimiter: str) -> SeedTable:
    """Finds the table as the commands do, by the model's words. This is for the workers."""
    model = None
    with suppress(CitError):
        model = citengine.parse_model(model_text)
    found = preview_table(text, model)
    if found.choices.get("layout") == "tests-in-columns":
        raise TableError(f"Its tests are in columns, and not in rows. {_PLAIN}")
    if found.choices.get("layout") != "tests-in-rows":
        found = preview_table(text, model, choices={"layout": "tests-in-rows"})
    delimiter, header = found.choices.get("delimiter"), found.choices.get("header_row")
    if found.rows and delimiter in (None, "|"):
        raise TableError(f"It is not CSV or TSV. {_PLAIN}")
    if found.rows and not header:
        raise TableError("It has no header. Put a row of the parameters' names at its top.")
    below = (row for row in found.rows if row.number > (header or 0))
    skipped = [*range(1, header or 0), *(row.number for row in below if row.part != "test")]
    # A single column shows no delimiter.
    return SeedTable(
        text, delimiter if delimiter and delimiter in text else usual_delimiter, skipped
    )
