"""The shapes of the spaces: fine ones to print, and rough ones for the pointer."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random

from ....engine.geometry import Box, Point, ahead, box_around, circle, distance, edges, rounded, simplified
from ....scene.curves import smoothed
from ..rules.board import Board
from ..scenario.geography import regions

Outline = tuple[Point, ...]
CHART = (0, 0, 136, 100)
_ISLET = 3.2  # Land no wider than this is drawn on our chart as a disc.


def outlines(board: Board, place: str) -> tuple[Outline, ...]:
    return board[place].outlines or (regions()[place].outlines if place in regions() else (circle(board.at(place), 2),))


@lru_cache(maxsize=8)
def rough_outlines(board: Board) -> dict[str, tuple[Outline, ...]]:
    return {place: tuple(simplified(each, 0.35) for each in outlines(board, place)[:4]) for place in board.by_id}


@lru_cache(maxsize=8)
def extents(board: Board) -> dict[str, Box]:
    return {place: box_around(point for each in outlines(board, place) for point in each) for place in board.by_id}


@lru_cache(maxsize=8)
def frame(board: Board) -> Box:
    """A part of our chart has a little of its surroundings."""
    corners = [corner for box in extents(board).values() for corner in (box[:2], box[2:])]
    if not is_our_chart(board):
        return box_around(corners)
    left, top, right, bottom = box_around(corners, 1.5)
    return max(left, CHART[0]), max(top, CHART[1]), min(right, CHART[2]), min(bottom, CHART[3])


def is_our_chart(board: Board) -> bool:
    return all(space.id in regions() and not space.outlines for space in board.spaces)


def overlap(a: Box, b: Box) -> float:
    if a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3]:
        return 0
    return (min(a[2], b[2]) - max(a[0], b[0])) * (min(a[3], b[3]) - max(a[1], b[1]))


def is_islet(box: Box) -> bool:
    return max(box[2] - box[0], box[3] - box[1]) <= _ISLET


@lru_cache(maxsize=8)
def land_over(board: Board) -> dict[str, tuple[str, ...]]:
    """A zone's outline runs under the land. This is the land that may lie on each."""
    boxes = extents(board)
    land = [place for place in boxes if place not in board.seas]
    return {zone: tuple(place for place in land if overlap(boxes[zone], boxes[place])) for zone in board.seas}


def _along(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def _bent(point: Point) -> Point:
    """A point's shift depends on its position alone, so neighbours still meet."""
    x, y = point
    east = 0.3 * math.sin(1.1 * y + 0.4 * x) + 0.12 * math.sin(2.7 * y - 1.1 * x)
    south = 0.3 * math.sin(1.0 * x - 0.5 * y + 2) + 0.12 * math.sin(2.9 * x + 0.9 * y)
    inland = max(0, min(1, x, y, CHART[2] - x, CHART[3] - y))
    return x + inland * east, y + inland * south


@lru_cache(maxsize=256)
def engraved(outline: Outline) -> Outline:
    """Our chart's land as it is printed: ruled borders wander, corners are eased, and a disc becomes an island."""
    left, top, right, bottom = box = box_around(outline)
    if is_islet(box) and all(abs(distance(each, _along(box[:2], box[2:], 0.5)) - 1.5) < 0.15 for each in outline):
        middle, random = ((left + right) / 2, (top + bottom) / 2), Random(str(box))
        lie = random.uniform(0, 180)
        radii = (random.uniform(0.7, 1.3) * (1.25 + 0.45 * math.cos(math.radians(60 * n))) for n in range(12))
        return tuple(map(rounded, smoothed([ahead(middle, lie + 30 * n, r) for n, r in enumerate(radii)])))
    points = []
    for a, b in edges(outline):
        steps = max(2, round(distance(a, b) / 0.45))
        if steps > 3:  # A ruled border ends where three territories meet.
            points.append(_bent(a))
        points += [_bent(_along(a, b, (step + 0.5) / steps)) for step in range(steps)]
        if steps > 3:
            points.append(_bent(b))
    return simplified(tuple(map(rounded, points)), 0.02)


def clipped(outline: Outline, box: Box) -> Outline:
    """The part within a box (Sutherland and Hodgman)."""
    for axis, limit, sign in ((0, box[0], 1), (1, box[1], 1), (0, box[2], -1), (1, box[3], -1)):
        kept = []
        for a, b in edges(outline) if outline else ():
            inside, next_inside = sign * (a[axis] - limit) >= 0, sign * (b[axis] - limit) >= 0
            if inside:
                kept.append(a)
            if inside != next_inside:
                kept.append(rounded(_along(a, b, (limit - a[axis]) / (b[axis] - a[axis]))))
        outline = tuple(kept)
    return outline


@lru_cache(maxsize=8)
def _squares(board: Board) -> dict[tuple[int, int], str]:
    """Which space has each small square of the board, found row by row."""
    found, boxes, side = {}, extents(board), _square(board)
    for place in sorted(boxes, key=lambda place: (place not in board.seas, -overlap(boxes[place], boxes[place]))):
        for outline in outlines(board, place):
            rows: dict[int, list[int]] = {}
            for a, b in edges(outline):
                for row in range(math.ceil(min(a[1], b[1]) / side), math.ceil(max(a[1], b[1]) / side)):
                    rows.setdefault(row, []).append(
                        math.ceil(_along(a, b, (row * side - a[1]) / (b[1] - a[1]))[0] / side)
                    )
            for row, crossings in rows.items():
                crossings.sort()
                for start, end in zip(crossings[::2], crossings[1::2], strict=True):
                    found.update({(column, row): place for column in range(start, end)})
    return found


@lru_cache(maxsize=8)
def _square(board: Board) -> float:
    left, top, right, bottom = frame(board)
    return max(0.25, (right - left) / 240, (bottom - top) / 240)


def spaces_under(board: Board, points: Iterable[Point]) -> list[str]:
    """Roughly, and quickly. An empty name is off the board."""
    squares, side = _squares(board), _square(board)
    return [squares.get((round(x / side), round(y / side)), "") for x, y in points]


def hatching(outline: Outline, spacing: float) -> Iterator[tuple[Point, Point]]:
    """The strokes of one diagonal ruling that lie within an outline, so that they run on from space to space."""
    crossings: dict[int, list[Point]] = {}
    for a, b in edges(outline):
        start, end = sum(a) / spacing, sum(b) / spacing
        for line in range(math.ceil(min(start, end)), math.ceil(max(start, end))):
            crossings.setdefault(line, []).append(rounded(_along(a, b, (line - start) / (end - start))))
    for points in map(sorted, crossings.values()):
        yield from ((a, b) for a, b in zip(points[::2], points[1::2], strict=True) if distance(a, b) > 0.3)
