"""Where each space's name goes, so that counters are least likely to cover it."""

from collections.abc import Iterator
from functools import lru_cache

from ....engine.geometry import Box, Point, distance
from ..rules.board import Board, Space
from ..rules.units import CLOSED

HALF = 1.45  # Of a counter's side.
SIZE = 1.25
_LETTER = 0.56 * SIZE
_NEARBY = 16
_ABREAST = ((1, 4.0), (2, 3.0), (3, 0.5))  # A number of counters, and the weight of a label's lying under them.
_UNDER_EMBLEMS, _HIDDEN, _MISLEADING, _ASTRAY = 3.0, 6.0, 6.0, 0.6


def caption(space: Space) -> str:
    if space.sea:
        return space.name.removeprefix("SZ ") + (" C" if space.convoy else "") + (" K" if space.kamikaze else "")
    mark = ("★" if space.capital else "●") if space.city else ""
    return f"{mark}{space.name} {space.value}" if space.value else mark + space.name


def extent(text: str, at: Point) -> Box:
    half = _LETTER * len(text) / 2
    return at[0] - half, at[1] - SIZE / 2, at[0] + half, at[1] + SIZE / 2


def overlap(a: Box, b: Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))


def _patches(space: Space) -> Iterator[tuple[Box, float]]:
    x, y = space.at
    yield from (((x - count * HALF, y - HALF, x + count * HALF, y + HALF), weight) for count, weight in _ABREAST)
    if not space.sea:
        yield (x - 1.6, y + HALF, x + 1.6, y + HALF + 1.5), _UNDER_EMBLEMS


def _sites(space: Space) -> Iterator[tuple[Point, float]]:
    """Above, below or beside its own counters, each with how far it strays from the usual place."""
    (x, y), half = space.at, _LETTER * len(caption(space)) / 2
    for shift in (0, -half / 2, half / 2, -half, half):
        yield (x + shift, y - HALF - 0.7), abs(shift)
        yield (x + shift, y + HALF + 0.8), abs(shift) + 4
        if not space.sea:
            yield (x + shift, y + HALF + 2.3), abs(shift) + 6
    yield from (((x + way * (2 * HALF + half + 0.2), y), 8) for way in (-1, 1))


@lru_cache(maxsize=8)
def positions(board: Board, bounds: Box) -> dict[str, Point]:
    """Each label in turn takes its best site, twice over, so that the first can make way for the last."""
    placed = {space.id: space.at for space in board.spaces if space.owner == CLOSED}
    spaces = [space for space in board.spaces if space.owner != CLOSED]
    for space in spaces * 2:
        near = [other for other in board.spaces if distance(other.at, space.at) < _NEARBY]
        taken = [patch for other in near if other.owner != CLOSED for patch in _patches(other)]
        labelled = (other for other in near if other is not space and other.id in placed)
        taken += [(extent(caption(other), placed[other.id]), _HIDDEN) for other in labelled]
        best = float("inf")
        for at, stray in _sites(space):
            if (cost := _ASTRAY * stray) >= best:
                continue
            box = extent(caption(space), at)
            cost += sum(weight * overlap(box, patch) for patch, weight in taken)
            cost += _HIDDEN * (overlap(box, box) - overlap(box, bounds))
            cost += _MISLEADING if any(distance(other.at, at) < distance(space.at, at) for other in near) else 0
            if cost < best:
                best, placed[space.id] = cost, at
    return placed
