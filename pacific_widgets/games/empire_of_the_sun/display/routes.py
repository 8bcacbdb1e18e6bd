"""The way that a move is drawn. The rules keep only where it starts and ends."""

import heapq
from functools import lru_cache

from ....engine.geometry import Point, distance
from ....scene.curves import curved
from ..rules import board as hexes
from ..rules.board import Board
from ..rules.units import AIR, GROUND, Unit
from .layout import centre

_BY_SEA, _BY_LAND = "WBQ", "LBRQ"
_HUGGING_THE_SHORE = 0.3  # A ship keeps to open water where it can.


@lru_cache(maxsize=1024)
def _path(board: Board, start: int, end: int, edges: str) -> tuple[int, ...]:
    """A short one, which of equals keeps nearest to the straight line; empty if there is none."""
    queue: list[tuple[float, float, tuple[int, ...]]] = [(0, 0, (start,))]
    seen = set()
    while queue:
        _, spent, path = heapq.heappop(queue)
        if path[-1] == end:
            return path
        if path[-1] in seen:
            continue
        seen.add(path[-1])
        for place, edge in board.around[path[-1]]:
            if edge in edges and place not in seen:
                ashore = edges == _BY_SEA and board.sites[place].terrain != "ocean"
                cost = spent + (1 + _HUGGING_THE_SHORE if ashore else 1)
                detour = distance(centre(start), centre(place)) + distance(centre(place), centre(end))
                heapq.heappush(queue, (cost + hexes.distance(place, end) + detour / 100, cost, (*path, place)))
    return ()


def course(board: Board, unit: Unit, start: int, end: int, afloat: bool = False) -> tuple[Point, ...]:
    """From the middle of one hex to that of another. Troops march, unless they are `afloat` or there is no road."""
    path: tuple[int, ...] = ()
    if unit.kind == GROUND and not afloat:
        path = _path(board, start, end, _BY_LAND)
    if unit.kind != AIR:
        path = path or _path(board, start, end, _BY_SEA)
    points = [centre(place) for place in path or (start, end)]
    if len(points) < 3:
        return tuple(points)
    eased = (
        ((a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3)
        for a, b, c in zip(points, points[1:], points[2:], strict=False)
    )
    return curved([points[0], *eased, points[-1]], 1)
