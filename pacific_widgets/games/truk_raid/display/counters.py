"""Our own models of the ships, airfields and planes."""

from functools import cache

from ....engine.geometry import Point, circle, placed, rectangle
from ....scene import art, models
from ....scene.counters import rounded_box
from ....scene.models import Airframe, Model, Turret
from ....scene.shapes import Polygon
from ..rules.figures import Kind
from ..rules.units import ALLIES, JAPAN, Unit

SIDE_COLOURS = {ALLIES: "#1f4e8c", JAPAN: "#b3261e"}
HALF_LENGTHS = {
    Kind.CARRIER: 2.4,
    Kind.DOCKED_CARRIER: 2.4,
    Kind.BATTLESHIP: 2.45,
    Kind.CRUISER: 2.1,
    Kind.DESTROYER: 1.65,
    Kind.AIRFIELD: 2.6,
}
_BEAMS = dict.fromkeys(Kind, 0.29) | {Kind.BATTLESHIP: 0.255, Kind.CRUISER: 0.19, Kind.DESTROYER: 0.175}
_TURRETS = {
    Kind.BATTLESHIP: (Turret(-0.5, 3), Turret(-0.28, 3), Turret(0.68, 3), Turret(0.45, 3)),
    Kind.CRUISER: (Turret(-0.5, 2), Turret(-0.29, 2), Turret(0.54, 2)),
    Kind.DESTROYER: (Turret(-0.38, 1), Turret(0.58, 1)),
}
_FUNNELS = {Kind.BATTLESHIP: (0.13,), Kind.CRUISER: (0.07, 0.22), Kind.DESTROYER: (0.12,)}
_LIVERIES = {ALLIES: models.AMERICAN, JAPAN: models.JAPANESE}
_FIGHTER = Airframe(placed(art.FIGHTER, (0, 0), 0, 1.8), 0.3, (0.58, -0.15))
_BOMBER = Airframe(placed(art.TWIN_ENGINED, (0, 0), 0, 1.6), 0.3, (0.74, -0.07), ((-0.39, -0.62), (0.39, -0.62)))
_FIGHTER_PAINT = {ALLIES: "#1f4e8c", JAPAN: "#f4efdc"}
_BOMBER_PAINT = {ALLIES: "#16304f", JAPAN: "#47683c"}
SMOKE = models.blaze((0, 0), 0.85)


def _outline(kind: Kind, side: str) -> tuple[Point, ...]:
    if kind in _TURRETS:
        return models.hull(_BEAMS[kind])
    return rounded_box(0.2, 1, 0.06) if kind is Kind.AIRFIELD else models.flight_deck(_LIVERIES[side], _BEAMS[kind])


def hull_outline(unit: Unit) -> tuple[Point, ...]:
    return placed(_outline(unit.kind, unit.side), unit.at, unit.heading, HALF_LENGTHS[unit.kind])


def _airfield(side: str) -> Model:
    """Two strips of crushed coral, with an apron and hangars."""
    main, cross = rectangle((-0.15, -1, 0.15, 1)), placed(rectangle((-0.1, -0.72, 0.1, 0.72)), (-0.04, 0.12), 52)
    apron = ((0.1, -0.2), (0.42, -0.05), (0.42, 0.78), (0.1, 0.9))
    roofs = [(x, y, paint) for y in (0.12, 0.4, 0.68) for x, paint in ((-0.1, "#b46d52"), (0, "#8f503c"))]
    dashes = [rectangle((-0.012, y / 100, 0.012, y / 100 + 0.1)) for y in range(-56, 76, 18)]
    stripes = [rectangle((x / 100 - 0.015, 0.84, x / 100 + 0.015, 0.96)) for x in range(-9, 10, 6)]
    return models.finished(
        *(Polygon(outline, "#c9c0a4", "#7c7660", 0.6) for outline in (cross, apron)),
        *(Polygon(rectangle((0.38, y + x, 0.62, y + x + 0.1)), paint, art.INK, 0.3) for x, y, paint in roofs),
        Polygon(main, "#a39e90", "#5c584c", 0.7),
        *(Polygon(line, art.PAPER) for line in (*dashes, *stripes)),
        *models.put(_LIVERIES[side].roundel, (0, -0.8), 0.125),
    )


@cache
def model(kind: Kind, side: str) -> Model:
    if kind in _TURRETS:
        return models.warship(_LIVERIES[side], _BEAMS[kind], _TURRETS[kind], _FUNNELS[kind])
    return _airfield(side) if kind is Kind.AIRFIELD else models.carrier(_LIVERIES[side], _BEAMS[kind])


@cache
def wake(kind: Kind) -> Model:
    return models.wake(_BEAMS[kind])


@cache
def wreck(kind: Kind, side: str) -> Model:
    if kind is not Kind.AIRFIELD:
        return models.slick(_outline(kind, side))
    craters = ((0.05, -0.72), (-0.08, -0.3), (0.5, -0.2), (0.08, 0.1), (0.45, 0.3), (-0.05, 0.6))
    return (*model(kind, side), *(Polygon(circle(at, 0.17, 8), "#2e2a25", "#b9a67a", 1) for at in craters))


@cache
def plane_model(side: str, bomber: bool, parked: bool = False, hit: bool = False) -> Model:
    frame, paint = (_BOMBER, _BOMBER_PAINT) if bomber else (_FIGHTER, _FIGHTER_PAINT)
    plane = models.aircraft(_LIVERIES[side], frame, paint[side], 0.05 if parked else 0.2)
    return (*plane, *models.engine_smoke()) if hit else plane
