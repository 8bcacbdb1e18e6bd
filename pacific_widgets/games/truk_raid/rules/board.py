"""Measuring on the table, and its islands."""

from ....engine.geometry import TOLERANCE, Point, ahead, centre, crosses, distance, rounded, step_toward
from ..state import Island
from .units import Unit


def full_step(start: Point, heading: float, reach: float) -> Point:
    """The farthest point on a heading that is within reach and can be written in an order."""
    end = ahead(start, heading, reach)
    return point if distance(start, point := rounded(end)) <= reach + TOLERANCE else step_toward(start, end, reach)


def fleet_centre(ships: list[Unit]) -> Point:
    return rounded(centre([ship.at for ship in ships]))


def aground(islands: tuple[Island, ...], start: Point, end: Point) -> bool:
    west, east = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
    north, south = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
    for island in islands:
        left, top, right, bottom = island.box
        if east >= left and west <= right and south >= top and north <= bottom and crosses(island.coast, start, end):
            return True
    return False
