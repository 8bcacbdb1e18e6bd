"""Keeps a dogfight readable: planes that are close are drawn smaller, and their names move to clear water."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from ....engine.geometry import Box, Point, ahead, distance
from ..state import FLYING, Plane
from .counters import SPAN, caption

_SMALLEST = 0.5
_BEARINGS = (180, 0, 90, 270, 135, 225, 45, 315)
_RINGS = 4


class Drawn(Struct, frozen=True):
    scale: float
    name_at: Point
    tethered: bool  # Its name is not right beneath it, and needs a line.


def _box(at: Point, half_width: float, half_height: float) -> Box:
    return at[0] - half_width, at[1] - half_height, at[0] + half_width, at[1] + half_height


def _is_clear(box: Box, taken: list[Box]) -> bool:
    left, top, right, bottom = box
    return not any(left < each[2] and each[0] < right and top < each[3] and each[1] < bottom for each in taken)


def _places(plane: Plane, scale: float, size: float) -> Iterator[Point]:
    for ring in range(_RINGS):
        yield from (ahead(plane.at, bearing, 0.95 * scale + 0.5 + 1.3 * ring * size) for bearing in _BEARINGS)


@lru_cache(maxsize=4)
def laid_out(planes: tuple[Plane, ...], size: float) -> dict[str, Drawn]:
    """Each flying plane, by its id. `size` is the height of a name."""
    flying, scales, found = [plane for plane in planes if plane.fate is FLYING], {}, {}
    for plane in flying:
        gap = min((distance(plane.at, other.at) for other in flying if other is not plane), default=SPAN)
        scales[plane.id] = max(_SMALLEST, min(1, gap / SPAN))
    taken = [_box(plane.at, 0.7 * scales[plane.id], 0.7 * scales[plane.id]) for plane in flying]
    for plane in flying:
        scale, halves = scales[plane.id], (size * (0.33 * len(caption(plane)) + 0.2), 0.65 * size)
        beneath = next(_places(plane, scale, size))
        at = next((at for at in _places(plane, scale, size) if _is_clear(_box(at, *halves), taken)), beneath)
        taken.append(_box(at, *halves))
        found[plane.id] = Drawn(scale, at, at != beneath)
    return found
