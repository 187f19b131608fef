"""The figures behind the charts that charts.html draws."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import quantiles

from citengine.bench.reports.sections import Chart

_LETTER, _LONGEST_NAME = 7, 36
_BINS = 12


class _Scale:
    """Round ticks that span `low` to `high`, across the room that the rows' names leave."""

    width = 900

    def __init__(self, names: Iterable[str], low: float, high: float, unit: str) -> None:
        self.names = [n if len(n) <= _LONGEST_NAME else n[: _LONGEST_NAME - 1] + "…" for n in names]
        high = high if high > low else low + 1
        power = 10.0 ** math.floor(math.log10((high - low) / 8))
        step = next(power * n for n in (1, 2, 5, 10) if (high - low) / (power * n) <= 8)
        steps = range(math.floor(low / step), math.ceil(high / step) + 1)
        self.ticks = {n * step: _short(n * step) + unit for n in steps}

    def x(self, value: float) -> float:
        left, low, high = _LETTER * max(map(len, self.names)) + 24, min(self.ticks), max(self.ticks)
        return round(left + (self.width - 30 - left) * (value - low) / (high - low), 1)


def five_numbers(values: Sequence[float]) -> list[float]:
    middle = quantiles(values, method="inclusive") if len(values) > 1 else [values[0]] * 3
    return [min(values), *middle, max(values)]


def box_plot(groups: Mapping[str, Sequence[float]], title: str) -> Chart:
    """Whiskers end at the last values within one and a half boxes, and dots show the rest."""
    every = [0, *(value for values in groups.values() for value in values)]
    scale, boxes = _Scale(groups, min(every), max(every), "%"), []
    for values in groups.values():
        _, low, middle, high, _ = five_numbers(values)
        reach = 1.5 * (high - low)
        near = {value for value in values if low - reach <= value <= high + reach}
        outliers = sorted(map(scale.x, set(values) - near))
        boxes.append((*map(scale.x, (min(near), low, middle, high, max(near))), outliers))
    return Chart("box_plot", {"title": title, "scale": scale, "boxes": boxes})


def stacked_bars(bars: Mapping[str, tuple[float, float]], parts: tuple[str, str]) -> Chart:
    scale = _Scale(bars, 0, max(map(sum, bars.values())), " s")
    return Chart("stacked_bars", {"parts": parts, "scale": scale, "bars": list(bars.values())})


def histograms(measures: Mapping[str, Sequence[float]]) -> Chart:
    return Chart("histograms", {"measures": {title: _bins(v) for title, v in measures.items()}})


def _bins(values: Sequence[float]) -> tuple[list[int], str, str, bool]:
    """The counts, the labels of the scale's middle and end, and whether it is logarithmic."""
    low, high = min(0, *values), max(1, *values)
    # A few huge models would leave all others in the first bin.
    is_logarithmic = high > 20 * max(1, five_numbers(values)[2])
    scale = math.log1p if is_logarithmic else float
    counts = [0] * _BINS
    for value in values:
        counts[min(_BINS - 1, int(_BINS * scale(value - low) / scale(high - low)))] += 1
    middle = math.expm1(scale(high) / 2) if is_logarithmic else high / 2
    return counts, _short(middle), _short(high), is_logarithmic


def _short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"
