"""How far a ground unit can march, and a ship can sail."""

import heapq
from functools import lru_cache

from ..state import State
from .board import Area, Board, bit, flood
from .figures import FIGURES
from .units import ENEMY

HEXES_A_POINT = 5


def overland(state: State, side: str, start: int, points: int, barred: Area = 0) -> dict[int, tuple[int, ...]]:
    """The cheapest way on foot to each hex, stopping at the enemy."""
    enemy = state.ashore(ENEMY[side]) & state.board.disc(start, 2 * points)
    return _overland(state.board, state.options.corrections, enemy, start, points, barred)


@lru_cache(maxsize=1024)
def _overland(
    board: Board, corrections: str, enemy: Area, start: int, points: int, barred: Area
) -> dict[int, tuple[int, ...]]:
    sites = board.sites
    half_points = {name: 2 * terrain.cost for name, terrain in FIGURES.corrected(corrections).terrain.items()}
    found: dict[int, tuple[int, ...]] = {}
    queue: list[tuple[int, tuple[int, ...]]] = [(0, (start,))]
    while queue:
        spent, path = heapq.heappop(queue)
        if found.setdefault(path[-1], path) is not path or (len(path) > 1 and enemy & bit(path[-1])):
            continue
        for place, edge in board.around[path[-1]]:
            if edge in "LBRQ" and not barred & bit(place):
                cost = 1 if edge in "RQ" and not enemy & bit(place) else half_points.get(sites[place].terrain, 99)
                if spent + cost <= 2 * points:
                    heapq.heappush(queue, (spent + cost, (*path, place)))
    return found


def sailing(state: State, start: int, hexes: int, avoiding: Area = 0) -> Area:
    return 0 if avoiding & bit(start) else flood(bit(start), state.board.water, hexes, avoiding)
