"""The report's coverage curve, in SVG."""

from collections.abc import Iterator, Sequence
from itertools import count

from citengine.analysis.coverage.curve import MILESTONES, Curve, percent_of
from citengine.exports.listing import Listing
from citengine.exports.report.markup import Html, joined, legend, remark, table, tag
from citengine.wording import counted

_WIDTH, _HEIGHT = 720, 310
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 668, 12, 266
_MOST_POINTS, _MOST_DOTS, _MOST_TICKS = 300, 60, 10
_KINDS = ("chosen", "next")


def section(listing: Listing) -> Html:
    review, curve = listing.review, listing.review.curve
    if not curve.tests:
        return Html()
    titles = [f"Strength {each.strength}" for each in review.curves]
    keys = [(tag(f"i.line.{kind}"), title) for kind, title in zip(_KINDS, titles, strict=False)]
    if curve.seeds:
        share = percent_of(curve.by_seeds[-1], curve.feasible)
        keys.append((tag("i.swatch.seeds"), f"The seeds' own cells: {share:g}%"))
    needed = (
        [f"{percent}%", *(_tests_for(each, percent) for each in review.curves)]
        for percent in MILESTONES
    )
    lead = f"The share of the feasible {listing.report.noun}s that the first tests cover."
    return joined(
        [
            tag("p.lead", lead),
            tag(
                "div.beside",
                tag("figure", legend(keys), _chart(review.curves)),
                tag(
                    "aside",
                    tag("h3", "Tests to run"),
                    table(["To cover", *titles], needed, "numbers"),
                ),
            ),
            remark(review.why_no_next_curve),
        ]
    )


def _tests_for(curve: Curve, percent: int) -> str:
    tests = curve.tests_for(percent)
    return tag("span.unreached", "–", title="Not reached") if tests is None else f"{tests:,}"


def _chart(curves: Sequence[Curve]) -> Html:
    curve, steps = curves[0], curves[0].steps(_MOST_POINTS)

    def points(covered: Sequence[int], feasible: int) -> str:
        return " ".join(
            f"{_x(curve, n)},{_y(covered[n] / feasible)}" for n in steps if n < len(covered)
        )

    shapes = list(_axes(curve))
    if curve.seeds:
        edge = _x(curve, curve.seeds)
        outline = f"{points(curve.by_seeds, curve.feasible)} {edge},{_BOTTOM}"
        shapes.append(tag("polygon.seeds", points=outline))
        shapes.append(tag("path.edge", d=f"M{edge} {_TOP}V{_BOTTOM}"))
        side, shift = ("start", 6) if edge < _RIGHT - 90 else ("end", -6)
        seeds = counted(curve.seeds, "seed")
        shapes.append(tag("text", seeds, x=edge, dx=shift, y=_BOTTOM - 8, text_anchor=side))
    label_y = -_HEIGHT * 1.0
    for kind, each in zip(_KINDS, curves, strict=False):
        shapes.append(tag(f"polyline.{kind}", points=points(each.covered, each.feasible)))
        # Two curves that end close together must not print over each other.
        label_y = max(_y(each.covered[-1] / each.feasible) + 4, label_y + 14)
        shapes.append(
            tag(f"text.{kind}", f"{each.percent(each.tests):g}%", x=_RIGHT + 9, y=label_y)
        )
    if curve.tests <= _MOST_DOTS:
        for tests in steps[1:]:
            tip = tag("title", f"{counted(tests, 'test')}: {curve.percent(tests):g}%")
            y = _y(curve.covered[tests] / curve.feasible)
            shapes.append(tag("circle", tip, cx=_x(curve, tests), cy=y, r=3))
    name = "Coverage, test by test"
    return tag("svg.curve", shapes, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=name)


def _axes(curve: Curve) -> Iterator[Html]:
    for percent in range(0, 101, 25):
        y = _y(percent / 100)
        yield tag("path.grid", d=f"M{_LEFT} {y}H{_RIGHT}")
        yield tag("text", f"{percent}%", x=_LEFT - 8, y=y + 4, text_anchor="end")
    round_steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in round_steps if step * _MOST_TICKS >= curve.tests)
    for tests in range(0, curve.tests + 1, step):
        yield tag("text", f"{tests:,}", x=_x(curve, tests), y=_BOTTOM + 18, text_anchor="middle")
    yield tag("text", "Tests run", x=(_LEFT + _RIGHT) / 2, y=_HEIGHT - 5, text_anchor="middle")


def _x(curve: Curve, tests: int) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * tests / curve.tests, 1)


def _y(share: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)
