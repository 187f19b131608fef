"""The XLSX export. This package loads openpyxl, so it is imported only when it is used."""

import io

from openpyxl import Workbook

from citengine.exports.workbook.reports import add_coverage, add_model, add_seed_changes
from citengine.exports.workbook.tests import add_tests, check_fits
from citengine.generation.suite import Suite


def write_workbook(suite: Suite) -> bytes:
    check_fits(suite)
    book = Workbook(write_only=True)
    book.properties.creator = "citengine"
    for add_sheet in (add_tests, add_coverage, add_seed_changes, add_model):
        add_sheet(book, suite)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
