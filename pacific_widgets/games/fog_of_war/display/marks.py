"""What is drawn on the map for a while: plotted moves, radar blips and highlights; and where the camera looks."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ....engine.geometry import Box, Point, ahead, bearing, box_around, circle, distance, placed, rounded, simplified
from ....scene import art
from ....scene.counters import rounded_box
from ....scene.curves import curved
from ....scene.shapes import Line, Polygon, Shape
from ..rules.board import Board
from ..rules.units import AIR, FACILITY
from ..state import Blip, State
from .layout import headings, middle, scale_of
from .map import printed

MARCH, FLIGHT, MOVE = "#8a1010", "#22303d", "#1f66a8"
RADAR, OLD_RADAR = "#087a36", "#4d7a5e"


def arrow(points: tuple[Point, ...], head: float, flown: bool) -> tuple[Shape, ...]:
    colour, tip, back = FLIGHT if flown else MARCH, points[-1], bearing(points[-1], points[-2])
    barbs = tip, ahead(tip, back - 24, head), ahead(tip, back, 0.75 * head), ahead(tip, back + 24, head)
    shaft = tuple(map(rounded, curved((*points[:-1], barbs[2]))))
    return Polygon(tuple(map(rounded, barbs)), colour, art.PAPER, 0.8), Line(shaft, colour, 2 if flown else 3, flown)


@lru_cache(maxsize=512)
def _plotted(board: Board, route: tuple[str, ...], flown: bool) -> tuple[Shape, ...]:
    """It stops short of the chips, which would hide its head."""
    half, (*way, end) = scale_of(board).half, (middle(board, place) for place in route)
    tip = ahead(end, bearing(end, way[-1]), min(2.7 * half, distance(end, way[-1]) / 2))
    return arrow((*way, tip), 1.2 * half, flown)


@lru_cache(maxsize=256)
def rings(at: Point, radius: float, fresh: bool) -> tuple[Shape, ...]:
    colour = RADAR if fresh else OLD_RADAR
    circles = (tuple(map(rounded, circle(at, share * radius, 24))) for share in (1, 0.66, 0.33))
    return tuple(Polygon(each, colour, colour, 1.6 if fresh else 1, 0.12, not fresh) for each in circles)


def latest_blips(state: State) -> Iterable[Blip]:
    return {blip.zone: blip for blip in state.blips}.values()


@lru_cache(maxsize=1024)
def shaded(board: Board, place: str, patch: tuple[Point, ...], colour: str, opacity: float) -> tuple[Polygon, ...]:
    """A zone's outline runs under the land, so it is marked by a plate under its number and its chips."""
    if place in board.seas:
        name = headings(board)[place].box
        left, top, right, bottom = box_around((*patch, name[:2], name[2:]), 0.45 * scale_of(board).half)
        plate = rounded_box((right - left) / 2, (bottom - top) / 2, scale_of(board).half)
        outlines = [tuple(map(rounded, placed(plate, ((left + right) / 2, (top + bottom) / 2))))]
    else:
        outlines = [simplified(outline, 0.15) for outline in printed(board, place)[:6]]
    return tuple(Polygon(outline, colour, colour, 2.5, opacity) for outline in outlines)


def marks(state: State) -> Iterator[Shape]:
    routes: set[tuple[tuple[str, ...], bool]] = set()
    for place, units in state.units.items():
        for unit in units:
            if unit.route:
                routes.add((unit.route, unit.domain == AIR))
            for each in unit.cargo:
                routes |= {(each.route, False), ((place, each.bound_for) if each.bound_for else (), False)}
            if unit.bound_for and unit.bound_for != place:
                routes.add(((unit.bound_for, place), True))
    for route, flown in sorted(routes):
        if len(route) > 1:
            yield from _plotted(state.board, route, flown)
    for blip in latest_blips(state):
        yield from rings(middle(state.board, blip.zone), 2.2 * scale_of(state.board).half, blip.turn == state.turn)


def around(state: State, places: list[str], margin: float) -> Box | None:
    return box_around(map(state.board.at, places), margin) if places else None


def theatre(state: State) -> Box | None:
    """The battle, or the part of a large board where the acting power has most of its units."""
    if state.battle:
        return around(state, [state.battle], 16)
    if not scale_of(state.board).piles:
        return None
    weights = Counter(place for place, unit in state.everywhere() if unit.domain != FACILITY)
    if not weights:
        return None

    def near(centre: str) -> list[str]:
        at = state.board.at(centre)
        return [place for place in weights if distance(state.board.at(place), at) < 22]

    return around(state, max((near(place) for place, _ in weights.most_common(3)), key=len), 8)
