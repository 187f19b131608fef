"""The report's pair matrix. The parameters are drawn here, and report.js opens them into values."""

import json
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from citengine.analysis.coverage.curve import percent_of
from citengine.analysis.coverage.matrix import PairCounts, PairMatrix
from citengine.exports.listing import Listing
from citengine.exports.report.markup import Html, joined, legend, remark, table, tag
from citengine.model import Model

# From a percentage up. They differ in lightness too, so that colour is not the only sign.
_LEVELS = {100: "100%", 90: "90% or more", 75: "75% or more", 50: "50% or more", 0: "below 50%"}
_SIDE, _LARGEST_CELL, _CELL_WITH_TEXT, _CELL_WITH_GAP, _LABEL_HEIGHT = 500, 84, 26, 8, 16
_LONGEST_LABEL, _LETTER_WIDTH = 18, 6.8
_WEAKEST = 8


def section(listing: Listing) -> Html:
    matrix, why_not = listing.matrix
    if matrix is None:
        return remark(why_not)
    model, weakest = listing.model, matrix.weakest(_WEAKEST)
    keys = legend((tag(f"i.swatch.from{least}"), text) for least, text in _LEVELS.items())
    figure = tag("figure", _picture(model, matrix.by_parameter()), keys if weakest else "")
    rows = [
        [
            tag("button", f"{model.names[a]} × {model.names[b]}", data_row=b, data_column=a),
            f"{covered:,} of {feasible:,}",
            f"{percent_of(covered, feasible):.1f}%",
        ]
        for a, b, covered, feasible in weakest
    ]
    row, column = (weakest[0].other, weakest[0].one) if weakest else (1, 0)
    aside = tag(
        "aside",
        tag("div", _values_panel(), id="values", hidden="", data_row=row, data_column=column),
        table(["Weakest parameters", "Pairs", "Covered"], rows, "numbers") if rows else "",
    )
    return joined(
        [
            tag(
                "p.lead",
                "For each two parameters, the share of their feasible pairs that the tests cover.",
                tag("span.screen", " Choose a cell to see it value by value."),
            ),
            tag("div.beside", figure, aside),
            tag("script", _data(model, matrix), type="application/json", id="pairs"),
        ]
    )


def _values_panel() -> Iterator[Html]:
    yield tag("h3", "Value by value")
    rows, columns = (tag("select", aria_label=name) for name in ("Rows", "Columns"))
    yield tag("p.choice", rows, "×", columns)
    yield tag("div.scroll.short", tag("table.values"), tabindex=0)
    yield tag("p.remark", role="status")
    yield legend(
        [
            (tag("i.covered", "3"), "first test to cover it"),
            (tag("i.seed", "3"), "covered by a seed"),
            (tag("i.missing", "!"), "missing"),
            (tag("i.infeasible", "–"), "infeasible"),
        ]
    )


def _picture(model: Model, counts: PairCounts) -> Html:
    """The lower triangle, in which a cell is one unit: parameter p's row starts at y = p - 1."""
    side = len(model.names) - 1
    cell = min(_SIDE / side, _LARGEST_CELL)
    percents = counts.covered * 100 // np.maximum(counts.feasible, 1)
    levels = np.select([percents >= least for least in _LEVELS], list(_LEVELS))
    outlines: dict[int, list[str]] = defaultdict(list)
    texts = []
    for y in range(side):
        x = 0
        for level, run in groupby(levels[y + 1, : y + 1].tolist()):
            length = len(list(run))
            outlines[level].append(f"M{x} {y}h{length}v1H{x}")
            x += length
        if cell >= _CELL_WITH_TEXT:
            for x in range(y + 1):
                text = f"{percents[y + 1, x]}{'%' * (cell > 1.5 * _CELL_WITH_TEXT)}"
                place = {"x": round((x + 0.5) * cell, 1), "y": round((y + 0.5) * cell + 4, 1)}
                texts.append(tag(f"text.share.from{levels[y + 1, x]}", text, **place))
    shapes = [tag(f"path.from{level}", d="".join(runs)) for level, runs in outlines.items()]
    if cell >= _CELL_WITH_GAP:
        gaps = "".join(f"M0 {n}H{side}M{n} 0V{side}" for n in range(1, side))
        shapes.append(tag("path.gaps", d=gaps))
    shapes.append(tag("rect.cursor", width=1, height=1, visibility="hidden"))
    cells = tag("g", tag("title"), shapes, id="cells", transform=f"scale({cell})")

    names = [n if len(n) <= _LONGEST_LABEL else n[: _LONGEST_LABEL - 1] + "…" for n in model.names]
    margin = round(max(map(len, names)) * _LETTER_WIDTH) + 12
    for index in range(0, side, int(_LABEL_HEIGHT / cell) + 1):
        middle = round((index + 0.5) * cell + 4, 1)
        texts.append(tag("text", names[index + 1], x=-8, y=middle))
        slant = f"translate({middle} {side * cell + 10:.0f})rotate(-55)"
        texts.append(tag("text", names[index], transform=slant))
    size = round(side * cell) + margin + 8
    return tag(
        "svg.matrix",
        cells,
        texts,
        viewBox=f"{-margin} -6 {size} {size}",
        width=size,
        role="img",
        aria_label="The pair matrix, parameter by parameter",
    )


def _data(model: Model, matrix: PairMatrix) -> Html:
    """`pairs` is the lower triangle over all values, row by row: first test * 4 + `PairState`."""
    states, first = matrix.by_value()
    packed = (first.astype(np.uint32) * 4 + states)[np.tril_indices(len(states))].astype("<u4")
    data = {
        "names": model.names,
        "values": [parameter.labels for parameter in model.parameters],
        "starts": matrix.starts,
        "pairs": b64encode(zlib.compress(packed.tobytes())).decode(),
    }
    # Only a "<" can end the script element early.
    return Html(json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"))
