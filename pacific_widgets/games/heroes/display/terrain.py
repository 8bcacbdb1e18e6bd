"""The map as it is drawn. Each terrain has a pattern as well as a colour."""

from collections.abc import Iterator
from functools import lru_cache

from ....engine.geometry import Box, Point, centre, circle, placed, rectangle
from ....engine.hexes import Hex
from ....scene import art
from ....scene.scene import Spot
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.board import Battlefield, name_of

_GRASS = ("#dfe3b4", "#d9c993", "#c9ad72", "#b5935a")  # By level.
_FILLS = {
    "kunai": "#d6cf62",
    "light_jungle": "#a5c47c",
    "heavy_jungle": "#5e9150",
    "marsh": "#a4c8b0",
    "beach": "#f3e7bd",
    "surf": art.SHALLOWS,
    "ford": "#b9dbe0",
    "water": "#7fb6d3",
}
_HUT_COLOURS = {"hut": "#c79a4e", "light_building": "#a8643c", "heavy_building": "#74787d"}
_THREE = ((-0.42, -0.3), (0.44, -0.26), (0, 0.5))
_TUFT = ((-0.2, -0.18), (-0.04, 0.18), (0, -0.28), (0.04, 0.18), (0.2, -0.18))
_RIPPLE = ((-0.26, 0), (-0.13, -0.08), (0, 0), (0.13, -0.08), (0.26, 0))
_CONTOUR = "#7a5528"
_MOST_NAMED_HEXES = 100


def _pattern(kind: str, at: Point) -> Iterator[Shape]:
    three = placed(_THREE, at)
    match kind:
        case "brush":
            yield from (Polygon(circle(spot, 0.15, 6), "#8fa55a") for spot in three)
        case "kunai":
            yield from (Line(placed(_TUFT, spot), "#7d7a1e") for spot in three)
        case "light_jungle":
            yield from (Polygon(circle(spot, 0.24, 8), "#5f9448") for spot in three)
        case "heavy_jungle":
            yield from (Polygon(circle(spot, 0.38, 9), "#35683a") for spot in three)
        case "marsh":
            yield from (
                Line(placed(((-0.28, 0.1), (0, 0.1), (0, -0.2), (0, 0.1), (0.28, 0.1)), s), "#35705f") for s in three
            )
        case "surf":
            yield Line(placed(_RIPPLE, at, 0, 1.4), "#ffffff", 1.5)
        case "ford":
            yield from (Polygon(circle((at[0] + dx, at[1]), 0.15, 6), "#9a9587") for dx in (-0.5, 0, 0.5))
        case "rubble":
            yield from (Polygon(circle(spot, 0.26, 4 + n), "#8d8d89", "#55554f") for n, spot in enumerate(three))
        case "hut" | "light_building" | "heavy_building":
            yield Polygon(placed(rectangle((-0.72, -0.4, 0.72, 0.4)), at), _HUT_COLOURS[kind], "#43301c")
            yield Line(placed(((-0.72, -0.4), (-0.4, 0), (0.4, 0), (0.72, 0.4)), at), "#43301c")


def _works(field: Battlefield, place: Hex) -> Iterator[Shape]:
    grid = field.grid
    if place in field.map.bunkers:
        yield Polygon(grid.outline(place, 0.86), "#9a9a92", "#3d3d3a", 2.5)
    if place in field.map.foxholes:
        yield Polygon(circle(grid.centre(place), 0.76, 16), None, "#5b3a1a", 3, dashed=True)
    if field.kind[place] == "road":
        middle = grid.centre(place)
        ends = [n for n in grid.neighbours(place) if field.kind.get(n) == "road"] or [place]
        yield from (Line((middle, centre((middle, grid.centre(end)))), "#b08a57", 5) for end in ends)
    corners = grid.outline(place)
    for side, other in enumerate(grid.neighbours(place)):
        if field.level.get(other, 9) < field.level[place]:
            yield Line((corners[side], corners[(side + 1) % 6]), _CONTOUR, 2.5)


@lru_cache(maxsize=8)
def bounds(field: Battlefield) -> Box:
    xs, ys = zip(*map(field.grid.centre, field.terrain), strict=True)
    return min(xs) - 1.9, min(ys) - 1.7, max(xs) + 1.2, max(ys) + 1


@lru_cache(maxsize=8)
def ground(field: Battlefield) -> tuple[Shape, ...]:
    grid, (left, top, _, bottom) = field.grid, bounds(field)
    shapes: list[Shape] = [
        Polygon(grid.outline(place), _FILLS.get(kind, _GRASS[field.level[place]]), "#8b9470", 0.6)
        for place, kind in field.kind.items()
    ]
    for place, kind in field.kind.items():
        x, y = grid.centre(place)
        shapes += [*_pattern(kind, (x, y)), *_works(field, place)]
        if len(field.kind) <= _MOST_NAMED_HEXES:
            shapes.append(Text((x, y - 0.7), name_of(place), 0.27, "#39412c"))
        size = max(0.45, (bottom - top) / 40)
        if place.row == field.map.corner.row:
            shapes.append(Text((x, top + 0.45), name_of(place)[0], size, art.PAPER))
        if place.column == field.map.corner.column:
            shapes.append(Text((left + 0.45, y), str(place.row), size, art.PAPER))
    return tuple(shapes)


@lru_cache(maxsize=2048)
def hex_title(field: Battlefield, place: Hex) -> str:
    level, works = field.level[place], field.map
    extras = {f"level {level}": level, "bunker": place in works.bunkers, "foxholes": place in works.foxholes}
    return ", ".join([f"{name_of(place)}: {field.terrain[place].name}", *filter(extras.get, extras)])


def terrain_line(field: Battlefield, place: Hex) -> str:
    terrain = field.terrain[place]
    foot, tracked = (f"{cost} MP" if cost else "no entry" for cost in (terrain.foot, terrain.tracked))
    return f"{terrain.sight.capitalize()}; Target Modifier {terrain.cover:+}. On foot {foot}; tanks {tracked}."


@lru_cache(maxsize=8)
def places(field: Battlefield) -> tuple[Spot, ...]:
    return tuple(Spot(field.grid.outline(p), hex_title(field, p), (terrain_line(field, p),)) for p in field.terrain)
