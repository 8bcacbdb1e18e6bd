"""Lines of sight on the map: one traced, and all that a hex cannot see."""

from collections.abc import Iterator
from functools import lru_cache

from ....engine.hexes import Hex
from ....scene import art
from ....scene.scene import Overlay
from ....scene.shapes import Line, Polygon, Shape
from ..rules.board import Battlefield
from ..rules.line_of_sight import Visibility
from ..rules.units import enemy_of
from ..state import State
from .regions import exact, solid

SHADOW, DEGRADES, BLOCKS = "#101820", "#e0a800", "#b3261e"


def traced(state: State, start: Hex, end: Hex) -> tuple[Polygon | Line, ...]:
    line, grid = state.sight(start, end), state.field.grid
    obstacles = [(each, DEGRADES) for each in line.degrading]
    obstacles += [(line.blocked_by, BLOCKS)] if line.blocked_by else []
    return (
        *(Polygon(grid.outline(p), colour, colour, 3, 0.35) for each, colour in obstacles for p in each.hexes),
        Line((grid.centre(start), grid.centre(end)), art.INK if line.clear else BLOCKS, 2, not line.clear),
    )


@lru_cache(maxsize=64)
def shadows(field: Battlefield, sight: Visibility, watchers: tuple[Hex, ...]) -> tuple[Polygon, ...]:
    """Over what none of these hexes can see."""
    unseen = [place for place in field.terrain if not any(sight(origin, place).clear for origin in watchers)]
    return tuple(Polygon(patch, SHADOW, None, 0, 0.36) for patch in solid(exact(field.grid, unseen)))


def _hidden_from(state: State, side: str) -> Iterator[Shape]:
    yield from shadows(state.field, state.sight, tuple(state.hexes_of(side)))


OVERLAYS = {
    "sight": Overlay("Our sight", "Dark hexes are out of sight of all your units.", _hidden_from),
    "enemy_sight": Overlay(
        "Enemy sight",
        "Dark hexes are out of sight of every enemy unit.",
        lambda state, side: _hidden_from(state, enemy_of(side)),
    ),
}
