"""A suite as a file for version control: what has not changed stays as it is written."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from citengine.analysis.result_columns import result_reader
from citengine.api import require_suite
from citengine.exports.delimited import caveat_line, quoting
from citengine.exports.listing import INCOMPLETE, Listing
from citengine.formats.tables.cells import guard, unguard
from citengine.formats.tables.grid import used_width
from citengine.formats.tables.spelling import Names, Values
from citengine.model import Model, label
from citengine.model.tests import Table
from citengine.suites.files import LAST_ID, Form, SuiteFile
from citengine.suites.numbering import Scheme, labels_of
from citengine.suites.suite import Suite


class _Column(NamedTuple):
    """Its position in the listing and in the old file. It has one of them at least."""

    new: int | None
    old: int | None


def suite_csv(suite: Suite, last_id: int = 0, like: SuiteFile | None = None) -> bytes:
    """`last_id` is the highest ID that was ever given. `like` is the file that this replaces."""
    require_suite(suite)
    listing, labels = Listing(suite), labels_of(suite)
    remarks = [caveat_line(listing)] if listing.caveat else []
    remarks += _last_id(labels, max(last_id, like.last_id if like else 0), like)
    if not (like and like.form):
        like = SuiteFile(Table((), (), (), header_row=0), (), 0)
    form, table = like.form or Form(), like.table
    columns = _columns(listing, table, form)
    quote, readers = quoting(form.delimiter), _readers(listing.model)

    def line(texts: Sequence[str], number: int, same: Callable[[int, str, str], bool]) -> str:
        old = form.lines.get(number)
        had = dict(enumerate(old.cells if old else ()))
        cells = [
            had.get(was, "")
            if was is not None and (at is None or same(at, had.get(was, ""), texts[at]))
            else guard(texts[at or 0])
            for at, was in columns
        ]
        if old and _trimmed(cells) == _trimmed(old.cells) and len(old.cells) <= len(cells) <= width:
            return old.text
        return (form.delimiter.join(map(quote, cells)) or '""') + form.newline

    def same_title(at: int, cell: str, title: str) -> bool:
        return bool(Names([title]).find(cell))

    def same_cell(at: int, cell: str, text: str) -> bool:
        is_respelt = at in readers and readers[at](cell) == text
        return is_respelt or text in (cell, unguard(cell.strip()))

    width = sum(column.old is not None for column in columns)
    numbers = _old_rows(suite, labels, like)
    rows = zip(numbers, listing.rows(label), strict=True)
    written = [(table.header_row, line(listing.header, table.header_row, same_title))]
    written += ((number, line(texts, number, same_cell)) for number, texts in rows)
    return _file(form, table, remarks, written)


def without_rows(file: SuiteFile, rows: Collection[int]) -> bytes | None:
    """The file with these rows deleted, or None if it is of a kind that has no lines to delete."""
    if (form := file.form) is None:
        return None
    table = file.table
    labels = [label for row, label in file.ids_by_row.items() if row not in rows]
    numbers = (row for row in (table.header_row, *table.row_numbers) if row not in rows)
    kept = [(row, form.lines[row].text) for row in numbers]
    caveats = [text for text in _remarks(form, table).values() if not text.startswith(LAST_ID)]
    return _file(form, table, [*caveats, *_last_id(labels, file.last_id, file)], kept)


def _last_id(labels: Sequence[str], last_id: int, old: SuiteFile | None) -> list[str]:
    """Other programs read a file more easily without this line, so it is there only if need be."""
    scheme = Scheme.of(labels if any(labels) or not old else old.ids)
    return [LAST_ID + " ".join(scheme.label(last_id).split())] * (last_id > scheme.highest(labels))


def _file(
    form: Form, table: Table, remarks: Sequence[str], written: Sequence[tuple[int, str]]
) -> bytes:
    """`written` has the header and the tests, each with its old row's number or 0.

    A line that is neither, such as a title, stays above the row that it was above.
    """
    own, staying = {table.header_row, *table.row_numbers}, dict(written)
    ours = _remarks(form, table)
    if list(ours.values()) == list(remarks):
        ours, remarks = {}, ()
    above, waiting = {}, list[str]()
    for number, line in form.lines.items():
        if number in staying:
            above[number], waiting = waiting, []
        elif number not in own and number not in ours:
            waiting.append(line.text)
    lines = [text for number, row in written for text in (*above.pop(number, ()), row)] + waiting
    # Excel looks for its hint, "sep=;", in the first line.
    first = int(lines[0].lstrip('"').lower().startswith("sep="))
    lines[first:first] = (quoting(form.delimiter)(remark) + form.newline for remark in remarks)
    ended = (text if text.endswith(("\n", "\r")) else text + form.newline for text in lines[:-1])
    return _encoded("".join(ended) + lines[-1], form)


def _remarks(form: Form, table: Table) -> dict[int, str]:
    """The lines above the header that we wrote, by their numbers."""
    firsts = {
        number: "".join(form.lines[number].cells[:1]) for number in range(1, table.header_row)
    }
    return {n: text for n, text in firsts.items() if text.startswith((LAST_ID, f"# {INCOMPLETE}"))}


def _encoded(text: str, form: Form) -> bytes:
    # Without a byte-order mark Excel misreads all but ASCII, and with one many programs stumble.
    was_ascii = all(line.text.isascii() for line in form.lines.values())
    if form.encoding == "utf-8" and was_ascii and not text.isascii():
        return text.encode("utf-8-sig", errors="backslashreplace")
    try:
        return text.encode(form.encoding)
    except UnicodeError:
        return text.encode("utf-8-sig", errors="backslashreplace")


def _columns(listing: Listing, table: Table, form: Form) -> list[_Column]:
    """The old file's keep their order, and a new one has the neighbour that the listing gives."""
    names = Names(listing.header)
    places: dict[int, int] = {}
    # A title as the listing has it comes before another spelling of it.
    titled = zip(table.header, table.column_numbers, strict=True)
    for title, number in sorted(titled, key=lambda each: each[0] not in listing.header):
        if len(found := names.find(title) or names.find(title.removeprefix("$"))) == 1:
            places.setdefault(found[0], number - 1)
    rows = (form.lines[n].cells for n in (table.header_row, *table.row_numbers) if n in form.lines)
    unread = set(range(max(map(len, rows), default=0))) - {n - 1 for n in table.column_numbers}
    columns = [_Column(*each) for each in places.items()] + [_Column(None, was) for was in unread]
    columns.sort(key=lambda column: column.old or 0)
    position = next((p for p, column in enumerate(columns) if column.new == min(places)), 0)
    for at in range(len(listing.header)):
        if at in places:
            position = columns.index(_Column(at, places[at]))
        else:
            columns.insert(position, _Column(at, None))
        position += 1
    return columns


def _readers(model: Model) -> Mapping[int, Callable[[str], str | None]]:
    """By the listing's column: what gives the model's spelling of a cell, as `true` for `TRUE`."""

    def reader(values: Values) -> Callable[[str], str | None]:
        def read(cell: str) -> str | None:
            readings, doubtful = values.read(cell)
            is_sure = len(readings) == 1 and readings[0].code >= 0 and not doubtful
            return values.text(readings[0]) if is_sure else None

        return cache(read)

    parameters = (reader(Values(parameter)) for parameter in model.parameters)
    return dict(enumerate([*parameters, *map(result_reader, model.results)]))


def _old_rows(suite: Suite, labels: Sequence[str], like: SuiteFile) -> Iterator[int]:
    """Each test's row in the old file, or 0: by its ID, or else as it was carried over."""
    named = {label: row for row, label in reversed(like.ids_by_row.items())}
    numbers = [named.get(label, 0) if label else 0 for label in labels]
    unclaimed = set(like.table.row_numbers).difference(numbers)
    carried = {index: seed.row for index, seed in enumerate(suite.seeds) if seed.carried}
    for index, number in enumerate(numbers):
        yield number or (carried[index] if carried.get(index) in unclaimed else 0)


def _trimmed(cells: Sequence[str]) -> list[str]:
    return list(cells[: used_width(cells)])
