"""Our own drawings of ships and airfields, seen from above. Each faces north, in inches."""

from ....engine.geometry import Point, placed, rectangle
from ....scene.art import INK, mirrored
from ....scene.shapes import Line, Polygon, Shape
from ..rules.figures import Kind
from ..rules.units import ALLIES, JAPAN, Unit

SIDE_COLOURS = {ALLIES: "#1f4e8c", JAPAN: "#b3261e"}
_DECKS = {ALLIES: "#c9d8ec", JAPAN: "#f6dcc8"}


def _hull(length: float, beam: float) -> tuple[Point, ...]:
    half = ((0, -1), (0.6, -0.68), (1, -0.2), (1, 0.45), (0.7, 0.88), (0.3, 1))
    return mirrored([(x * beam / 2, y * length / 2) for x, y in half])


_FLIGHT_DECK = mirrored([(0.45, -2.3), (0.8, -1.7), (0.8, 2.0), (0.6, 2.3)])
_HULLS = {
    Kind.CARRIER: _FLIGHT_DECK,
    Kind.DOCKED_CARRIER: _FLIGHT_DECK,
    Kind.BATTLESHIP: _hull(4.8, 1.55),
    Kind.CRUISER: _hull(4.2, 1.2),
    Kind.DESTROYER: _hull(3.3, 0.95),
    Kind.AIRFIELD: rectangle((-0.65, -2.6, 0.65, 2.6)),
}
# How far each turret is from the centre, toward the stern.
_TURRETS = {Kind.BATTLESHIP: (-1.3, -0.7, 1.35), Kind.CRUISER: (-0.95, 1.1), Kind.DESTROYER: (-0.7,)}
_TURRET = mirrored([(0.06, -0.5), (0.06, -0.18), (0.24, -0.12), (0.24, 0.2)])


def hull_outline(unit: Unit) -> tuple[Point, ...]:
    return placed(_HULLS[unit.kind], unit.at, unit.heading)


def silhouette(unit: Unit) -> list[Shape]:
    def put(outline: tuple[Point, ...]) -> tuple[Point, ...]:
        return placed(outline, unit.at, unit.heading)

    deck = _DECKS[unit.side]
    shapes: list[Shape] = [Polygon(hull_outline(unit), SIDE_COLOURS[unit.side], INK)]
    if unit.kind not in _TURRETS:
        if unit.kind is not Kind.AIRFIELD:
            shapes.append(Polygon(put(rectangle((0.45, -0.7, 1.0, 0.4))), deck, INK, 0.6))
        return [*shapes, Line(put(((0, -1.9), (0, 1.9))), deck, 1.2, dashed=True)]
    shapes.append(Polygon(put(rectangle((-0.22, -0.25, 0.22, 0.7))), deck))
    for y in _TURRETS[unit.kind]:
        shapes.append(Polygon(put(placed(_TURRET, (0, y), 180 if y > 0 else 0)), deck))
    return shapes


def wreck(unit: Unit) -> list[Shape]:
    return [Polygon(hull_outline(unit), "#5b6770", "#3c464d", opacity=0.25, dashed=True)]
