"""The open sea, with the set-up zones and the ranges around the carrier."""

from functools import lru_cache

from ....engine.geometry import Box, Point, ahead, rectangle
from ....scene import sea
from ....scene.scene import Spot
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.board import ZONE_DEPTH
from ..rules.units import ADJECTIVES
from ..state import State
from .counters import SIDE_COLOURS

_Ranges = tuple[tuple[str, int], ...]


def _text_size(size: Point) -> float:
    return max(0.7, size[0] / 68)


def _ring(size: Point, carrier: Box, reach: float) -> tuple[Point, ...]:
    """The points of the table that are `reach` from the carrier."""
    left, top, right, bottom = carrier
    x, sign, edge = (right, 1, left) if left == 0 else (left, -1, right)
    arcs = [
        ahead((x, y), sign * (start + step * 5), reach) for y, start in ((top, 0), (bottom, 90)) for step in range(19)
    ]
    points = [(edge, top - reach), *arcs, (edge, bottom + reach)]
    return tuple((px, min(size[1], max(0, py))) for px, py in points)


@lru_cache(maxsize=8)
def _sea(size: Point) -> tuple[Shape, ...]:
    (width, height), unit = size, _text_size(size)
    return (
        *sea.water(size),
        *sea.cloud_shadows(size),
        *sea.compass_rose((width / 2, 4.2 * unit), 2.3 * unit),
        *sea.scale_bar((width / 2 - 6, height - 1.1 * unit), 12, unit),
        sea.table_edge(size),
    )


@lru_cache(maxsize=16)
def _with_ranges(size: Point, carrier: Box, ranges: _Ranges) -> tuple[Shape, ...]:
    shapes, (left, _, right, bottom) = list(_sea(size)), carrier
    for name, reach in ranges:
        outline = _ring(size, carrier, reach)
        colour, tint = ("#8a3b1c", "#ffe2d4") if name == "flak" else (sea.CHART_INK, sea.FOAM)
        shapes += [Polygon(outline, tint, opacity=0.16), Line(outline, colour + "bb", 1.2, dashed=True)]
        x, y = ahead((left or right, bottom), (-1 if left else 1) * 118, reach - 0.3)
        at = x, min(y, size[1] - 3)
        shapes.append(Text(at, f"{name} {reach}″", _text_size(size), colour, halo=sea.OPEN_SEA, italic=True))
    return tuple(shapes)


def _ranges(state: State) -> _Ranges:
    attackers = (each for each in state.tables.plane.values() if each.side == state.attacker and each.release_range)
    return ("flak", state.target.flak_range), *((each.load, each.release_range) for each in attackers)


def ground(state: State) -> tuple[Shape, ...]:
    return _with_ranges(state.size, state.carrier, _ranges(state)) if state.strike else _sea(state.size)


def zones(state: State) -> list[Shape]:
    shapes: list[Shape] = []
    for side, colour in SIDE_COLOURS.items() if state.strike and not state.turn else ():
        left, _, right, _ = zone = state.zone(side)
        size = _text_size(state.size)
        shapes.append(Polygon(rectangle(zone), sea.FOAM, colour, 1.3, 0.18, dashed=True))
        shapes.append(Text(((left + right) / 2, -size), f"{ADJECTIVES[side]} zone", size, colour, bold=True))
    return shapes


def places(state: State) -> tuple[Spot, ...]:
    if not state.strike:
        return ()
    if not state.turn:
        line = f"Its planes set up within {ZONE_DEPTH} inches of their edge."
        return tuple(Spot(rectangle(state.zone(side)), f"{whose} zone", (line,)) for side, whose in ADJECTIVES.items())
    return _range_spots(state.size, state.carrier, _ranges(state))


@lru_cache(maxsize=16)
def _range_spots(size: Point, carrier: Box, ranges: _Ranges) -> tuple[Spot, ...]:
    flak = "The carrier fires at every attacker that ends a turn here."
    return tuple(
        Spot(
            _ring(size, carrier, reach),
            f"Within {name} range, {reach} inches",
            (flak if name == "flak" else f"A plane that passes through here may release its {name}.",),
        )
        for name, reach in sorted(ranges, key=lambda each: -each[1])
    )
