"""Odds and scores as still pictures."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..engine.geometry import rectangle
from ..engine.odds import Odds, percent
from .art import BAR, INK, TARGET
from .scene import Scene
from .shapes import Line, Polygon, Shape, Text


def bar_chart(odds: Odds, title: str) -> Scene:
    """The outcomes that are likely enough to see."""
    shown = {outcome: chance for outcome, chance in odds.items() if chance >= 0.001}
    pitch, tallest = min(14, 92 / len(shown)), max(shown.values())
    shapes: list[Shape] = [Text((50, 3), f"{title}. {odds.caption}", 2.2, INK, bold=True)]
    for place, (outcome, chance) in enumerate(shown.items()):
        x, top = 50 + (place - (len(shown) - 1) / 2) * pitch, 24 - 15 * chance / tallest
        size = min(2, pitch / 3.2)
        shapes.append(Polygon(rectangle((x - pitch * 0.4, top, x + pitch * 0.4, 24)), BAR))
        shapes += [Text((x, top - 1.3), percent(chance), size, INK), Text((x, 26), str(outcome), size, INK)]
    return Scene((0, 0, 100, 29), "#ffffff", tuple(shapes))


class Interval(NamedTuple):
    """A share from 0 to 1, and how low and high it may really be."""

    label: str
    value: float
    low: float
    high: float
    text: str
    colour: str | None = None


def _shortened(label: str) -> str:
    """Labels that begin alike often differ at their ends."""
    return label if len(label) <= 24 else f"{label[:11]}…{label[-12:]}"


def interval_chart(title: str, bars: Sequence[Interval], notes: Sequence[str]) -> Scene:
    left, width, pitch = 22, 52, 4.2
    bottom = 5 + pitch * len(bars)
    shapes: list[Shape] = [Text((1, 2.2), title, 1.8, INK, bold=True, align="left")]
    for share in (0, 0.25, 0.5, 0.75, 1):
        x = left + width * share
        shapes.append(Line(((x, 4.6), (x, bottom)), INK if share == 0.5 else "#c5ccd3", dashed=share == 0.5))
        shapes.append(Text((x, bottom + 1.2), f"{share:.0%}", 1.4, INK))
    for row, bar in enumerate(bars):
        y, low, high = 5 + pitch * (row + 0.5), left + width * bar.low, left + width * bar.high
        shapes.append(
            Polygon(rectangle((left, y - 1.3, left + width * bar.value, y + 1.3)), bar.colour or BAR, opacity=0.55)
        )
        shapes.append(
            Line(((low, y - 0.7), (low, y + 0.7), (low, y), (high, y), (high, y - 0.7), (high, y + 0.7)), INK, 2)
        )
        shapes.append(Text((left - 1, y), _shortened(bar.label), 1.6, INK, align="right"))
        shapes.append(Text((left + width + 1.5, y), bar.text, 1.6, INK, align="left"))
    shapes += [Text((1, bottom + 4 + 2.3 * row), note, 1.5, INK, align="left") for row, note in enumerate(notes)]
    return Scene((0, 0, 100, bottom + 3.5 + 2.3 * len(notes)), "#ffffff", tuple(shapes))


class Curve(NamedTuple):
    label: str
    values: Sequence[float]
    colour: str | None = None


class Axis(NamedTuple):
    curves: list[Curve]
    labels: tuple[str, str, str]  # For the bottom, middle and top.
    low: int
    high: int


def line_charts(charts: Mapping[str, Axis], numbered: Sequence[int], cursor: int | None) -> Scene:
    """Side by side, over the same moments. A second curve is dashed, so that colour is not the only sign."""
    shapes: list[Shape] = []
    stride, top, bottom = 100 / len(charts), 4.5, 21.0
    for place, (title, axis) in enumerate(charts.items()):
        curves, low, high = axis.curves, axis.low, axis.high
        left, right = place * stride + 6, (place + 1) * stride - (8 if len(curves) > 1 else 2)
        xs = [left + (right - left) * at / max(1, len(curves[0].values) - 1) for at in range(len(curves[0].values))]
        shapes.append(Text((left, 1.9), title, 1.9, INK, bold=True, align="left"))
        for label, y in zip(axis.labels, (bottom, (top + bottom) / 2, top), strict=True):
            shapes += [Line(((left, y), (right, y)), "#c5ccd3"), Text((left - 0.6, y), label, 1.6, INK, align="right")]
        label_at = -math.inf
        for number, at in enumerate(numbered, 1):
            label_at = max(xs[at], label_at + 1.4)
            shapes.append(Line(((xs[at], top), (xs[at], bottom)), "#8a949e", dashed=True))
            shapes.append(Text((label_at, bottom + 1.5), str(number), 1.6, INK, bold=True))
        if cursor is not None:
            shapes.append(Line(((xs[cursor], top - 0.7), (xs[cursor], bottom + 0.4)), TARGET, 2))
        ends: list[float] = []
        for order, curve in enumerate(curves):
            ys = [bottom - (bottom - top) * (value - low) / (high - low) for value in curve.values]
            shapes.append(Line(tuple(zip(xs, ys, strict=True)), curve.colour or BAR, 2, dashed=order > 0))
            crowded = ends and abs(ys[-1] - ends[0]) < 1.9
            ends.append(ends[0] + math.copysign(1.9, ys[-1] - ends[0]) if crowded else ys[-1])
            shapes.append(Text((right + 0.6, ends[-1]), curve.label, 1.6, curve.colour or INK, bold=True, align="left"))
    return Scene((0, 0, 100, 24), "#ffffff", tuple(shapes))
