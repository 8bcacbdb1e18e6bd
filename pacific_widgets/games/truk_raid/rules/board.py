"""Measuring on the table, and its islands."""

import math
from collections.abc import Sequence

from ....engine.geometry import TOLERANCE, Point, ahead, centre, cross_product, distance, rounded, step_toward
from ..state import Island
from .units import Unit


def full_step(start: Point, heading: float, reach: float) -> Point:
    """The farthest point on a heading that is within reach and can be written in an order."""
    end = ahead(start, heading, reach)
    return point if distance(start, point := rounded(end)) <= reach + TOLERANCE else step_toward(start, end, reach)


def fleet_centre(ships: list[Unit]) -> Point:
    return rounded(centre([ship.at for ship in ships]))


def _crosses(polygon: Sequence[Point], start: Point, end: Point) -> bool:
    """Whether a straight line cuts the polygon's outline."""
    (x, y), a = start, polygon[-1]
    east, south = end[0] - x, end[1] - y
    a_is_right = east * (a[1] - y) > south * (a[0] - x)
    for b in polygon:
        b_is_right = east * (b[1] - y) > south * (b[0] - x)
        if a_is_right != b_is_right and cross_product(a, b, start) * cross_product(a, b, end) <= 0:
            return True
        a, a_is_right = b, b_is_right
    return False


def circle_crossings(a: Point, a_radius: float, b: Point, b_radius: float) -> tuple[Point, ...]:
    gap = distance(a, b)
    if not abs(a_radius - b_radius) < gap < a_radius + b_radius:
        return ()
    # In units of the gap: how far along the line of centres the crossings lie, and how far to each side.
    along = (gap * gap + a_radius * a_radius - b_radius * b_radius) / (2 * gap * gap)
    aside = math.sqrt(max(0.0, (a_radius / gap) ** 2 - along * along))
    east, south = b[0] - a[0], b[1] - a[1]
    x, y = a[0] + along * east, a[1] + along * south
    return (x + aside * south, y - aside * east), (x - aside * south, y + aside * east)


def aground(islands: tuple[Island, ...], start: Point, end: Point) -> bool:
    west, east = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
    north, south = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
    for island in islands:
        left, top, right, bottom = island.box
        if east >= left and west <= right and south >= top and north <= bottom and _crosses(island.coast, start, end):
            return True
    return False
