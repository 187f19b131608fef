"""The coverage report: one HTML file that needs no other."""

import re
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import Any

import numpy as np

from citengine.analysis.coverage.curve import MILESTONES, percent_of
from citengine.coverage import PairMatrix, Review
from citengine.exports import wording
from citengine.exports.listing import Listing
from citengine.exports.pages import ASSETS, TEMPLATES, render
from citengine.model import label
from citengine.suites import tally
from citengine.suites.ids import id_column

# How much of each list is shown.
MOST = {"notes": 10, "weakest": 8, "missing": 200, "rows": 2_000, "cells": 100_000, "lines": 5_000}

# In letters: a printed page, a cell's padding, and the widest that a column is before it wraps.
_PAGE, _PADDING, _WIDEST = 112, 3, 30
_TOLD = re.compile(r"\b(defect|bug|comment|note|remark)s?\b", re.IGNORECASE)
_STYLES = TEMPLATES / "page.css", ASSETS / "curve.css", ASSETS / "matrix.css"
_MODULES = [ASSETS / name for name in ("dom.js", "curve.js", "labels.js", "grid.js", "matrix.js")]


def write_report(listing: Listing, heading: str = "", remarks: str = "") -> bytes:
    """`heading` takes the place of the model's name. Each line of `remarks` is a paragraph."""
    model, suite, (matrix, why_no_matrix) = listing.model, listing.suite, listing.matrix
    style = "".join(path.read_text("utf-8") for path in (*_STYLES, TEMPLATES / "report.css"))
    # A module inside a page cannot import another, so they are joined into one.
    modules = "".join(path.read_text("utf-8") for path in (*_MODULES, TEMPLATES / "report.js"))
    script = re.sub(r"^import .*\n", "", modules, flags=re.MULTILINE)
    page = render(
        TEMPLATES / "report.html",
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}",
        data=drawing_data(listing.review) | (_pair_data(matrix) if matrix else {}),
        listing=listing,
        heading=heading,
        remarks=remarks.splitlines(),
        setbacks=list(_setbacks(listing)),
        matrix=matrix,
        why_no_matrix=why_no_matrix,
        relations=wording.relations(model, listing.report.strength),
        changes=wording.seed_changes(suite, 1) if suite else [],
        test_changes=list(wording.change_rows(suite, 1)) if suite else [],
        tally=tally(suite) if suite and suite.updated else None,
        tests=list(_tests(listing)),
        blocks=list(_blocks(listing)),
        most=MOST,
        milestones=MILESTONES,
        wording=wording,
        label=label,
        percent_of=percent_of,
    )
    return page.encode(errors="backslashreplace")


def drawing_data(review: Review) -> dict[str, Any]:
    """What the scripts in `ASSETS` draw from, as JSON. A negative value has its `~`."""
    is_once = review.report.negative_tests == "once"
    return {
        "curves": [
            {
                "strength": curve.strength,
                "noun": wording.curve_noun(curve.strength, review.report.mixed),
                "feasible": curve.feasible,
                "covered": curve.covered,
                "bySeeds": curve.by_seeds,
            }
            for curve in review.curves
        ],
        "parameters": [
            {
                "name": parameter.name,
                "values": list(
                    map(parameter.marked_label, parameter.present if review.matrix else ())
                ),
                "exempt": sorted(parameter.negatives) if is_once else [],
                "abstract": position in review.model.abstract,
            }
            for position, parameter in enumerate(review.model.parameters)
        ],
    }


def _pair_data(matrix: PairMatrix) -> dict[str, object]:
    """`counts` has the arrays of `PairCounts`. `pairs` has first test * 4 + `PairState`, value by
    value, below the diagonal."""
    states, first = matrix.by_value()
    arrays = {"counts": matrix.by_parameter(), "pairs": np.tril(first.astype(int) * 4 + states)}
    return {"starts": matrix.starts} | {
        name: b64encode(zlib.compress(np.array(numbers, "<u4").tobytes())).decode()
        for name, numbers in arrays.items()
    }


def _allowed(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _setbacks(listing: Listing) -> Iterator[tuple[list[str], str, tuple[str, ...]]]:
    """The tests that failed or are blocked, together where their rows tell the same: their names,
    their status, and what is told.
    """
    if (execution := listing.review.execution) is None:
        return
    titles = listing.extra_columns
    ids = id_column(titles)
    told = [at for at, title in enumerate(titles) if _TOLD.search(title)]
    for wanted in ("failed", "blocked"):
        names = defaultdict(list)
        for index, test in enumerate(listing.tests):
            if execution.statuses[index] == wanted:
                cells = tuple(test.extras[at] for at in told if test.extras[at])
                names[cells].append(f"Test {index + 1}" if ids is None else test.extras[ids])
        yield from ((some, wanted, cells) for cells, some in names.items())


def _tests(listing: Listing) -> Iterator[tuple[bool, list[tuple[str, str]]]]:
    """Whether each test is invalid, and the class and text of its cells, after its coverage."""
    suite, curve, model = listing.suite, listing.review.curve, listing.model
    invalid = {test.index for test in listing.report.invalid_tests}
    shown = min(MOST["rows"], MOST["cells"] // len(listing.header))
    for index, texts in enumerate(islice(listing.rows(label), shown)):
        kinds = [""] * len(texts)
        for position, code in enumerate(listing.tests[index].codes):
            if suite and index < len(suite.seeds):
                kinds[position] = suite.origin(index, position).value
            if code in model.parameters[position].negatives:
                kinds[position] = f"{kinds[position]} negative".lstrip()
        so_far = "invalid" if index in invalid else f"{curve.percent(index + 1):.1f}%"
        yield index in invalid, [("so-far", so_far), *zip(kinds, texts, strict=True)]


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
