"""The sheet of tests."""

from functools import lru_cache
from itertools import chain

from citengine.errors import LimitError
from citengine.exports.listing import Listing
from citengine.exports.workbook import styles
from citengine.exports.workbook.sheet import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_ROWS,
    Book,
    column_width,
    fits_in_cell,
)
from citengine.model import FREE
from citengine.suites.suite import Origin


def first_test_row(listing: Listing) -> int:
    """The tests are under the header, and that is under the caveat."""
    return 3 if listing.caveat else 2


def check_fits(listing: Listing) -> None:
    """Refuses a suite that Excel would cut short."""
    header, room = listing.header, MAX_ROWS + 1 - first_test_row(listing)
    if listing.report.tests > room:
        raise _past_excel(f"The suite has {listing.report.tests:,} tests", room)
    if len(header) > MAX_COLUMNS:
        raise _past_excel(f"The suite has {len(header):,} columns", MAX_COLUMNS)
    for column, (title, texts) in enumerate(zip(header, listing.column_texts, strict=True), 1):
        if not all(map(fits_in_cell, chain([title], texts))):
            raise _past_excel(f"A cell in column {column} has too many characters", MAX_CELL_LENGTH)


def _past_excel(fault: str, limit: int) -> LimitError:
    return LimitError(f"{fault}, and Excel's limit is {limit:,}. Export it as CSV instead.")


def add_tests(book: Book, listing: Listing) -> None:
    sheet = book.add_sheet("Tests", map(column_width, listing.header, listing.column_texts))
    if listing.caveat:
        sheet.say(listing.caveat, styles.WARNING)
    sheet.start_table(listing.header, len(listing.tests))
    # `typed` keeps True apart from 1.
    cell = lru_cache(maxsize=None, typed=True)(sheet.cell)
    suite, parameters = listing.suite, listing.model.parameters
    negative = [position for position, parameter in enumerate(parameters) if parameter.negatives]
    for index, row in enumerate(listing.rows(cell, lambda text: text and sheet.cell(text))):
        is_seed = suite and index < len(suite.seeds)
        for position in range(len(parameters)) if is_seed else negative:
            if (code := listing.tests[index].codes[position]) != FREE:
                origin = suite.origin(index, position) if suite else Origin.GENERATED
                looks = styles.NEGATIVES if listing.is_negative(index, position) else styles.ORIGINS
                row[position] = cell(parameters[position].values[code], looks[origin])
        sheet.add(row)
