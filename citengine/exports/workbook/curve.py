"""The sheet with the coverage curve, as figures and as a native chart."""

from typing import Any

from openpyxl.chart import Reference, ScatterChart, Series
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties

from citengine.analysis.coverage.curve import percent_of
from citengine.exports.listing import Listing
from citengine.exports.workbook import styles
from citengine.exports.workbook.sheet import Book, Sheet

_MOST_POINTS = 1_000
_POINT = 12_700
_CHOSEN, _NEXT, _SEEDS = ("3B5BDB", "solid"), ("606979", "dash"), ("15753F", "sysDot")


def add_curve(book: Book, listing: Listing) -> None:
    review, curve = listing.review, listing.review.curve
    lines = [
        (f"Strength {each.strength}", each.covered, each.feasible, look)
        for each, look in zip(review.curves, (_CHOSEN, _NEXT), strict=False)
    ]
    if curve.seeds:
        lines.append(("Seeds alone", curve.by_seeds, curve.feasible, _SEEDS))
    sheet = book.add_sheet("Curve", [10] + [14] * len(lines))
    sheet.say("Coverage, if only the first tests are run", styles.TITLE)
    sheet.say(review.why_no_next_curve, styles.REMARK)
    header = ["Tests run", *(title for title, *_ in lines)]
    sheet.add([sheet.cell(title, styles.FIGURE_HEADER) for title in header])
    top = sheet.length
    for tests in curve.steps(_MOST_POINTS):
        shares = [
            sheet.cell(round(percent_of(covered[tests], feasible) / 100, 3), styles.SHARE)
            for _, covered, feasible, _ in lines
            if tests < len(covered)
        ]
        sheet.add([sheet.cell(tests, styles.COUNT), *shares])
    chart = _chart(sheet, top, [look for *_, look in lines], curve.tests)
    sheet.frame.add_chart(chart, f"F{top}")


def _chart(sheet: Sheet, top: int, looks: list[tuple[str, str]], tests: int) -> Any:
    chart: Any = ScatterChart(scatterStyle="lineMarker", varyColors=False)
    chart.width, chart.height, chart.roundedCorners = 22, 11, False
    chart.legend.position = "t"
    for axis, title, most, shape in (
        (chart.x_axis, "Tests run", max(tests, 1), "#,##0"),
        (chart.y_axis, "Covered", 1, "0%"),
    ):
        axis.title, axis.number_format, axis.delete = title, shape, False
        axis.title.overlay = False
        axis.scaling.min, axis.scaling.max = 0, most
    chart.x_axis.majorGridlines, chart.x_axis.axPos = None, "b"
    chart.x_axis.majorUnit = 1 if tests <= 20 else None
    chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill="E3E6EB"))
    run = Reference(sheet.frame, 1, top + 1, 1, sheet.length)
    for column, (colour, dashes) in enumerate(looks, 2):
        shares = Reference(sheet.frame, column, top, column, sheet.length)
        series: Any = Series(shares, run, title_from_data=True)
        series.smooth, series.marker.symbol = False, "none"
        line = series.graphicalProperties.line
        line.solidFill, line.dashStyle, line.width = colour, dashes, 2 * _POINT
        chart.series.append(series)
    return chart
