"""The table as it stands, with nothing to click."""

from functools import lru_cache

from ....engine.geometry import Box, Point, ahead, circle, placed, rectangle
from ....engine.wording import counted
from ....scene.art import INK, TARGET
from ....scene.scene import Spot
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.board import CARRIER
from ..rules.units import ADJECTIVES
from ..state import Fate, Plane, State
from .counters import OUTLINES, SIDE_COLOURS, carrier, name_plate, silhouette
from .name_plates import Drawn, laid_out

_OPEN_SEA = "#b9dbe8"
_GRIP = 1.4


def text_size(state: State) -> float:
    return max(1, state.size[0] / 72)


def _name_size(state: State) -> float:
    return 0.8 * text_size(state)


def drawn(state: State) -> dict[str, Drawn]:
    return laid_out(state.planes, _name_size(state))


def _ring(state: State, reach: float) -> tuple[Point, ...]:
    """The points of the table that are `reach` from the carrier."""
    left, top, right, bottom = state.carrier
    x, sign = (right, 1) if left == 0 else (left, -1)
    arcs = [
        ahead((x, y), sign * (start + step * 9), reach) for y, start in ((top, 0), (bottom, 90)) for step in range(11)
    ]
    edge = left if left == 0 else right
    points = [(edge, top - reach), *arcs, (edge, bottom + reach)]
    return tuple((px, min(state.size[1], max(0, py))) for px, py in points)


@lru_cache(maxsize=8)
def _sea(table: Box) -> tuple[Shape, ...]:
    y = table[3] - 0.8
    scale = Line(((table[2] / 2 - 6, y), (table[2] / 2 + 6, y)), "#4d7488", 1.5)
    caption = Text((table[2] / 2, y - 0.8), "12 inches", max(0.6, table[2] / 72), "#4d7488")
    return Polygon(rectangle(table), _OPEN_SEA, "#4d7488"), scale, caption


def ground(state: State) -> tuple[Shape, ...]:
    shapes = list(_sea(state.table))
    if not state.strike:
        return tuple(shapes)
    if not state.turn:
        shapes += [
            Polygon(rectangle(state.zone(side)), c, c, opacity=0.1, dashed=True) for side, c in SIDE_COLOURS.items()
        ]
    left, _, right, bottom = state.carrier
    attackers = [each for each in state.tables.plane.values() if each.side == state.attacker]
    loads = [(each.release_range, each.load) for each in attackers if each.release_range]
    for reach, name in ((state.target.flak_range, "flak"), *loads):
        shapes.append(Polygon(_ring(state, reach), "#3c464d", "#4d7488", opacity=0.07, dashed=True))
        at = ahead((left or right, bottom), (-1 if left else 1) * 130, reach - 0.3)
        shapes.append(Text(at, f"{name} {reach}″", text_size(state), "#33566a", _OPEN_SEA))
    return tuple(shapes)


def trails_and_wrecks(state: State) -> list[Shape]:
    shapes: list[Shape] = []
    for plane in state.planes:
        if trail := plane.trail:
            shapes.append(Line((trail.start, trail.corner, trail.end), SIDE_COLOURS[plane.side] + "66", 1))
        if plane.fate is not Fate.FLYING and (plane.trail or plane.fate is Fate.DESTROYED):
            outline = placed(OUTLINES[plane.kind], plane.at, plane.heading, 0.8)
            if plane.fate is Fate.LEFT:
                shapes.append(Polygon(outline, None, SIDE_COLOURS[plane.side]))
            else:
                shapes.append(Polygon(outline, "#5b6770", opacity=0.25))
                shapes.append(Text(plane.at, "✕", text_size(state), "#5b6770"))
    shapes += [_tail(state, tracer.end, tracer.tail) for tracer in state.tracers if tracer.tail is not None]
    return shapes + [Line((t.start, t.end), TARGET, 2 if t.scored else 1, not t.scored) for t in state.tracers]


def counters(state: State, waiting: set[str]) -> list[Shape]:
    if not state.strike:
        return []
    shapes = carrier(state.defender, state.carrier_at, state.hits[state.attacker])
    layout = drawn(state)
    for plane in state.planes:
        if how := layout.get(plane.id):
            shapes += silhouette(plane, plane.at, plane.heading, how.scale)
            if how.tethered:
                shapes.append(Line((plane.at, how.name_at), INK, 0.8))
            shapes.append(name_plate(plane, how.name_at, _name_size(state), plane.id in waiting))
    return shapes


def camera_box(state: State) -> Box | None:
    """Every plane, with room for the moves to come."""
    flying = [plane for plane in state.planes if plane.fate is Fate.FLYING]
    if not (state.turn and flying):
        return None
    reaches = [
        (ahead(plane.at, plane.heading, plane.type.straight), plane.move - plane.type.straight) for plane in flying
    ]
    xs, ys = zip(*(point for at, spare in reaches for point in circle(at, max(spare, 7), 4)), strict=True)
    return min(xs) - 2, min(ys), max(xs) + 2, max(ys)


def _tail(state: State, at: Point, heading: float) -> Polygon:
    guns = state.tables.chart.guns
    arc = (ahead(at, heading + 180 + share * guns.tail_angle, guns.range) for share in (-1, -0.5, 0, 0.5, 1))
    return Polygon((at, *arc), TARGET, opacity=0.22)


def tail_cone(state: State, plane: Plane) -> Polygon:
    return _tail(state, plane.at, plane.heading)


def plane_outline(plane: Plane, scale: float = 1) -> tuple[Point, ...]:
    return circle(plane.at, _GRIP * scale, 8)


def plane_spot(state: State, plane: Plane, scale: float) -> Spot:
    figures = plane.type
    notes = (
        (plane.altitude > 0, f"Above the bombers: it dives {figures.dive_or_climb} inches further on its first move."),
        (plane.altitude < 0, f"Below the bombers: it climbs, {figures.dive_or_climb} inches less on its first move."),
        (plane.damaged, f"Engine damaged: {figures.damage_drag} inches slower, and any hit destroys it."),
        (plane.loaded, f"Carries a {figures.load}, with offense {figures.load_offense}."),
        (plane.autopilot, "On autopilot."),
    )
    lines = (
        f"Flies {plane.move} inches: {figures.straight} straight, then a turn of up to {figures.sharpest}°.",
        f"Offense {figures.offense}, defense {figures.defense}. Heading {plane.heading:03.0f}.",
        *(note for applies, note in notes if applies),
    )
    reach = Polygon(circle(plane.at, state.tables.chart.guns.range, 24), None, INK, dashed=True)
    title = f"{plane.label}: {figures.name} ({plane.formation})"
    return Spot(plane_outline(plane, scale), title, lines, sheet=plane.id, on_hover=(reach, tail_cone(state, plane)))


def carrier_spot(state: State) -> Spot:
    left, top, right, bottom = state.carrier
    lines = (
        f"{counted(state.hits[state.attacker], 'hit')}; {state.target.hits_to_sink} sink it.",
        f"It fires once a turn at every enemy within {state.target.flak_range} inches.",
    )
    outline = rectangle((left - 0.5, top, right + 0.5, bottom))
    return Spot(outline, f"The {ADJECTIVES[state.defender]} carrier", lines, sheet=CARRIER)
