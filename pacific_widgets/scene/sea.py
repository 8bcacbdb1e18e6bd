"""Open water for a miniatures table: its depths, swell and cloud shadows, a compass rose and a scale bar."""

import math
from collections.abc import Iterator
from random import Random

from ..engine.geometry import Box, Point, ahead, circle, placed, rectangle, rounded
from .curves import smoothed
from .shapes import Line, Polygon, Shape, Text

OPEN_SEA = "#93c4db"
CHART_INK = "#1d4560"
FOAM = "#ffffff"
_DEEP = "#3f83b5"
_BLEED = 0.4  # Of the table's width, on every side.
_CREST = ((-1, 0.05), (-0.5, -0.1), (0, 0.02), (0.5, -0.1), (1, 0.05), (0.5, -0.01), (0, 0.12), (-0.5, -0.01))


def blob(random: Random, corners: int = 9, rounds: int = 2) -> tuple[Point, ...]:
    """An uneven round shape about the origin, of radius 1 at most."""
    return smoothed([ahead((0, 0), 360 * n / corners, random.uniform(0.62, 1)) for n in range(corners)], rounds)


def _scattered(box: Box, pitch: float, random: Random) -> Iterator[Point]:
    """Evenly spread, but in no rows."""
    left, top, right, bottom = box
    for row in range(math.ceil((bottom - top) / pitch)):
        for column in range(math.ceil((right - left) / pitch)):
            yield left + (column + random.random()) * pitch, top + (row + random.random()) * pitch


def _patch(outline: tuple[Point, ...], at: Point, heading: float, size: float, colour: str, opacity: float) -> Polygon:
    return Polygon(tuple(map(rounded, placed(outline, at, heading, size))), colour, opacity=opacity)


def _around(size: Point) -> Box:
    margin = size[0] * _BLEED
    return -margin, -margin, size[0] + margin, size[1] + margin


def water(size: Point) -> list[Shape]:
    """Deeps and swell, on a backdrop of `OPEN_SEA`. They run on past the table."""
    random, unit = Random(1944), size[0] / 72
    shapes: list[Shape] = []
    for at in _scattered(_around(size), 27 * unit, random):
        colour, opacity = (_DEEP, 0.055) if random.random() < 0.65 else ("#d6f1ee", 0.07)
        outline, heading = tuple((x * 1.35, y * 0.8) for x, y in blob(random, 10, 3)), random.uniform(-35, 5)
        shapes += [_patch(outline, at, heading + 4 * n, (19 - 4.5 * n) * unit, colour, opacity) for n in range(3)]
    for at in _scattered(_around(size), 4.6 * unit, random):
        colour, opacity = (FOAM, 0.34) if random.random() < 0.6 else (CHART_INK, 0.13)
        shapes.append(_patch(_CREST, at, -8, random.uniform(0.5, 1.05) * unit, colour, opacity))
    return shapes


def cloud_shadows(size: Point) -> list[Shape]:
    """To lie over sea and land alike."""
    random, unit = Random(17), size[0] / 72
    shapes: list[Shape] = []
    for at in _scattered(_around(size), 23 * unit, random):
        outline = tuple((x * 1.5, y * 0.75) for x, y in blob(random, 16))
        radius = random.uniform(2.5, 4.2) * unit
        shapes += [_patch(outline, at, -12, radius * share, CHART_INK, 0.022) for share in (1, 0.88, 0.74)]
    return shapes


def table_edge(size: Point) -> Line:
    corners = rectangle((0, 0, *size))
    return Line((*corners, corners[0]), CHART_INK, 1.2)


def compass_point(heading: float) -> str:
    points = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
    return points[round(heading / 45) % 8]


def compass_rose(at: Point, radius: float) -> list[Shape]:
    shapes: list[Shape] = [Polygon(circle(at, radius * share), None, CHART_INK + "88", 0.7) for share in (0.62, 0.7)]
    for heading in (45, 135, 225, 315, 0, 90, 180, 270):
        tip = ahead(at, heading, radius * (0.6 if heading % 90 else 1))
        for turn, colour in ((-45, FOAM), (45, CHART_INK)):
            shapes.append(Polygon((at, tip, ahead(at, heading + turn, radius * 0.19)), colour, opacity=0.7))
    return [*shapes, Text(ahead(at, 0, radius * 1.28), "N", radius * 0.42, CHART_INK, bold=True)]


def scale_bar(start: Point, inches: int, unit: float) -> list[Shape]:
    """Chequered by the inch. `unit` is the height of its caption."""
    x, y = start
    shapes: list[Shape] = [
        Polygon(rectangle((x + n, y, x + n + 1, y + 0.3 * unit)), FOAM if n % 2 else CHART_INK, CHART_INK, 0.5, 0.75)
        for n in range(inches)
    ]
    return [*shapes, Text((x + inches / 2, y - 0.8 * unit), f"{inches} inches", unit, CHART_INK, italic=True)]
