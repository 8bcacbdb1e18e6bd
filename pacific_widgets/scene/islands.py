"""A tropical island, painted from its coast: reef, lagoon, beach, jungle, hills and palms."""

from collections.abc import Iterator, Sequence
from random import Random

from ..engine.geometry import Point, ahead, bearing, box_around, contains, distance, placed, rounded
from .curves import area, jittered, smoothed
from .sea import FOAM, blob
from .shapes import Polygon

BEACH, JUNGLE, LAGOON = "#f1e4b3", "#86ad62", "#bfe9e2"
_CONTOURS = ("#779f57", "#8bab62", "#a7b873", "#c6c78a")
_FRONDS = tuple(ahead((0, 0), 30 * n + (0 if n % 2 else 14), 0.28 if n % 2 else 1) for n in range(12))
_TRIES_TO_THE_SQUARE_INCH = 2.5
_MOST_TRIES = 500


def _offset(coast: Sequence[Point], reach: float, roughness: float = 0) -> tuple[Point, ...]:
    """The coast moved out to sea, or inland if `reach` is negative."""
    seaward = -90 if area(coast) > 0 else 90
    moved = [
        ahead(point, bearing(coast[n - 1], coast[(n + 1) % len(coast)]) + seaward, reach)
        for n, point in enumerate(coast)
    ]
    return tuple(map(rounded, smoothed(jittered(moved, roughness), 1)))


def shoals(coast: Sequence[Point]) -> list[Polygon]:
    """The water around an island. Paint every island's before any land."""
    coarse, fine, random = smoothed(coast, 1), smoothed(coast), Random(str(coast[0]))
    shapes = [Polygon(_offset(coarse, reach, 0.3), LAGOON, opacity=0.24) for reach in (2.3, 1.7, 1.15)]
    shapes.append(Polygon(_offset(fine, 0.55, 0.1), "#dcf5ec", opacity=0.8))
    reef = _offset(fine, 1.2, 0.12)
    for n in range(0, len(reef) - 4, 4):
        if random.random() < 0.6:
            surf = reef[n : n + 5]
            heading = bearing(surf[0], surf[-1])
            coral = placed([(x * 0.2, y * 0.5) for x, y in blob(random, 6, 1)], surf[2], heading)
            shapes.append(Polygon(tuple(map(rounded, coral)), "#6fb5ad", FOAM + "bb", 0.7, 0.55))
    return shapes


def _inland(coast: Sequence[Point], clearings: Sequence[Point], random: Random) -> Iterator[tuple[float, Point]]:
    """Random points of the island, each after its distance from the sea or from a clearing."""
    left, top, right, bottom = box_around(coast)
    bounds = (*smoothed(coast), *clearings)
    for _ in range(min(_MOST_TRIES, round((right - left) * (bottom - top) * _TRIES_TO_THE_SQUARE_INCH))):
        point = random.uniform(left, right), random.uniform(top, bottom)
        if contains(coast, point):
            yield min(distance(point, each) for each in bounds), point


def hill(at: Point, radius: float, random: Random) -> Iterator[Polygon]:
    """Terraces lit from the north-west."""
    outline = blob(random)
    for level, colour in enumerate(_CONTOURS):
        size = radius * (1 - 0.22 * level)
        top = at[0] - 0.05 * level * radius, at[1] - 0.05 * level * radius
        yield Polygon(placed(outline, (top[0] + 0.1, top[1] + 0.13), 9 * level, size), "#27451f", opacity=0.25)
        yield Polygon(placed(outline, top, 9 * level, size), colour)


def palm(at: Point, radius: float, heading: float) -> Iterator[Polygon]:
    yield Polygon(placed(_FRONDS, (at[0] + radius / 3, at[1] + radius / 3), heading, radius), "#1c3318", opacity=0.28)
    yield Polygon(placed(_FRONDS, at, heading, radius), "#2f7040")


def island(coast: Sequence[Point], clearings: Sequence[Point] = ()) -> list[Polygon]:
    """Nothing grows or rises at `clearings`."""
    random, fine = Random(str(coast[0])), smoothed(coast)
    shapes = [
        Polygon(_offset(fine, 0.06, 0.05), BEACH, "#a8996a", 0.7),
        Polygon(_offset(fine, -0.36, 0.14), "#a9c27a"),
        Polygon(_offset(smoothed(coast, 1), -0.7, 0.2), JUNGLE),
    ]
    taken: list[tuple[float, Point]] = []
    for room, at in sorted(_inland(coast, clearings, random), reverse=True):
        gap = min((distance(at, other) - radius for radius, other in taken), default=room)
        if room > 1.35 and gap > 0.45 * room:
            taken.append((room - 0.3, at))
            shapes += hill(at, room - 0.2, random)
        elif room > 0.5 and gap > 0.25:
            taken.append((0.4, at))
            shapes += palm(at, random.uniform(0.3, 0.44), random.uniform(0, 60))
    return shapes
