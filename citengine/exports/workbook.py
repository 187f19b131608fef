"""The Excel workbook: the tests, and the sheets that explain them."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from citengine.analysis.coverage.curve import percent_of
from citengine.coverage import PairState
from citengine.exports.listing import Listing
from citengine.exports.sheets import (
    HEADER,
    MAX_ROWS,
    PLAIN,
    REMARK,
    TITLE,
    Cell,
    Sheet,
    Style,
    check_fits,
    column_width,
    fits_in_cell,
    new_workbook,
    style,
)
from citengine.exports.wording import (
    CHANGE_TITLES,
    afresh,
    change_rows,
    keeping,
    masking,
    relations,
    seed_changes,
    spelled_out,
)
from citengine.model import FREE, Value, label
from citengine.suites import Origin, tally

_BLUE, _GREEN, _AMBER, _RED, _GREY = "#DCE9F9", "#E4F3E1", "#FFE3B3", "#A81E25", "#606979"
_PROSE = style(PLAIN, text_wrap=True)
_FIGURE = style(PLAIN, num_format="#,##0")
_TILE = style(align="center", border=1, border_color="#FFFFFF")
# Each origin and each state has its own font or mark, so that colour is never the only sign.
_ORIGINS = {
    Origin.SEED: style(PLAIN, bold=True, bg_color=_BLUE),
    Origin.CARRIED: style(PLAIN, bg_color="#ECEEF2"),
    Origin.FILLED: style(PLAIN, italic=True, bg_color=_GREEN),
    Origin.REPAIRED: style(PLAIN, bold=True, underline=1, bg_color=_AMBER),
    Origin.GENERATED: PLAIN,
}
_NEGATIVES = {origin: style(look, border=1, border_color=_RED) for origin, look in _ORIGINS.items()}
_PAIRS = {
    PairState.SEED: style(_TILE, bold=True, bg_color=_BLUE),
    PairState.COVERED: style(_TILE, bg_color=_GREEN),
    PairState.MISSING: style(_TILE, bold=True, font_color=_RED, bg_color="#FBD5D7"),
    PairState.INFEASIBLE: style(_TILE, font_color=_GREY, bg_color="#F1F2F4"),
}
_ALL_COVERED = style(_PAIRS[PairState.COVERED], num_format="0%")
_SOME_MISSING = style(_TILE, bold=True, bg_color=_AMBER, num_format="0.0%")
_CURVE_LINES = ("#3B5BDB", "solid"), (_GREY, "dash")
_SEEDS_LINE = "#15753F", "round_dot"

_LEGEND = {
    Origin.SEED: "Bold, on blue: a value that the seed gave.",
    Origin.CARRIED: "On grey: a value that was carried over from an earlier suite.",
    Origin.FILLED: "Italic, on green: a value chosen where the cell was open.",
    Origin.REPAIRED: "Underlined, on amber: a value that replaces another. See the changes.",
    Origin.GENERATED: "Plain: a value in a test that generation added.",
}
_CHANGES = ("Seed row", "Row in Tests", "Change", "Parameter", "Old value", "New value", "Reason")
# Longer text wraps, so that a table prints on one page at a size that can be read.
_CELL_WIDTH, _REASON_WIDTH = 18, 46
_MOST_POINTS = 1_000
_POINTS_PER_LETTER, _TALLEST = 6, 200
# A piece of this length fits in a cell even if each character needs an escape.
_PIECE = 4_000


def write_workbook(listing: Listing) -> bytes:
    above = _first_test_row(listing) - 1
    check_fits(listing.report.tests, above, listing.header, listing.column_texts)
    file = io.BytesIO()
    with new_workbook(file) as book:
        for add in (_tests, _coverage, _curve, _matrix, _faults, _changes, _model):
            add(book, listing)
    return file.getvalue()


def _first_test_row(listing: Listing) -> int:
    """The tests are under the header, and that is under the caveat."""
    return 3 if listing.caveat else 2


def _tests(book: Any, listing: Listing) -> None:
    sheet = Sheet(book, "Tests", list(map(column_width, listing.header, listing.column_texts)))
    if listing.caveat:
        sheet.say(listing.caveat, style=style(bold=True, font_color="#935600"))
    sheet.start_table(listing.header, len(listing.tests))
    suite, parameters = listing.suite, listing.model.parameters
    negative = [position for position, parameter in enumerate(parameters) if parameter.negatives]

    @cache
    def marked(position: int, code: int, member: Value | None, origin: Origin) -> Cell:
        looks = _NEGATIVES if code in parameters[position].negatives else _ORIGINS
        return sheet.cell(
            parameters[position].values[code] if member is None else member, looks[origin]
        )

    rows = listing.rows(sheet.cell, lambda text: sheet.cell(text) if text else None)
    for index, row in enumerate(rows):
        is_seed = suite and index < len(suite.seeds)
        for position in range(len(parameters)) if is_seed else negative:
            if (code := listing.tests[index].codes[position]) != FREE:
                origin = suite.origin(index, position) if suite else Origin.GENERATED
                member = listing.tests[index].members.get(position)
                row[position] = marked(position, code, member, origin)
        sheet.add(row)


def _coverage(book: Any, listing: Listing) -> None:
    sheet = Sheet(book, "Coverage", (26, 18, 80), grid=False)
    heading = style(PLAIN, bold=True, bottom=1)
    for title, facts in (("Suite", _verdict(listing)), ("Combinations", _counts(listing))):
        sheet.say(title, "", "", style=heading)
        for fact in facts:
            sheet.add(map(sheet.cell, fact, (_PROSE, _FIGURE, _PROSE)))
        sheet.say()
    if legend := list(_legend(listing)):
        sheet.say("Legend", "", "", style=heading)
        for name, look, meaning in legend:
            sheet.add([sheet.cell(name, look), sheet.cell(meaning)])


def _verdict(listing: Listing) -> Iterator[tuple[str, Value, str]]:
    report, bound = listing.report, listing.lower_bound
    valid, complete = ("Yes" if holds else "No" for holds in (report.valid, report.complete))
    yield "Model", listing.model.name, ""
    yield "Strength", report.strength, "The number of parameters in each combination."
    if higher := relations(listing.model, report.strength):
        yield "Relations", len(higher), f"They add {'; '.join(higher)}."
    yield "Valid", valid, "Whether every test satisfies the constraints."
    yield "Complete", complete, listing.caveat or "Every feasible combination is covered."
    suite = listing.suite
    minimal = f"No complete suite{keeping(suite)} is smaller. {afresh(suite)}".strip()
    yield "Tests", report.tests, minimal if listing.minimal else ""
    if suite:
        yield "Seeds", suite.seed_count, "The tests that you brought."
    if suite and suite.carried_count:
        yield "Carried over", suite.carried_count, "The other tests from an earlier suite."
    if suite and suite.updated:
        yield "Update", "", f"{tally(suite)}. See Test changes."
    yield "Lower bound", bound.size, bound.reason
    for note in suite.planning.notes if suite else ():
        yield "Note", "", note.message


def _counts(listing: Listing) -> Iterator[tuple[str, Value, str]]:
    report = listing.report
    yield "Feasible", report.feasible, "Those that some valid test can hold."
    if listing.suite:
        by_seeds = listing.suite.covered_by_seeds
        added = report.covered - by_seeds
        carried = any(seed.carried for seed in listing.suite.seeds)
        keepers = "the seeds" + " and the carried-over tests" * carried
        yield "Covered by the seeds", by_seeds, f"By the cells that {keepers} kept."
        yield "Added by generation", added, "By filled cells, repaired cells and new tests."
    else:
        yield "Covered", report.covered, "By the valid tests."
    yield "Missing", report.missing, "Feasible, but in no test."
    causes = "the constraints" + " or by negative values" * bool(listing.model.negative_cells)
    yield "Infeasible", report.infeasible, f"Ruled out by {causes}, so they need no test."


def _legend(listing: Listing) -> Iterator[tuple[str, Style, str]]:
    if listing.suite and listing.suite.seeds:
        absent = {
            Origin.SEED: not listing.suite.seed_count,
            Origin.CARRIED: not any(seed.carried for seed in listing.suite.seeds),
        }
        for origin, meaning in _LEGEND.items():
            if not absent.get(origin):
                yield origin.capitalize(), _ORIGINS[origin], meaning
    if listing.model.negative_cells:
        yield "Negative", _NEGATIVES[Origin.GENERATED], f"In a red box. {masking(listing.report)}"
    if listing.suite and any(listing.suite.free):
        yield "*", PLAIN, "Any value will do, but for a negative one."


def _curve(book: Any, listing: Listing) -> None:
    review, curve = listing.review, listing.review.curve
    lines = [
        (f"Strength {each.strength}", each.covered, each.feasible, look)
        for each, look in zip(review.curves, _CURVE_LINES, strict=False)
    ]
    if curve.seeds:
        lines.append(("Seeds alone", curve.by_seeds, curve.feasible, _SEEDS_LINE))
    sheet = Sheet(book, "Curve", [10] + [14] * len(lines))
    sheet.say("Coverage, if only the first tests are run", style=TITLE)
    sheet.say(review.why_no_next_curve, style=REMARK)
    header_row = sheet.length
    titles = (title for title, *_ in lines)
    sheet.say("Tests run", *titles, style=style(HEADER, align="right", valign="bottom"))
    for tests in curve.steps(_MOST_POINTS):
        shares = [
            sheet.cell(_share(covered[tests], feasible), style(num_format="0.0%"))
            for _, covered, feasible, _ in lines
            if tests < len(covered)
        ]
        sheet.add([sheet.cell(tests, style(num_format="#,##0")), *shares])

    chart = _empty_chart(book, curve.tests)
    for column, (*_, (colour, dashes)) in enumerate(lines, 1):
        chart.add_series(
            {
                "name": ["Curve", header_row, column],
                "categories": ["Curve", header_row + 1, 0, sheet.length - 1, 0],
                "values": ["Curve", header_row + 1, column, sheet.length - 1, column],
                "line": {"color": colour, "dash_type": dashes, "width": 2},
            }
        )
    sheet.worksheet.insert_chart(header_row, 5, chart)


def _empty_chart(book: Any, tests: int) -> Any:
    chart = book.add_chart({"type": "scatter", "subtype": "straight"})
    chart.set_size({"width": 832, "height": 416})
    chart.set_title({"none": True})
    chart.set_legend({"position": "top"})
    across = {"name": "Tests run", "min": 0, "max": max(tests, 1), "num_format": "#,##0"}
    chart.set_x_axis(across | {"major_unit": 1 if tests <= 20 else None})
    up = {"name": "Covered", "min": 0, "max": 1, "num_format": "0%"}
    chart.set_y_axis(up | {"major_gridlines": {"visible": True, "line": {"color": "#E3E6EB"}}})
    return chart


def _share(covered: int, feasible: int) -> float:
    return round(percent_of(covered, feasible) / 100, 3)


def _matrix(book: Any, listing: Listing) -> None:
    """No heading here is a bare parameter's name, or the reader could take it for the tests."""
    model, (matrix, why_not) = listing.model, listing.matrix
    if matrix is None:
        Sheet(book, "Pair matrix", [100]).say(why_not, style=_PROSE)
        return

    def of_parameters(covered: int, feasible: int) -> tuple[str | float, Style]:
        if not feasible:
            return "", _PAIRS[PairState.INFEASIBLE]
        return _share(covered, feasible), _ALL_COVERED if covered == feasible else _SOME_MISSING

    def of_values(state: PairState, first: int) -> tuple[str | float, Style]:
        return {PairState.MISSING: "!", PairState.INFEASIBLE: "–"}.get(state, first), _PAIRS[state]

    shown = list(model.concrete)
    labels = [f"{position + 1}. {model.names[position]}" for position in shown]
    key = "For each two parameters, the share of their feasible pairs that the tests cover."
    feasible, covered, _ = (counts[shown][:, shown] for counts in matrix.by_parameter())
    _square(book, "Pair matrix", key, labels, 8, of_parameters, (covered, feasible))

    is_once = listing.report.negative_tests == "once"
    each = (model.parameters[p] for p in shown)
    labels = [f"{p.name} = {p.labels[code]}" for p in each for code in p.present]
    key = (
        "The number of the first test that covers the pair, bold on blue if a seed covers it. "
        f"! is missing, and – is infeasible{', or needs no covering' * is_once}."
    )
    values = [value for p in shown for value in range(*matrix.starts[p : p + 2])]
    states, first = (cells[values][:, values] for cells in matrix.by_value())
    _square(book, "Value pairs", key, labels, len(str(first.max())) + 3, of_values, (states, first))


def _square(
    book: Any,
    title: str,
    key: str,
    labels: Sequence[str],
    width: int,
    content: Callable[..., tuple[str | float, Style]],
    arrays: Sequence[Any],
) -> None:
    """`content` gives a cell from its entry in each of the square `arrays`."""
    label_width = column_width("", labels)
    sheet = Sheet(book, title, [label_width] + [width] * len(labels), grid=False)
    sheet.say(key, style=REMARK)
    sheet.worksheet.set_row(sheet.length, min(label_width * _POINTS_PER_LETTER, _TALLEST))
    upright = style(HEADER, align="center", valign="bottom", rotation=90)
    sheet.add([sheet.cell("", HEADER), *(sheet.cell(text, upright) for text in labels)])
    sheet.worksheet.freeze_panes(sheet.length, 1)
    cell = cache(lambda *entries: sheet.cell(*content(*entries)))
    for text, *rows in zip(labels, *arrays, strict=True):
        sheet.add([sheet.cell(text, HEADER), *map(cell, *(row.tolist() for row in rows))])


def _faults(book: Any, listing: Listing) -> None:
    report, first_row = listing.report, _first_test_row(listing)
    if report.missing:
        rows = [(spelled_out(values),) for values in report.missing_tuples]
        sheet = _table(book, "Missing", ["Missing combination"], rows)
        if more := report.missing - len(rows):
            sheet.say(f"and {more:,} more", style=REMARK)
    if report.invalid:
        invalid = [(first_row + test.index, test.reason) for test in report.invalid_tests]
        _table(book, "Invalid tests", ["Row in Tests", "Reason"], invalid)


def _changes(book: Any, listing: Listing) -> None:
    if suite := listing.suite:
        changes = seed_changes(suite, _first_test_row(listing))
        sheet = _table(book, "Seed changes", _CHANGES, changes)
        if not changes:
            unchanged = "No seed was repaired." if suite.updated else "No seed was changed."
            sheet.say(unchanged if suite.seed_count else "The suite has no seeds.")
        if rows := list(change_rows(suite, _first_test_row(listing))):
            _table(book, "Test changes", ("Test ID", "Row in Tests", *CHANGE_TITLES[2:]), rows)


def _table(book: Any, title: str, header: Sequence[str], rows: Sequence[Sequence[Value]]) -> Sheet:
    """Its last column holds prose."""
    widths = [
        min(column_width(name, {label(row[column]) for row in rows}), _CELL_WIDTH)
        for column, name in enumerate(header[:-1])
    ]
    sheet = Sheet(book, title, [*widths, _REASON_WIDTH if widths[1:] else 2 * _REASON_WIDTH])
    rows = _within(MAX_ROWS - 1, rows)
    sheet.start_table(header, len(rows))
    for row in rows:
        sheet.say(*row, style=_PROSE)
    return sheet


def _model(book: Any, listing: Listing) -> None:
    sheet, code = Sheet(book, "Model", [120], grid=False), style(font_name="Consolas", font_size=10)
    rows = [(piece,) for line in listing.model_lines for piece in _pieces(line)]
    for row in _within(MAX_ROWS, rows):
        sheet.say(*row, style=code)


def _pieces(line: str) -> list[str]:
    """A line too long for a cell runs on in the rows below."""
    if fits_in_cell(line):
        return [line]
    return [line[start : start + _PIECE] for start in range(0, len(line), _PIECE)]


def _within(room: int, rows: Sequence[Sequence[Value]]) -> Sequence[Sequence[Value]]:
    if len(rows) <= room:
        return rows
    return [*rows[: room - 1], (f"{len(rows) - room + 1:,} more rows do not fit in a sheet.",)]
