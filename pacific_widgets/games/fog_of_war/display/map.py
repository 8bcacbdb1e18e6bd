"""The printed map: sea zones, coasts, national colours, names, and the fog over what a side cannot see."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from ....engine.geometry import Box, Point, ahead, circle, rectangle, rounded, simplified
from ....scene import art
from ....scene.shapes import Line, Polygon, Shape, Text, transformed
from ..rules.board import Board, Space
from ..rules.units import (
    ANZAC,
    CHINA,
    CLOSED,
    DUTCH,
    FRANCE,
    JAPAN,
    NEUTRAL,
    PRO_ALLIES,
    PRO_JAPAN,
    SEA,
    SIDE_OF,
    UK,
    USA,
)
from ..scenario.geography import our_spaces, regions
from ..state import Phase, State
from .counters import drawn
from .layout import SYMBOL, headings, lettering, scale_of, symbols_beside
from .outlines import CHART, Outline, clipped, engraved, extents, frame, hatching, is_our_chart, outlines, overlap

MARGIN = "#f1ead6"
GROUND = {JAPAN: "#f2bd86", USA: "#b5cf90", CHINA: "#d8c0e0", UK: "#ecd98f", ANZAC: "#cdbfa6", FRANCE: "#a9b8ec"}
GROUND |= {DUTCH: "#efbcbc", NEUTRAL: "#f3eedd", CLOSED: "#d5d1c3", PRO_JAPAN: "#f8e0c6", PRO_ALLIES: "#dfe9cf"}
CLEAR_SEA, FOGGY_SEA = "#8fcbe6", "#c0d5de"
FOG_ON_SEA, FOG_ON_LAND = "#a4bcc8", "#3c465033"
SEA_INK, LAND_INK, CITY_INK = "#27597a", "#4a4132", "#9c1414"
_ZONE_EDGE = "#5588a5"
_SHALLOWS = (("#ffffff2e", 13), ("#d9eef0", 6))  # Widths are in pixels.
_SEA_OUT_OF_PLAY, _LAND_OUT_OF_PLAY = "#e6ebe4", "#ddd6c0"
_BORDER = 0.6  # The graduated border round the chart.
_GRADUATION = 4

CAPITAL = (
    Polygon(circle((0, 0), 1, 16), CITY_INK, art.PAPER, 0.8),
    Polygon(tuple(ahead((0, 0), 36 * n, 0.34 if n % 2 else 0.86) for n in range(10)), art.PAPER),
)
CITY = (Polygon(circle((0, 0), 0.8, 16), art.PAPER, CITY_INK, 1.4), Polygon(circle((0, 0), 0.44, 12), CITY_INK))
ROUNDEL = (Polygon(circle((0, 0), 1, 16), art.PAPER, LAND_INK, 0.8),)
CONVOY = (*drawn("transport", SEA_INK, (0, -0.1), 1.15),)
KAMIKAZE = (
    Polygon(tuple(ahead((0, 0), 15 * n, 0.56 if n % 2 else 1.05) for n in range(24)), "#c1272d"),
    Polygon(circle((0, 0), 0.48, 12), "#c1272d", art.PAPER, 0.8),
)


def bounds(board: Board) -> Box:
    left, top, right, bottom = frame(board)
    return left - _BORDER, top - _BORDER, right + _BORDER, bottom + _BORDER


def unseen(state: State) -> frozenset[str]:
    """Spaces where the enemy could be without the viewer's knowing. Ships see nothing from a move only plotted."""
    side = state.viewer
    if not side:
        return frozenset()
    plotting = state.phase in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE)
    seen = {place for place, owner in state.owners.items() if SIDE_OF[owner] == side or owner == CLOSED}
    seen.update([place for place, sighting in state.sightings[side].items() if sighting.turn == state.turn])
    for zone in state.board.seas.intersection(state.units):
        ships = (unit for unit in state.units[zone] if unit.side == side and unit.domain == SEA)
        seen.update(ship.route[0] if plotting and ship.route else zone for ship in ships)
    return frozenset(state.board.by_id.keys() - seen)


@lru_cache(maxsize=1024)
def printed(board: Board, place: str) -> tuple[Outline, ...]:
    if place in board.seas or board[place].outlines:
        return outlines(board, place)
    return tuple(cut for each in outlines(board, place) if (cut := clipped(engraved(each), frame(board))))


@lru_cache(maxsize=2048)
def _painted(board: Board, place: str, fill: str, foggy: bool) -> tuple[Polygon, ...]:
    """The hatching is polygons, since lines would lie over the land."""
    sea, shapes = place in board.seas, list[Polygon]()
    for outline in printed(board, place):
        shapes.append(Polygon(outline, fill, _ZONE_EDGE if sea else "#7b6f58", 1 if sea else 0.8))
        for stroke in hatching(outline, 1.5 * scale_of(board).half) if foggy else ():
            shapes.append(Polygon(stroke, None, FOG_ON_SEA if sea else FOG_ON_LAND, 1))
    return tuple(shapes)


@lru_cache(maxsize=8)
def _coasts(board: Board) -> tuple[Polygon, ...]:
    """Broad strokes round all the land, whose inner halves the land then covers."""
    land = [outline for space in board.spaces if not space.sea for outline in printed(board, space.id)]
    rough = [simplified(outline, 0.1) for outline in land]
    shapes = [Polygon(outline, None, colour, width) for colour, width in _SHALLOWS for outline in rough]
    shapes += _land_out_of_play(board)
    return (*shapes, *(Polygon(outline, None, LAND_INK, 2.2) for outline in land))


def _land_out_of_play(board: Board) -> Iterator[Polygon]:
    """A scenario on part of our chart shows the rest of the coast, faintly."""
    if is_our_chart(board):
        for place in (place for place, space in our_spaces().items() if not space.sea and place not in board.by_id):
            parts = (clipped(engraved(outline), frame(board)) for outline in regions()[place].outlines)
            yield from (Polygon(part, _LAND_OUT_OF_PLAY, "#b9b29c", 0.8) for part in parts if part)


@lru_cache(maxsize=8)
def _border(board: Board) -> tuple[Shape, ...]:
    """A chart's graduated edge, on a strip of margin that trims the shallows."""
    inner, outer = frame(board), bounds(board)
    left, top, right, bottom = inner
    strips = [(left - 2, top - 2, right + 2, top), (left - 2, bottom, right + 2, bottom + 2)]
    strips += [(left - 1.2, top, left, bottom), (right, top, right + 1.2, bottom)]
    shapes: list[Shape] = [Polygon(rectangle(strip), MARGIN) for strip in strips]
    for step in range(0, int(max(right - left, bottom - top)), 2 * _GRADUATION):
        x, y, bars = left + step, top + step, list[Box]()
        if x < right:
            bars += [(x, edge, min(right, x + _GRADUATION), edge + _BORDER) for edge in (outer[1], bottom)]
        if y < bottom:
            bars += [(edge, y, edge + _BORDER, min(bottom, y + _GRADUATION)) for edge in (outer[0], right)]
        shapes += [Polygon(rectangle(bar), "#8b8268") for bar in bars]
    return (*shapes, *(Line((*rectangle(box), box[:2]), LAND_INK, 1) for box in (inner, outer)))


def _heading(board: Board, space: Space) -> Iterator[Shape]:
    """A name ends at its symbols, whatever its font. Cities are named at any zoom, and the rest as there is room."""
    scale, (left, top, right, bottom) = scale_of(board), headings(board)[space.id].box
    size, y, count = scale.lettering, round((top + bottom) / 2, 2), symbols_beside(space)
    end = round(right - SYMBOL * size * count, 2)
    first, last = (end + 0.85 * size, y), (right - 0.65 * size, y)
    name = Text((round((left + right) / 2, 2), y), lettering(space), size, "#2b2519", halo="#fbf6e6", rank=1)
    if count:
        name = replace(name, at=(end, y), align="right")
    if space.sea:
        yield replace(name, colour=SEA_INK, halo=None, bold=True, italic=True, rank=0, shown_from=0.4 * scale.reading)
        yield from transformed(CONVOY if space.convoy else (), first, 0.6 * size)
        yield from transformed(KAMIKAZE if space.kamikaze else (), last, 0.6 * size)
    elif space.owner == CLOSED:
        yield replace(name, colour="#5f5a4d", halo=None, italic=True)
    elif space.city:
        yield replace(name, colour=CITY_INK, bold=True, rank=3)
        yield from transformed(CAPITAL if space.capital else CITY, last, 0.64 * size)
    else:
        yield replace(name, shown_from=0.6 * scale.reading if scale.piles else 0)
    if space.value:
        yield from transformed(ROUNDEL, first, 0.68 * size)
        yield Text(rounded(first), str(space.value), size, LAND_INK, bold=True, rank=2, shown_from=0.8 * scale.reading)


@lru_cache(maxsize=8)
def _names(board: Board) -> tuple[Shape, ...]:
    names = tuple(shape for space in board.spaces for shape in _heading(board, space))
    return (*names, *_compass((128.5, 92), 4.5)) if is_our_chart(board) and frame(board) == CHART else names


def _compass(at: Point, radius: float) -> Iterator[Shape]:
    yield from (Polygon(circle(at, share * radius), None, SEA_INK, 0.8) for share in (0.62, 0.7))
    for heading in (45, 135, 225, 315, 0, 90, 180, 270):
        tip = ahead(at, heading, 0.6 * radius if heading % 90 else radius)
        for turn, fill in ((45, SEA_INK), (-45, art.PAPER)):
            yield Polygon((at, tip, ahead(at, heading + turn, 0.17 * radius)), fill, SEA_INK, 0.6)


@lru_cache(maxsize=32)
def ground(board: Board, owners: tuple[tuple[str, str], ...], fog: frozenset[str]) -> tuple[Shape, ...]:
    boxes, owner = extents(board), dict(owners)
    largest_first = sorted(boxes, key=lambda place: -overlap(boxes[place], boxes[place]))
    shapes: list[Shape] = [Polygon(rectangle(frame(board)), _SEA_OUT_OF_PLAY)]
    for zone in (place for place in largest_first if place in board.seas):
        shapes += _painted(board, zone, FOGGY_SEA if zone in fog else CLEAR_SEA, zone in fog)
    shapes += _coasts(board)
    for place in (place for place in largest_first if place not in board.seas):
        shapes += _painted(board, place, GROUND[owner[place]], place in fog)
    return (*shapes, *_border(board), *_names(board))
