"""The report's lists: missing tuples, invalid tests, seed changes, the tests and the model."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from citengine.exports.listing import Listing
from citengine.exports.report.markup import Html, and_more, joined, legend, remark, table, tag
from citengine.exports.wording import seed_changes
from citengine.model import label
from citengine.suites.suite import Origin
from citengine.wording import counted

MOST_MISSING = 200
MOST_ROWS = 2_000
MOST_CELLS = 100_000
MOST_MODEL_LINES = 5_000

# In letters: a printed page, a cell's padding, and the widest that a column is before it wraps.
_PAGE, _PADDING, _WIDEST = 112, 3, 30
_ORIGINS: dict[str, str] = {
    Origin.SEED: "given by the seed",
    Origin.FILLED: "left open by the seed",
    Origin.REPAIRED: "repaired",
}


def missing(listing: Listing) -> Html:
    report = listing.report
    if report.complete:
        return Html()
    shown = report.missing_tuples[:MOST_MISSING]
    items = (
        tag("li", (tag("span", f"{name} = ", tag("b", label(v))) for name, v in values.items()))
        for values in shown
    )
    lead = f"{counted(report.missing, 'feasible ' + report.noun)} in no valid test."
    more = and_more(report.missing - len(shown), "The command “citengine coverage” filters them.")
    return joined(
        [tag("p.lead", lead), tag("div.scroll.short", tag("ul.tuples", items), tabindex=0), more]
    )


def invalid(listing: Listing) -> Html:
    found = listing.report.invalid_tests
    if not found:
        return Html()
    rows = ([str(test.index + 1), str(test.row), test.reason] for test in found[:MOST_ROWS])
    return joined(
        [table(["Test", "Row", "Reason"], rows, "prose"), and_more(len(found) - MOST_ROWS)]
    )


def changes(listing: Listing) -> Html:
    found = seed_changes(listing.suite, 1) if listing.suite else []
    if not found:
        return Html()
    header = ["Seed row", "Test", "Change", "Parameter", "Old value", "New value", "Reason"]
    rows = (map(label, change) for change in found[:MOST_ROWS])
    return joined([table(header, rows, "prose"), and_more(len(found) - MOST_ROWS)])


def tests(listing: Listing) -> Html:
    """Blocks of columns, side by side on a screen and one under another on paper."""
    if not listing.tests:
        return remark("The suite has no tests.")
    suite, curve, width = listing.suite, listing.review.curve, len(listing.model.names)
    bad = {test.index for test in listing.report.invalid_tests}
    negative = {position for position, _ in listing.model.negative_cells}
    cell = cache(tag)
    rows = []
    shown = min(MOST_ROWS, MOST_CELLS // len(listing.header))
    for index, texts in enumerate(islice(listing.rows(label), shown)):
        kinds = ["td"] * len(texts)
        if suite and index < len(suite.seeds):
            kinds[:width] = (f"td.{suite.origin(index, position)}" for position in range(width))
        for position in negative:
            kinds[position] += ".negative" * listing.is_negative(index, position)
        so_far = "invalid" if index in bad else f"{curve.percent(index + 1):.1f}%"
        rows.append([cell("td.so-far", so_far), *map(cell, kinds, texts)])
    header = ["Coverage", *listing.header]
    blocks = (
        tag(
            "table",
            tag("thead", tag("tr", tag("th", "#"), (tag("th", title) for title in header[block]))),
            tag(
                "tbody",
                (
                    tag(
                        "tr.invalid" if index in bad else "tr",
                        tag("th", str(index + 1)),
                        row[block],
                    )
                    for index, row in enumerate(rows)
                ),
            ),
        )
        for block in _blocks(listing)
    )
    meanings: dict[str, str] = {**_ORIGINS} if suite and suite.seeds else {}
    if negative:
        meanings["negative"] = "a negative value"
    keys = legend((tag(f"i.{kind}", "Aa"), text) for kind, text in meanings.items())
    return joined(
        [
            keys if meanings else "",
            tag("div.scroll.tests", blocks, tabindex=0),
            and_more(len(listing.tests) - len(rows), "A CSV or XLSX export has them all."),
        ]
    )


def _blocks(listing: Listing) -> Iterator[slice]:
    """Columns that fit on a page together. Column 0 is the coverage so far."""
    start, used = 0, len("Coverage") + _PADDING
    columns = zip(listing.header, listing.column_texts, strict=True)
    for column, (title, texts) in enumerate(columns, 1):
        width = min(max(map(len, [title, *texts])), _WIDEST) + _PADDING
        if used + width > _PAGE:
            yield slice(start, column)
            start, used = column, 0
        used += width
    yield slice(start, None)


def model(listing: Listing) -> Html:
    if not listing.model.text:
        return Html()
    lines = re.split(r"\r\n|\r|\n", listing.model.text.rstrip())
    listed = tag("ol.model", (tag("li", line) for line in lines[:MOST_MODEL_LINES]))
    return joined([tag("div.scroll", listed, tabindex=0), and_more(len(lines) - MOST_MODEL_LINES)])
