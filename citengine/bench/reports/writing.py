"""A report as HTML, CSV or XLSX."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from citengine.bench.reports.sections import Cell, Figure, Section, shown
from citengine.errors import OptionError
from citengine.exports.pages import render
from citengine.exports.sheets import REMARK, TITLE, Sheet, column_width, new_workbook
from citengine.formats.tables.cells import guard

EXTENSIONS = ("html", "csv", "xlsx")
_TEMPLATES = Path(__file__).with_name("templates")
_SHEET_TITLE = 31


def check_extension(extension: str) -> None:
    if extension not in EXTENSIONS:
        raise OptionError(f"A report is written as .html, .csv or .xlsx, and not '.{extension}'.")


def write(sections: Sequence[Section], extension: str, title: str) -> bytes:
    check_extension(extension)
    if extension == "html":
        page = render(_TEMPLATES / "campaign.html", title=title, findings=markup(sections))
        return page.encode(errors="backslashreplace")
    return _csv(sections) if extension == "csv" else _workbook(sections)


def markup(sections: Sequence[Section]) -> str:
    """The sections as HTML, for a page that has the `stylesheet`."""
    template = _TEMPLATES / "findings.html"
    return render(template, sections=sections, shown=shown, numeric_columns=numeric_columns)


def stylesheet() -> str:
    return (_TEMPLATES / "charts.css").read_text(encoding="utf-8")


def numeric_columns(section: Section) -> list[bool]:
    columns = zip(*section.rows, strict=True)
    return [not all(isinstance(cell, str) for cell in column) for column in columns]


def _csv(sections: Sequence[Section]) -> bytes:
    """The tables one below another, each under its title."""
    text = io.StringIO()
    for section in sections:
        rows = [[f"# {section.title}"], section.header, *section.rows, []]
        csv.writer(text).writerows(
            [guard(cell) if isinstance(cell, str) else _plain(cell) for cell in row] for row in rows
        )
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _workbook(sections: Sequence[Section]) -> bytes:
    file = io.BytesIO()
    with new_workbook(file) as book:
        for section in sections:
            columns = zip(section.header, *section.rows, strict=True)
            widths = [column_width(str(top), map(shown, rest)) for top, *rest in columns]
            sheet = Sheet(book, section.title[:_SHEET_TITLE], widths)
            sheet.say(section.title, style=TITLE)
            sheet.say(section.note, style=REMARK)
            sheet.start_table(section.header, len(section.rows))
            for row in section.rows:
                sheet.say(*map(_plain, row))
    return file.getvalue()


def _plain(cell: Cell) -> str | float:
    if isinstance(cell, Figure):
        return float(f"{cell.value:.8g}")
    return "" if cell is None else cell
