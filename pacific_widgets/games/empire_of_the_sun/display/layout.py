"""Where things lie on the board."""

from functools import lru_cache

from ....engine.geometry import Box, Point, box_around
from ..rules.board import GRID, Board, spot
from ..rules.units import CHINA_BOX, ENEMY, JAPAN
from ..state import State

COUNTER = 0.62  # From its middle to its edge.
_CROWDED = 0.47
READING_SCALE = 24  # At which a counter's factors show.
CHINA_BOX_AT = (37.5, 6.5)


@lru_cache(maxsize=4096)
def centre(place: int) -> Point:
    return CHINA_BOX_AT if place == CHINA_BOX else GRID.centre(spot(place))


@lru_cache(maxsize=8192)
def outline(place: int, scale: float = 1) -> tuple[Point, ...]:
    return GRID.outline(spot(place), scale)


@lru_cache(maxsize=4)
def bounds(board: Board) -> Box:
    return box_around(map(centre, board.sites), 1.5)


def stack_place(state: State, place: int, side: str) -> tuple[Point, float]:
    """Where a side's stack lies, and its size. Two that share a hex shrink rather than cover a neighbour."""
    x, y = centre(place)
    if not state.at(place, ENEMY[side]):
        return (x, y), COUNTER
    beside = (other for other, _ in state.board.around[place] if abs(other - place) > 1)
    size = _CROWDED if any(other in state.stacks for other in beside) else COUNTER
    return (x - size - 0.08 if side == JAPAN else x + size - 0.02, y), size


def base_place(place: int) -> Point:
    """Between the rows in which names are written."""
    x, y = centre(place)
    return x, y + 0.42


def airfield_place(place: int) -> Point:
    x, y = centre(place)
    return x - 0.78, y + 0.42
