"""The map and what stands on it, with nothing to click."""

from collections.abc import Iterator
from functools import lru_cache

from ....engine.geometry import Box, Point, ahead, bearing, box_around, circle, distance, placed, rectangle
from ....scene import art
from ....scene.scene import Scene, Spot
from ....scene.shapes import Line, Polygon, Shape, Text, arrow
from ..rules.board import GRID, Area, Board, hexes_in, spot
from ..rules.units import AIR, ENEMY, GROUND, HQ, JAPAN, NAVAL, SIDE_NAMES, SUB_BASE, Unit
from ..state import Mode, State
from . import counters

_TERRAIN = {"open": "#e6dfb0", "atoll": "#efe6bd", "mixed": "#b9c98d", "jungle": "#7fae72", "mountain": "#a88f6e"}
_BADGES = {GROUND: "G", NAVAL: "N", AIR: "A", HQ: "H", SUB_BASE: "S"}
_ON_TOP = (GROUND, NAVAL, AIR, HQ, SUB_BASE)
HALF = 0.56
_SIGNS = {"port": "⚓", "airfield": "✈", "resource": "◆"}


def centre(place: int) -> Point:
    return GRID.centre(spot(place))


@lru_cache(maxsize=4096)
def outline(place: int, scale: float = 1) -> tuple[Point, ...]:
    return GRID.outline(spot(place), scale)


@lru_cache(maxsize=4)
def bounds(board: Board) -> Box:
    return box_around(map(centre, board.sites), 1)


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
    for side in SIDE_NAMES:
        colour = counters.SIDE_COLOURS[side]
        # Shape as well as colour: Japan's bases are ringed, and the Allies' boxed.
        for place in hexes_in(state.held(side)):
            at = centre(place)
            shape = circle(at, 0.55, 12) if side == JAPAN else placed(rectangle((-0.5, -0.42, 0.5, 0.42)), at)
            yield Polygon(shape, None, colour, 1.2)
    if offensive := state.offensive:
        for each, sortie in offensive.sorties.items():
            if (unit := state.units[each]).at and unit.at != sortie.origin:
                start, end = centre(sortie.origin), centre(unit.at)
                tip = ahead(end, bearing(end, start), min(0.7, distance(start, end) / 2))
                yield from arrow(start, tip, counters.SIDE_COLOURS[unit.side], 0.4, 1.6, sortie.mode is Mode.STRATEGIC)
        for place in offensive.battles or filter(None, [offensive.target]):
            yield Polygon(outline(place), art.TARGET, art.TARGET, 3, 0.4)


def stack_place(state: State, place: int, side: str) -> tuple[Point, float]:
    """Where a side's stack lies in a hex, and its size; two sides share it at a smaller one."""
    x, y = centre(place)
    return ((x + (-0.45 if side == JAPAN else 0.45), y), 0.45) if state.at(place, ENEMY[side]) else ((x, y), HALF)


def airfield_tag(place: int) -> Point:
    x, y = centre(place)
    return x - 0.7, y + 0.25


def stacks(state: State) -> Iterator[Shape]:
    for place, stack in state.stacks.items():
        (x, y), sides = centre(place), [side for side in SIDE_NAMES if state.at(place, side)]
        for side in sides:
            own = sorted(
                state.at(place, side), key=lambda unit: (not unit.is_carrier, _ON_TOP.index(unit.kind), -unit.attack)
            )
            at, half = stack_place(state, place, side)
            yield from counters.counter_at(own[0], at, half)
            if own[1:]:
                hidden = {unit.kind for unit in own} - {own[0].kind}
                badge = f"{len(own)}" + "".join(letter for kind, letter in _BADGES.items() if kind in hidden)
                yield Text((at[0] + half + 0.12, at[1] - half + 0.2), badge, 0.36, art.INK, art.PAPER, True)
        if any(unit.id in state.unsupplied for unit in stack) or any(unit.on_patrol for unit in stack):
            word = "patrol" if any(unit.on_patrol for unit in stack) else "no supply"
            yield Text((x, y + 0.75), word, 0.32, art.PAPER, art.TRAY, True)
    for field in state.airfields:
        yield Text(airfield_tag(field.at), f"✈{field.level}", 0.45, art.INK, art.SELECTED, True)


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
    return Scene(bounds(board), art.SEA, ground(board), beneath, (*stacks(state), *labels), places=hex_spots(board))
