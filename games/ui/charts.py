"""Line and bar charts as inline SVG. Floats here place ink; the figures are in the tables."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, SupportsFloat, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

Name = TypeVar("Name", bound=str)  # of a series: plain text or a message

LEFT, RIGHT, TOP, BOTTOM = 48, 390, 22, 200
MOST_LABELS = 13
THINNEST_BAR = 3


def _ticks(low: float, high: float, count: int = 5) -> list[float]:
    """Round values that span the range."""
    rough = (high - low) / count or 1
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _short_number(value: float) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:.4g}{suffix}"
    return f"{value:.4g}"


def _scale(low: float, high: float, start: int, end: int) -> Callable[[float], float]:
    return lambda value: round(start + (value - low) / ((high - low) or 1) * (end - start), 1)


def _y_axis(values: Sequence[float]) -> tuple[Callable[[float], float], list[tuple[float, str]]]:
    ticks = _ticks(min(0, *values), max(0, *values))
    y = _scale(ticks[0], ticks[-1], BOTTOM, TOP)
    return y, [(y(tick), _short_number(tick)) for tick in ticks]


def _render(**chart: Any) -> SafeString:
    return render_to_string("ui/chart.html", {"left": LEFT, "right": RIGHT, **chart})


def line_chart(
    title: str,
    series: Mapping[Name, Sequence[tuple[SupportsFloat, SupportsFloat]]],
    x_label: str,
    y_label: str,
    *,
    log_x: bool = False,
    band: Sequence[tuple[float, float, float]] = (),
    x_marks: Sequence[tuple[float, str]] = (),
) -> SafeString:
    """Up to four named lines, told apart by dash as well as colour. A `band` has x, low and high."""
    spread = math.log10 if log_x else float
    lines = {
        name: [(spread(float(x)), float(y)) for x, y in points] for name, points in series.items()
    }
    xs, ys = zip(*(point for points in lines.values() for point in points), strict=True)
    outline = [(at, low) for at, low, _ in band] + [(at, high) for at, _, high in band][::-1]
    x = _scale(min(xs), max(xs), LEFT, RIGHT)
    y, y_ticks = _y_axis([*ys, *(edge for _, edge in outline)])
    whole_steps = log_x or all(value.is_integer() for value in xs)
    x_ticks = [
        (x(tick), _short_number(10**tick if log_x else tick))
        for tick in _ticks(min(xs), max(xs), 6)
        if min(xs) <= tick <= max(xs) and not (whole_steps and tick % 1)
    ]
    drawn = [
        (name, " ".join(f"{x(a)},{y(b)}" for a, b in points)) for name, points in lines.items()
    ]
    return _render(
        title=title,
        names=list(series),
        lines=drawn,
        band=" ".join(f"{x(a)},{y(b)}" for a, b in outline),
        x_ticks=[(x(at), label) for at, label in x_marks] or x_ticks,
        y_ticks=y_ticks,
        x_label=x_label,
        y_label=y_label,
    )


def bar_chart(
    title: str,
    labels: Sequence[object],
    series: Mapping[Name, Sequence[SupportsFloat]],
    x_label: str,
    y_label: str,
) -> SafeString:
    """A group of bars for each label, with one bar from each series."""
    y, y_ticks = _y_axis([float(value) for values in series.values() for value in values])
    slot = (RIGHT - LEFT) / len(labels)
    width = slot * 0.76 / len(series)
    bars = [
        (
            number,
            round(LEFT + slot * (place + 0.12) + width * (number - 1), 1),
            min(y(0), y(float(value))),
            round(width, 1),
            round(abs(y(0) - y(float(value))), 1),
        )
        for number, values in enumerate(series.values(), 1)
        for place, value in enumerate(values)
    ]
    x_ticks = [(round(LEFT + slot * (place + 0.5), 1), label) for place, label in enumerate(labels)]
    x_ticks = x_ticks[:: math.ceil(len(labels) / MOST_LABELS)]
    return _render(
        title=title,
        names=list(series),
        bars=bars,
        x_ticks=x_ticks,
        y_ticks=y_ticks,
        x_label=x_label,
        y_label=y_label,
    )


def histogram(
    title: str,
    edges: Sequence[float],
    heights: Sequence[tuple[float, str]],
    names: tuple[str, str],
    x_label: str,
    y_label: str,
) -> SafeString:
    """A bar between each two edges, under its own figure. The second name is for those below 0.

    However small a bar is, it shows, since the rare end may be the one that matters.
    """
    x = _scale(0, len(heights), LEFT, RIGHT)
    y, y_ticks = _y_axis([height for height, _ in heights])
    bars, notes = [], []
    for place, (height, note) in enumerate(heights):
        if height:
            top = min(y(height), BOTTOM - THINNEST_BAR)
            series, width = 2 if edges[place] < 0 else 1, round(x(1) - x(0) - 4, 1)
            bars.append((series, x(place) + 2, top, width, round(BOTTOM - top, 1)))
            notes.append((x(place + 0.5), top, note))
    return _render(
        title=title,
        names=names,
        bars=bars,
        notes=notes,
        x_ticks=[(x(place), _short_number(edge)) for place, edge in enumerate(edges)],
        y_ticks=y_ticks,
        x_label=x_label,
        y_label=y_label,
    )
