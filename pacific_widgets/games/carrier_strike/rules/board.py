"""The two ends of the table, where the set-up zones and the carrier lie."""

import math
from functools import lru_cache

from ....engine.geometry import Box, Point
from .units import JAPAN

CARRIER = "carrier"
CARRIER_LENGTH, CARRIER_BEAM = 10, 2
ZONE_DEPTH = 12


@lru_cache(maxsize=32)
def end_of_table(size: tuple[float, float], side: str, depth: float, width: float) -> Box:
    """Japan has the west end of the table."""
    left, top = 0 if side == JAPAN else size[0] - depth, (size[1] - width) / 2
    return left, top, left + depth, top + width


def distance_to_box(point: Point, box: Box) -> float:
    x, y = point
    left, top, right, bottom = box
    across = left - x if x < left else x - right if x > right else 0
    return math.hypot(across, top - y if y < top else y - bottom if y > bottom else 0)
