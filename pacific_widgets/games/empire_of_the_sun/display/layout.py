"""Where things lie on the board."""

from functools import lru_cache

from ....engine.geometry import Box, Point, box_around
from ..rules.board import GRID, Board, spot
from ..rules.units import CHINA_BOX, ENEMY, JAPAN
from ..state import State

COUNTER = 0.62  # From its middle to its edge.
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


def stack_place(state: State, place: int, side: str) -> Point:
    """Two sides in one hex lie side by side."""
    x, y = centre(place)
    if state.at(place, ENEMY[side]):
        return (x - 0.66, y - 0.08) if side == JAPAN else (x + 0.66, y + 0.08)
    return x, y


def base_place(place: int) -> Point:
    """Between the rows in which names are written."""
    x, y = centre(place)
    return x, y + 0.42


def airfield_place(place: int) -> Point:
    x, y = centre(place)
    return x - 0.78, y + 0.42
