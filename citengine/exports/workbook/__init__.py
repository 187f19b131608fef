"""The XLSX export. This package loads openpyxl, so it is imported only when it is used."""

from citengine.exports.listing import Listing
from citengine.exports.workbook.curve import add_curve
from citengine.exports.workbook.matrix import add_matrix
from citengine.exports.workbook.reports import add_coverage, add_faults, add_model, add_seed_changes
from citengine.exports.workbook.sheet import Book
from citengine.exports.workbook.tests import add_tests, check_fits

_SHEETS = (add_tests, add_coverage, add_curve, add_matrix, add_faults, add_seed_changes, add_model)


def write_workbook(listing: Listing) -> bytes:
    check_fits(listing)
    with Book() as book:
        for add_sheets in _SHEETS:
            add_sheets(book, listing)
        return book.to_bytes()
