"""Outlines that look drawn by hand: for coasts, woods, contours and roads."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random

from ..engine.geometry import Point, ahead, bearing, distance, edges, rounded


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def smoothed(outline: Sequence[Point], rounds: int = 2) -> tuple[Point, ...]:
    """A closed outline with its corners cut off, again and again (Chaikin)."""
    for _ in range(rounds):
        outline = [_between(a, b, share) for a, b in edges(outline) for share in (0.25, 0.75)]
    return tuple(outline)


def curved(line: Sequence[Point], rounds: int = 2) -> tuple[Point, ...]:
    """The same for an open line, whose ends stay where they are."""
    for _ in range(rounds):
        line = [line[0], *(_between(a, b, share) for a, b in pairwise(line) for share in (0.25, 0.75)), line[-1]]
    return tuple(line)


def jittered(points: Iterable[Point], reach: float) -> tuple[Point, ...]:
    """Each point is moved by its own position alone, so neighbours that share a corner still meet."""

    def moved(point: Point) -> Point:
        random = Random(str(rounded(point)))
        return ahead(point, random.uniform(0, 360), random.uniform(0, reach))

    return tuple(map(moved, points))


def ribbon(line: Sequence[Point], width: float) -> tuple[Point, ...]:
    """The outline of a road or a stream, which widens as the map is zoomed."""
    headings = [bearing(line[max(0, n - 1)], line[min(len(line) - 1, n + 1)]) for n in range(len(line))]
    left = [ahead(point, heading - 90, width / 2) for point, heading in zip(line, headings, strict=True)]
    right = [ahead(point, heading + 90, width / 2) for point, heading in zip(line, headings, strict=True)]
    return (*left, *reversed(right))


def borders(cells: Iterable[Sequence[Point]]) -> list[tuple[Point, ...]]:
    """The outlines around each patch of touching hexes. That of a hole runs the other way round."""
    sides = {(rounded(a), rounded(b)) for cell in cells for a, b in edges(cell)}
    following = {a: b for a, b in sorted(sides) if (b, a) not in sides}
    loops = []
    while following:
        loop, corner = [], next(iter(following))
        while corner in following:
            loop.append(corner)
            corner = following.pop(corner)
        loops.append(tuple(loop))
    return loops


def area(outline: Sequence[Point]) -> float:
    """Positive if it runs clockwise on the board."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(outline)) / 2


def with_holes(outline: Sequence[Point], holes: Iterable[Sequence[Point]]) -> tuple[Point, ...]:
    """One polygon to fill, with a slit to each hole. Draw its edges as lines, or the slits will show."""
    points = list(outline)
    for hole in holes:
        nearest = min(range(len(points)), key=lambda index: distance(points[index], hole[0]))
        points[nearest:nearest] = [points[nearest], *hole, hole[0]]
    return tuple(points)
