"""A report as HTML, CSV or XLSX."""

import csv
import io
from collections.abc import Sequence
from importlib.resources import files

from citengine.bench.reports.sections import Cell, Figure, Section, shown
from citengine.errors import OptionError
from citengine.exports.report.markup import Html, tag
from citengine.formats.tables.formulas import guard
from citengine.wording import counted

EXTENSIONS = ("html", "csv", "xlsx")
_SHEET_TITLE = 31


def check_extension(extension: str) -> None:
    if extension not in EXTENSIONS:
        raise OptionError(f"A report is written as .html, .csv or .xlsx, and not '.{extension}'.")


def write(sections: Sequence[Section], extension: str, title: str) -> bytes:
    check_extension(extension)
    if extension == "html":
        return _page(sections, title).encode(errors="backslashreplace")
    return _csv(sections) if extension == "csv" else _workbook(sections)


def numeric_columns(section: Section) -> list[bool]:
    columns = zip(*section.rows, strict=True)
    return [not all(isinstance(cell, str) for cell in column) for column in columns]


def markup(sections: Sequence[Section]) -> Html:
    return tag("div.findings", map(_section, sections))


def _section(section: Section) -> Html:
    kinds = [".number" * is_numeric for is_numeric in numeric_columns(section)]

    def row(name: str, cells: Sequence[Cell]) -> Html:
        return tag("tr", (tag(name + k, shown(cell)) for k, cell in zip(kinds, cells, strict=True)))

    body = tag("tbody", (row("td", cells) for cells in section.rows))
    sheet = tag(
        "div.sheet", tag("table", tag("thead", row("th", section.header)), body), tabindex=0
    )
    content = [tag("p.note", section.note) if section.note else "", section.chart, sheet]
    if section.is_long:
        summary = tag("summary", section.title, tag("span", counted(len(section.rows), "row")))
        return tag("section", tag("details", summary, content), aria_label=section.title)
    return tag("section", tag("h2", section.title), content, aria_label=section.title)


def _page(sections: Sequence[Section], title: str) -> str:
    sheets = (files("citengine.exports.report") / "report.css", files(__package__) / "charts.css")
    head = tag(
        "head",
        Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        tag("title", f"{title}: benchmark report"),
        tag("style", Html("".join(sheet.read_text("utf-8") for sheet in sheets))),
    )
    header = tag("header", tag("p.kicker", "Benchmark report"), tag("h1", title))
    page = tag("html", head, tag("body", header, tag("main", markup(sections))), lang="en")
    return f"<!doctype html>\n{page}\n"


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
    # openpyxl is slow to load.
    from citengine.exports.workbook.sheet import Book, column_width, shortened
    from citengine.exports.workbook.styles import REMARK, TITLE

    with Book() as book:
        for section in sections:
            columns = zip(section.header, *section.rows, strict=True)
            widths = [column_width(str(top), map(shown, rest)) for top, *rest in columns]
            sheet = book.add_sheet(section.title[:_SHEET_TITLE], widths)
            sheet.say(section.title, TITLE)
            sheet.say(shortened(section.note), REMARK)
            sheet.start_table(section.header, len(section.rows))
            for row in section.rows:
                cells = (shortened(c) if isinstance(c, str) else _plain(c) for c in row)
                sheet.add([sheet.cell(cell) for cell in cells])
        return book.to_bytes()


def _plain(cell: Cell) -> str | float:
    if isinstance(cell, Figure):
        return float(f"{cell.value:.8g}")
    return "" if cell is None else cell


def stylesheet() -> str:
    """The styles that `markup` needs."""
    return (files(__package__) / "charts.css").read_text(encoding="utf-8")
