"""Charts, as SVG with no styles of its own: charts.css has them."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import quantiles

from citengine.exports.report.markup import Content, Html, legend, tag

_WIDTH, _ROW, _LETTER = 900, 34, 7
_LONGEST_NAME = 36
_BINS = 12


def five_numbers(values: Sequence[float]) -> list[float]:
    middle = quantiles(values, method="inclusive") if len(values) > 1 else [values[0]] * 3
    return [min(values), *middle, max(values)]


def box_plot(groups: Mapping[str, Sequence[float]], title: str) -> Html:
    """Whiskers end at the last values within one and a half boxes, and dots show the rest."""
    every = [0, *(value for values in groups.values() for value in values)]
    x, frame = _frame(list(groups), min(every), max(every), "%")
    shapes = []
    for row, values in enumerate(groups.values()):
        y, (_, low, middle, high, _) = _ROW * row + _ROW / 2, five_numbers(values)
        reach = 1.5 * (high - low)
        near = [value for value in values if low - reach <= value <= high + reach]
        shapes += [
            tag("line.whisker", x1=x(min(near)), x2=x(max(near)), y1=y, y2=y),
            tag("rect.box", x=x(low), y=y - 9, width=round(x(high) - x(low), 1), height=18, rx=2),
            tag("line.median", x1=x(middle), x2=x(middle), y1=y - 9, y2=y + 9),
            *(tag("circle", cx=at, cy=y, r=2.5) for at in sorted(map(x, {*values} - {*near}))),
        ]
    return _svg(title, _WIDTH, _ROW * len(groups) + 24, frame, shapes)


def stacked_bars(bars: Mapping[str, tuple[float, float]], parts: tuple[str, str]) -> Html:
    x, frame = _frame(list(bars), 0, max(map(sum, bars.values())), " s")
    shapes = [
        tag(
            f"rect.{kind}",
            x=x(start),
            y=_ROW * row + 8,
            width=round(x(end) - x(start), 1),
            height=18,
        )
        for row, (first, second) in enumerate(bars.values())
        for kind, start, end in (("first", 0, first), ("second", first, first + second))
    ]
    key = legend(zip((tag("i.swatch.first"), tag("i.swatch.second")), parts, strict=True))
    return tag("div", _svg(" and ".join(parts), _WIDTH, _ROW * len(bars) + 24, frame, shapes), key)


def histogram(values: Sequence[float], title: str) -> Html:
    width, height = 288, 90
    low, high = min(0, *values), max(1, *values)
    # A few huge models would leave all others in the first bin.
    is_logarithmic = high > 20 * max(1, five_numbers(values)[2])
    scale = math.log1p if is_logarithmic else float
    counts = [0] * _BINS
    for value in values:
        counts[min(_BINS - 1, int(_BINS * scale(value - low) / scale(high - low)))] += 1
    shapes: list[Html] = []
    for index, count in enumerate(counts):
        left, tall = index * width // _BINS, round((height - 16) * count / max(counts), 1)
        if count:
            shapes += [
                tag(
                    "rect.second",
                    x=left + 1,
                    y=height - tall,
                    width=width // _BINS - 2,
                    height=tall,
                ),
                tag("text.middle", f"{count}", x=left + width // _BINS // 2, y=height - tall - 4),
            ]
    middle = math.expm1(scale(high) / 2) if is_logarithmic else high / 2
    axis = [
        tag("line.zero", x1=0, x2=width, y1=height, y2=height),
        tag("text", "0", x=0, y=height + 15),
        tag("text.middle", _short(middle), x=width // 2, y=height + 15),
        tag("text.end", _short(high), x=width, y=height + 15),
    ]
    caption = tag("figcaption", title + ", on a logarithmic scale" * is_logarithmic)
    return tag("figure", caption, _svg(title, width, height + 20, shapes, axis))


def _frame(
    names: Sequence[str], low: float, high: float, unit: str
) -> tuple[Callable[[float], float], list[Html]]:
    """A row for each name, and a scale across."""
    ticks = list(_ticks(low, high))
    labels = [n if len(n) <= _LONGEST_NAME else n[: _LONGEST_NAME - 1] + "…" for n in names]
    left, bottom = _LETTER * max(map(len, labels)) + 24, _ROW * len(names)

    def x(value: float) -> float:
        return round(left + (_WIDTH - 30 - left) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    shapes = [tag("text.name", n, x=0, y=_ROW * row + _ROW / 2 + 4) for row, n in enumerate(labels)]
    for tick in ticks:
        shapes += [
            tag("line.grid" if tick else "line.zero", x1=x(tick), x2=x(tick), y1=0, y2=bottom),
            tag("text.middle", _short(tick) + unit, x=x(tick), y=bottom + 16),
        ]
    return x, shapes


def _ticks(low: float, high: float) -> Iterator[float]:
    high = high if high > low else low + 1
    power = 10.0 ** math.floor(math.log10((high - low) / 8))
    step = next(power * n for n in (1, 2, 5, 10) if (high - low) / (power * n) <= 8)
    return (n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1))


def _short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"


def _svg(title: str, width: int, height: int, *shapes: Content) -> Html:
    size = {"width": width, "viewBox": f"0 0 {width} {height}"}
    return tag("svg.chart", *shapes, role="img", aria_label=title, **size)
