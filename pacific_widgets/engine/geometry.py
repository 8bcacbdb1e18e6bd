"""Plane geometry for open tables. x runs east and y south; a heading is degrees clockwise from north."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # Left, top, right, bottom.
TOLERANCE = 1e-6  # Exactly at a limit is within it, whatever the rounding.

distance = math.dist


def within(a: Point, b: Point, reach: float) -> bool:
    return distance(a, b) <= reach + TOLERANCE


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def ahead(start: Point, heading: float, length: float) -> Point:
    angle = math.radians(heading)
    return start[0] + length * math.sin(angle), start[1] - length * math.cos(angle)


def rounded(point: Point) -> Point:
    """To a hundredth, as orders are written."""
    return round(point[0], 2), round(point[1], 2)


def step_toward(start: Point, goal: Point, reach: float) -> Point:
    """The point nearest to `goal` that is within `reach` and can be written in an order."""
    heading, gap = bearing(start, goal), distance(start, goal)
    for slack in (0, 0.004, 0.008):
        point = rounded(ahead(start, heading, min(gap, reach - slack)))
        if within(start, point, reach):
            break
    return point


def centre(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def placed(outline: Iterable[Point], at: Point, heading: float = 0, scale: float = 1) -> tuple[Point, ...]:
    """An outline drawn about the origin and facing north, put on the table."""
    sine, cosine = scale * math.sin(math.radians(heading)), scale * math.cos(math.radians(heading))
    return tuple((at[0] + x * cosine - y * sine, at[1] + x * sine + y * cosine) for x, y in outline)


def box_around(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def rectangle(box: Box) -> tuple[Point, ...]:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def circle(at: Point, radius: float, corners: int = 48) -> tuple[Point, ...]:
    return tuple(ahead(at, 360 * corner / corners, radius) for corner in range(corners))


def edges(polygon: Sequence[Point]) -> Iterable[tuple[Point, Point]]:
    return zip(polygon, (*polygon[1:], polygon[0]), strict=True)


def contains(polygon: Sequence[Point], point: Point) -> bool:
    x, y = point
    inside = False
    for (ax, ay), (bx, by) in edges(polygon):
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def cross_product(a: Point, b: Point, c: Point) -> float:
    """Twice the area of the triangle, positive if c lies to the right of the line from a to b."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def simplified(polygon: Sequence[Point], tolerance: float) -> tuple[Point, ...]:
    """With the corners dropped that lie within `tolerance` of a straighter outline (Douglas and Peucker)."""
    last = len(polygon) - 1
    kept = {0, last // 3, 2 * last // 3, last}
    spans = list(pairwise(sorted(kept)))
    while spans:
        low, high = spans.pop()
        if high - low > 1:
            a, b = polygon[low], polygon[high]
            worst = max(range(low + 1, high), key=lambda index: abs(cross_product(a, b, polygon[index])))
            if abs(cross_product(a, b, polygon[worst])) >= tolerance * distance(a, b):
                kept.add(worst)
                spans += [(low, worst), (worst, high)]
    return tuple(polygon[index] for index in sorted(kept))
