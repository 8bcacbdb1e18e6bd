"""Model ships and planes from above, in their nations' paint. Each faces north, from -1 to 1 each way."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ..engine.geometry import Point, ahead, circle, placed, rectangle
from .art import INK, mirrored
from .curves import smoothed
from .sea import FOAM
from .shapes import Polygon

Model = tuple[Polygon, ...]
_SHADOW = "#0b2233"
_SIDE_GUNS = tuple((x, y) for x in (-0.7, 0.7) for y in (0.04, 0.2))


class Livery(Struct, frozen=True):
    hull: str
    deck: str
    upperworks: str
    lines: str  # Painted on a flight deck.
    roundel: Model


class Turret(Struct, frozen=True):
    aft: float  # From amidships. Those abaft it point astern.
    barrels: int


def _star(points: int, inner: float) -> tuple[Point, ...]:
    return tuple(ahead((0, 0), 180 * n / points, inner if n % 2 else 1) for n in range(2 * points))


def _disc(at: Point, radius: float, colour: str, opacity: float = 1) -> Polygon:
    return Polygon(circle(at, radius, 14), colour, opacity=opacity)


def _oval(at: Point, across: float, along: float) -> tuple[Point, ...]:
    return tuple((at[0] + x * across, at[1] + y * along) for x, y in circle((0, 0), 1, 10))


_WHITE_STAR = (_disc((0, 0), 1, "#12284d"), Polygon(_star(5, 0.42), "#ffffff"))
_RED_SUN = (_disc((0, 0), 1, "#ffffff"), _disc((0, 0), 0.82, "#d3221a"))
AMERICAN = Livery("#16304f", "#6486b3", "#d3dde8", "#f4f7fa", _WHITE_STAR)
JAPANESE = Livery("#7d1d17", "#e2c28a", "#767a7c", "#fffaf0", _RED_SUN)


def put(model: Iterable[Polygon], at: Point, scale: float = 1, heading: float = 0) -> Model:
    return tuple(
        Polygon(placed(part.points, at, heading, scale), part.fill, part.stroke, part.width, part.opacity)
        for part in model
    )


def finished(*parts: Polygon) -> Model:
    """With short figures, since a model is sent to the page."""
    return tuple(
        Polygon(tuple((round(x, 3), round(y, 3)) for x, y in p.points), p.fill, p.stroke, p.width, p.opacity, p.dashed)
        for p in parts
    )


def hull(beam: float) -> tuple[Point, ...]:
    """`beam` is half its width."""
    half = ((0.03, -1), (0.42, -0.8), (0.76, -0.52), (0.96, -0.2), (1, 0.15), (0.92, 0.55), (0.66, 0.87), (0.28, 1))
    return mirrored([(x * beam, y) for x, y in half])


def wake(beam: float) -> Model:
    """A bow wave that spreads along the hull, and churned water astern."""
    wave = mirrored([(0.02, -1.08), (beam * 0.75, -0.9), (beam * 1.35, -0.3), (beam * 1.9, 0.9), (beam * 1.1, 0.2)])
    wash = mirrored([(0.02, -1.05), (beam * 0.7, -0.85), (beam * 1.2, -0.25), (beam * 1.1, 0.7), (beam * 0.9, 1.1)])
    churn = [
        mirrored([(beam * 0.7, 0.7), (beam * 0.75, reach), (beam * 0.3, reach + 0.08)]) for reach in (1.1, 1.3, 1.5)
    ]
    return finished(
        Polygon(smoothed(wave, 1), FOAM, opacity=0.4),
        Polygon(smoothed(wash, 1), FOAM, opacity=0.35),
        *(Polygon(smoothed(water, 1), FOAM, opacity=0.2) for water in churn),
    )


def _shadow(outline: Sequence[Point], drop: float, opacity: float = 0.3) -> Polygon:
    return Polygon(placed(outline, (drop, drop)), _SHADOW, opacity=opacity)


def _turret(livery: Livery, turret: Turret, size: float) -> Model:
    across = [(n - (turret.barrels - 1) / 2) * 0.6 for n in range(turret.barrels)]
    barrels = [Polygon(rectangle((x - 0.12, -2.2, x + 0.12, 0)), INK) for x in across]
    house = Polygon(mirrored([(0.7, -0.8), (1, -0.1), (0.9, 0.7), (0.4, 1)]), livery.upperworks, INK, 0.5)
    return put((*barrels, house), (0, turret.aft), size, 180 if turret.aft > 0 else 0)


def warship(livery: Livery, beam: float, turrets: Sequence[Turret], funnels: Sequence[float]) -> Model:
    outline, width = hull(beam), beam * 0.5
    house = mirrored([(width * 0.5, -0.2), (width, -0.1), (width, 0.26), (width * 0.6, 0.34)])
    bridge = mirrored([(width * 0.4, -0.17), (width * 1.15, -0.1), (width * 1.15, -0.04), (width * 0.4, -0.02)])
    return finished(
        _shadow(outline, 0.05),
        Polygon(outline, livery.hull, INK, 0.6),
        Polygon(tuple((x * 0.86, y * 0.96) for x, y in outline), livery.deck),
        *put(livery.roundel, (0, -0.76), beam * 0.34),
        *(Polygon(_oval((x * beam, y), 0.022, 0.035), livery.upperworks, INK, 0.3) for x, y in _SIDE_GUNS),
        _shadow(house, 0.03),
        Polygon(house, livery.upperworks, INK, 0.4),
        Polygon(bridge, "#f2f4f5", INK, 0.4),
        *(Polygon(_oval((0, aft), width * 0.55, 0.055), "#20262b") for aft in funnels),
        *(part for turret in turrets for part in _turret(livery, turret, 0.075)),
    )


def flight_deck(livery: Livery, beam: float) -> tuple[Point, ...]:
    """An American deck is square-ended, and a Japanese one tapers."""
    square = ((0.8, -0.97), (1, -0.86), (1, 0.9), (0.88, 0.98))
    tapered = ((0.55, -0.97), (1, -0.5), (1, 0.7), (0.72, 0.98))
    return mirrored([(x * beam, y) for x, y in (square if livery is AMERICAN else tapered)])


def carrier(livery: Livery, beam: float) -> Model:
    deck = flight_deck(livery, beam)
    island = rectangle((beam * 0.66, -0.3, beam * 1.16, 0.12 if livery is AMERICAN else -0.06))
    sponsons = [_oval((side * beam, y), beam * 0.2, 0.06) for side in (-1, 1) for y in (-0.44, 0.34, 0.6)]
    lifts = [rectangle((-beam * 0.36, y - beam * 0.3, beam * 0.36, y + beam * 0.3)) for y in (-0.3, 0.4)]
    planks = [rectangle((x * beam - 0.003, -0.5, x * beam + 0.003, 0.72)) for x in (-0.7, 0.7)]
    dashes = [rectangle((-0.011, y / 100, 0.011, y / 100 + 0.09)) for y in range(-48, 70, 16)]
    stripes = [rectangle((beam * (x / 10 - 0.06), 0.8, beam * (x / 10 + 0.06), 0.94)) for x in range(-5, 6, 2)]
    return finished(
        _shadow(deck, 0.045),
        *(Polygon(sponson, livery.upperworks, INK, 0.4) for sponson in sponsons),
        Polygon(deck, livery.deck, livery.hull, 1.3),
        *(Polygon(lift, _SHADOW, opacity=0.16) for lift in lifts),
        *(Polygon(line, livery.lines, opacity=0.85) for line in (*planks, *dashes)),
        *(Polygon(stripe, livery.lines if livery is AMERICAN else "#d3221a") for stripe in stripes),
        *put(livery.roundel, (0, -0.72), beam * 0.58),
        _shadow(island, 0.02),
        Polygon(island, livery.upperworks, INK, 0.5),
        Polygon(_oval((beam * 0.91, -0.14), beam * 0.14, 0.045), "#20262b"),
    )


class Airframe(Struct, frozen=True):
    outline: tuple[Point, ...]
    canopy: float  # Its length, which tells how many it seats.
    roundel: Point  # On the right wing.
    engines: tuple[Point, ...] = ()  # The fronts of those on the wings. With none, there is one in the nose.


def aircraft(livery: Livery, frame: Airframe, paint: str, height: float = 0.2) -> Model:
    """`height` is how far off its shadow falls."""
    nose, tail = min(y for _, y in frame.outline), max(y for _, y in frame.outline)
    body = mirrored([(0.08, nose + 0.02), (0.125, nose + 0.3), (0.1, 0.15), (0.015, tail)])
    engines, (x, y) = frame.engines or ((0, nose),), frame.roundel
    return finished(
        _shadow(frame.outline, height, 0.24),
        Polygon(frame.outline, paint, INK, 0.6),
        Polygon(body, "#ffffff", opacity=0.2),
        *(Polygon(_oval((ex, ey + 0.09), 0.11, 0.11), "#20262b") for ex, ey in engines),
        *(Polygon(_oval((ex, ey - 0.02), 0.27, 0.035), "#ffffff", opacity=0.75) for ex, ey in engines),
        Polygon(_oval((0, nose + 0.36 + frame.canopy / 2), 0.07, frame.canopy / 2), "#cdeefa", INK, 0.4),
        *put(livery.roundel, (x, y), 0.155),
        *put(livery.roundel, (-x, y), 0.155),
    )


def engine_smoke() -> Model:
    puffs = ((0.08, -0.3, 0.13), (0.16, 0, 0.18), (0.24, 0.35, 0.24), (0.3, 0.7, 0.3))
    return finished(
        *(_disc((x, y), size, "#1d2024", 0.62) for x, y, size in puffs), _disc((0.05, -0.5), 0.13, "#f2661b")
    )


def blaze(at: Point, size: float) -> Model:
    """A fire, under its smoke."""
    puffs = ((0.75, 0.55, 0.5), (0.3, 0.3, 0.62), (-0.1, 0, 0.7))
    smoke = [_disc((x, y), radius, "#24282d", 0.62) for x, y, radius in puffs]
    flames = put(
        [Polygon(_star(7, 0.55), "#f2661b"), Polygon(placed(_star(7, 0.5), (0, 0), 25, 0.6), "#ffd23f")],
        (-0.2, -0.1),
        0.68,
    )
    return finished(*put((*smoke, *flames), at, size))


def slick(outline: Sequence[Point]) -> Model:
    """Oil on the water, over what sank there."""
    oil = smoothed([ahead((0, 0), 45 * n, reach) for n, reach in enumerate((1, 0.6, 0.75, 0.55, 0.95, 0.7, 0.5, 0.8))])
    return finished(Polygon(oil, "#1c2a35", opacity=0.16), Polygon(tuple(outline), "#2b3a47", FOAM + "99", 0.6, 0.28))
