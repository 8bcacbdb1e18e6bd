"""The map and what stands on it, with nothing to click."""

from collections.abc import Iterator
from functools import lru_cache

from ....engine.geometry import Point, ahead, bearing, circle, distance
from ....scene import art
from ....scene.scene import Scene, Spot
from ....scene.shapes import Line, Polygon, Shape, Text, arrow
from ..rules.board import Area, Board, hexes_in
from ..rules.units import AIR, GROUND, HQ, NAVAL, SUB_BASE, Unit
from ..state import Mode, State
from . import counters
from .layout import READING_SCALE, bounds, centre, outline
from .tokens import tokens

_TERRAIN = {"open": "#e6dfb0", "atoll": "#efe6bd", "mixed": "#b9c98d", "jungle": "#7fae72", "mountain": "#a88f6e"}
_BADGES = {GROUND: "G", NAVAL: "N", AIR: "A", HQ: "H", SUB_BASE: "S"}
_ON_TOP = (GROUND, NAVAL, AIR, HQ, SUB_BASE)
HALF = 0.56
_SIGNS = {"port": "⚓", "airfield": "✈", "resource": "◆"}


def _grid(board: Board) -> Iterator[Line]:
    """Each column's edges as few lines, which paint much faster than a polygon for every hex."""
    for column in sorted({place // 100 for place in board.sites}):
        points: list[Point] = []
        for place in sorted(place for place in board.sites if place // 100 == column):
            north_west, north_east, _, _, south_west, west = outline(place)
            if place - 1 not in board.sites and points:
                yield Line(tuple(points), "#56809633", 1)
                points = []
            points += [north_west, north_east, north_west, west, south_west]
        yield Line(tuple(points), "#56809633", 1)


@lru_cache(maxsize=4)
def ground(board: Board) -> tuple[Shape, ...]:
    shapes: list[Shape] = [Polygon(coast, "#d8d6b4", "#6d7358", 0.7) for coast in board.coasts]
    for place, site in board.sites.items():
        (x, y), colour = centre(place), _TERRAIN.get(site.terrain)
        if colour and (site.one_hex_island or site.terrain == "atoll"):
            fill = None if site.terrain == "atoll" else colour
            shapes.append(Polygon(circle((x, y), 0.42, 10), fill, "#8a7f4f", 1.2))
        elif colour:
            scale, opacity = (0.62, 0.75) if board.coasts else (1, 1)
            shapes.append(Polygon(outline(place, scale), colour, opacity=opacity))
        for other, edge in board.around[place]:
            if edge in "RQ" and other > place:
                shapes.append(Line(((x, y), centre(other)), "#7a4b22", 1))
        if site.is_base or site.name:
            shapes += [Text((x, y - 0.72), site.name, 0.36, art.INK), Text((x, y + 0.72), f"{place}", 0.28, "#33566a")]
            if signs := "".join(sign for feature, sign in _SIGNS.items() if getattr(site, feature)):
                shapes.append(Text((x, y), signs, 0.4, art.INK))
    return (*shapes, *_grid(board))


def hex_title(board: Board, place: int) -> str:
    site = board.sites[place]
    features = [name for name in ("port", "airfield", "city", "resource") if getattr(site, name)]
    return ", ".join(filter(None, [board.name(place), site.terrain, *features, site.region]))


@lru_cache(maxsize=4)
def hex_spots(board: Board) -> tuple[Spot, ...]:
    return tuple(Spot(outline(place), hex_title(board, place), piece=str(place)) for place in board.sites)


def tint(region: Area, colour: str, opacity: float = 0.28) -> Iterator[Polygon]:
    return (Polygon(outline(place), colour, opacity=opacity) for place in hexes_in(region))


def objective_marks(state: State) -> Iterator[Shape]:
    """Their names are written again, since the outline crosses them."""
    yield from (Polygon(outline(place, 0.97), None, art.INK, 2) for place in state.goal.objectives)
    for place in state.goal.objectives:
        if name := state.board.sites[place].name:
            x, y = centre(place)
            yield Text((x, y - 0.8), name, 0.36, art.INK, art.PAPER)


def marks(state: State) -> Iterator[Shape]:
    if offensive := state.offensive:
        for each, sortie in offensive.sorties.items():
            if (unit := state.units[each]).at and unit.at != sortie.origin:
                start, end = centre(sortie.origin), centre(unit.at)
                tip = ahead(end, bearing(end, start), min(0.7, distance(start, end) / 2))
                yield from arrow(start, tip, counters.SIDE_COLOURS[unit.side], 0.4, 1.6, sortie.mode is Mode.STRATEGIC)
        for place in offensive.battles or filter(None, [offensive.target]):
            yield Polygon(outline(place), art.TARGET, art.TARGET, 3, 0.4)


def unit_line(state: State, unit: Unit) -> str:
    counter = unit.counter
    extended = f" ({counter.extended_range})" if counter.extended_range > counter.range else ""
    notes = {
        f"range {counter.range}{extended}": unit.flies,
        "reduced": unit.reduced,
        "out of supply": unit.id in state.unsupplied,
        "on patrol": unit.on_patrol,
        "activated": state.offensive and unit.id in state.offensive.sorties,
    }
    return ", ".join([f"{unit.name} {counters.factors(unit)}", *(note for note, applies in notes.items() if applies)])


def board_scene(state: State, tints: list[Shape], labels: list[Shape]) -> Scene:
    """With `tints` beneath the counters, and `labels` above them."""
    board, beneath = state.board, (*objective_marks(state), *tints, *marks(state))
    return Scene(
        bounds(board),
        art.SEA,
        ground(board),
        beneath,
        tuple(labels),
        places=hex_spots(board),
        tokens=tokens(state, {}),
        reading_scale=READING_SCALE,
    )
