"""Patches of hexes as single shapes: exact ones for highlights, and flowing ones for terrain."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ....engine.geometry import Point, ahead, bearing, centre, contains, edges, rounded, simplified
from ....engine.hexes import Grid, Hex
from ....scene.curves import area, borders, jittered, smoothed, with_holes

Loop = tuple[Point, ...]


def exact(grid: Grid, places: Iterable[Hex]) -> Sequence[Loop]:
    return _borders(grid, frozenset(places))


@lru_cache(maxsize=256)
def _borders(grid: Grid, places: frozenset[Hex]) -> Sequence[Loop]:
    return borders(map(grid.outline, places))


def _with_neighbours(loop: Sequence[Point]) -> Iterable[tuple[Point, Point, Point]]:
    return zip((loop[-1], *loop[:-1]), loop, (*loop[1:], loop[0]), strict=True)


def _swayed(point: Point) -> Point:
    """So that a river or a coast along one column of hexes is not ruled straight."""
    x, y = point
    return x + 0.13 * math.sin(1.25 * y + 0.3 * x), y + 0.08 * math.sin(1.1 * x + 0.4 * y)


def flowing(grid: Grid, places: Iterable[Hex], growth: float = 0.1, roughness: float = 0.1) -> list[Loop]:
    """With the grid's zigzag ironed out, and pushed outward by `growth`."""
    loops = []
    for loop in exact(grid, places):
        ironed = [centre((before, at, at, after)) for before, at, after in _with_neighbours(loop)]
        grown = [ahead(at, bearing(before, after) - 90, growth) for before, at, after in _with_neighbours(ironed)]
        halved = [centre(edge) for edge in edges(smoothed(grown, 1))]
        loops.append(simplified(smoothed(jittered(list(map(_swayed, halved)), roughness), 2), 0.006))
    return loops


def solid(loops: Sequence[Loop]) -> list[Loop]:
    """One outline to fill for each patch, with its holes cut out."""
    holes = [loop for loop in loops if area(loop) < 0]
    patches = []
    for loop in sorted((loop for loop in loops if area(loop) > 0), key=area):
        inside = [hole for hole in holes if contains(loop, hole[0])]
        holes = [hole for hole in holes if hole not in inside]
        patches.append(with_holes(loop, inside))
    return patches


def hatched(loops: Sequence[Loop], spacing: float) -> list[tuple[Point, Point]]:
    """Strokes from south-west to north-east across all that the loops enclose."""
    crossings: dict[int, list[Point]] = {}
    for a, b in (edge for loop in loops for edge in edges(loop)):
        start, end = (sum(corner) / spacing + 0.013 for corner in (a, b))  # The shift keeps strokes off corners.
        for stroke in range(math.ceil(min(start, end)), math.ceil(max(start, end))):
            share = (stroke - start) / (end - start)
            crossings.setdefault(stroke, []).append(
                rounded((a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])))
            )
    along = map(sorted, crossings.values())
    return [pair for points in along for pair in zip(points[::2], points[1::2], strict=True)]
