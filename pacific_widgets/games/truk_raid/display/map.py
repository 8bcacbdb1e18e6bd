"""The table as anyone would see it: sea, islands, units, planes and data sheets."""

from functools import lru_cache

from ....engine.geometry import Point, ahead, bearing, box_around, centre, circle, distance, edges, placed, rectangle
from ....engine.wording import counted
from ....scene import art
from ....scene.panels import Sheet
from ....scene.scene import Spot
from ....scene.shapes import Line, Polygon, Shape, Text, arrow
from ..rules.anti_aircraft import guns_covering
from ..rules.figures import Kind
from ..rules.units import ADJECTIVES, ALLIES, Unit
from ..state import Flight, Island, Phase, Plane, State, describe
from .counters import SIDE_COLOURS, silhouette, wreck

TRAY_DEPTH = 6
LABEL_SIZE = 1.25
UNIT_RADIUS = 2.3
_PLANE_PITCH = 2.0
_ABREAST = 4
_WHOSE_SHEET = {
    Kind.DOCKED_CARRIER: "The report's sheet; cover is a house value.",
    Kind.CARRIER: "House values, copied from the report's sheet for the Japanese carrier.",
    Kind.CRUISER: "The report's sheet; ranges and markers are house values.",
}


def _smoothed(coast: tuple[Point, ...]) -> tuple[Point, ...]:
    """Cut the corners off, which makes a coast of a few points."""
    return tuple(
        (a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])) for a, b in edges(coast) for share in (0.25, 0.75)
    )


@lru_cache(maxsize=8)
def ground(size: Point, islands: tuple[Island, ...]) -> tuple[Shape, ...]:
    width, height = size
    shapes: list[Shape] = [Polygon(rectangle((0, 0, width, height)), art.SEA)]
    for island in islands:
        coast = _smoothed(island.coast)
        shapes += [Polygon(coast, None, art.SHALLOWS, 16), Polygon(coast, art.LAND, art.SAND, 4)]
    # The surround goes on last, to trim any coast that runs off the table.
    surround = ((-99, -99, 0, 399), (width, -99, 399, 399), (-99, -99, 399, 0), (-99, height, 399, 399))
    shapes += [Polygon(rectangle(box), art.TRAY, art.TRAY) for box in surround]
    y = height + TRAY_DEPTH / 2 + 0.9
    shapes.append(Line(((width - 12, y - 0.5), (width - 12, y), (width - 2, y), (width - 2, y - 0.5)), art.PAPER))
    return (*shapes, Text((width - 7, y - 1.3), "10 inches", LABEL_SIZE, art.PAPER))


def ring(at: Point, radius: float, colour: str, opacity: float = 0.0, dashed: bool = True) -> Polygon:
    return Polygon(circle(at, radius), colour if opacity else None, colour, 1.3, opacity, dashed)


def tag(at: Point, text: str, side: str) -> Text:
    """Allied tags are light on dark and Japanese ones dark on light, so that colour is not the only sign."""
    ink, plate = (art.PAPER, SIDE_COLOURS[side]) if side == ALLIES else (SIDE_COLOURS[side], art.PAPER)
    return Text(at, text, LABEL_SIZE, ink, plate, bold=True)


def unit_shapes(unit: Unit) -> list[Shape]:
    x, y = unit.at
    if not unit.columns_left:
        return [*wreck(unit), Text((x, y + 1.8), f"{unit.label} out", LABEL_SIZE * 0.85, "#3c464d")]
    shapes = [*silhouette(unit), tag((x, y + 1.75), unit.label, unit.side)]
    shapes.append(Text((x, y + 3), f"{unit.anti_aircraft} A/A", LABEL_SIZE * 0.72, art.INK))
    if unit.markers:
        smoke = x + 1.6, y - 1.3
        for puff in (circle((x + 0.7, y - 0.6), 0.6, 12), circle(smoke, 1.0, 12)):
            shapes.append(Polygon(puff, "#30343a", art.PAPER, 0.6, 0.92))
        shapes.append(Text(smoke, str(unit.markers), LABEL_SIZE, art.PAPER, bold=True))
    return shapes


def tracks(state: State) -> list[Shape]:
    """The latest moves and this turn's gunfire."""
    shapes: list[Shape] = []
    for unit in state.in_action():
        if unit.came_from:
            shapes.append(Line((unit.came_from, unit.at), "#ffffff", 1.5, dashed=True))
        for fired_at in dict.fromkeys(target for _, target in unit.fired if target):
            shapes.append(Line((unit.at, state.unit(fired_at).at), SIDE_COLOURS[unit.side], 0.8))
    for flight in state.flights:
        target = state.unit(flight.target).at
        if state.is_strike(flight) and flight.planes and (gap := distance(flight.at, target)) > 3:
            course = bearing(flight.at, target)
            shapes += arrow(
                ahead(flight.at, course, 1), ahead(flight.at, course, gap - 1), SIDE_COLOURS[flight.side], 0.8
            )
    return shapes


def plane_shape(plane: Plane, side: str, at: Point, heading: float, size: float, spent: bool = False) -> Polygon:
    outline = placed(art.TWIN_ENGINED if plane.bomber else art.FIGHTER, at, heading, size)
    return Polygon(outline, SIDE_COLOURS[side], art.PAPER, 0.8, 0.45 if spent else 1)


def plane_places(state: State, flight: Flight) -> list[Point]:
    """A strike flies in a block at its point; guards circle just north of their unit."""
    count = len(flight.planes)
    strike = state.is_strike(flight)
    across = min(count, 2 if strike and count <= 6 else _ABREAST) or 1
    rows = -(-count // across)
    x, y = flight.at if strike else (flight.at[0], flight.at[1] - 1.6 - rows * _PLANE_PITCH / 2)
    return [
        (x + (n % across - (across - 1) / 2) * _PLANE_PITCH, y + (n // across - (rows - 1) / 2) * _PLANE_PITCH)
        for n in range(count)
    ]


def flight_outline(state: State, flight: Flight) -> tuple[Point, ...]:
    return rectangle(box_around(plane_places(state, flight), 1.1))


def flight_shapes(state: State, flight: Flight) -> list[Shape]:
    strike = state.is_strike(flight)
    places = plane_places(state, flight)
    spent = state.phase is Phase.MOVEMENT  # They linger for one phase, to show how the strike went.
    if spent and not strike:
        return []
    heading = bearing(flight.at, state.unit(flight.target).at) if strike else 90 if flight.side == ALLIES else 270
    shapes: list[Shape] = []
    for plane, (x, y) in zip(flight.planes, places, strict=True):
        shapes.append(plane_shape(plane, flight.side, (x, y), heading, 1.8, spent))
        if plane.hits and not spent:
            shapes.append(Text((x + 0.65, y + 0.6), str(plane.hits), 0.85, art.INK, art.SELECTED, bold=True))
    if strike and flight.outcome:
        bottom = max((y + 1.6 for _, y in places), default=flight.at[1])
        shapes.append(Text((flight.at[0], bottom), flight.outcome, 1.1, SIDE_COLOURS[flight.side], art.SHALLOWS, True))
    return shapes


def flight_name(state: State, flight: Flight) -> str:
    task = "strike on" if state.is_strike(flight) else "guard over"
    return f"{ADJECTIVES[flight.side]} {task} {flight.target.upper()}"


def flight_spot(state: State, flight: Flight) -> Spot:
    target = state.unit(flight.target)
    strike = state.is_strike(flight)
    lines = [describe(flight.planes).capitalize()]
    if any(plane.hits for plane in flight.planes):
        level = state.tables.planes.reaction_level
        lines += [f"{p.name.capitalize()}: {counted(p.hits, 'hit')}, {level(p.hits)}%" for p in flight.planes]
    guns = guns_covering(state, target.side, flight.at) if strike and not flight.outcome else []
    if guns:
        lines.append("A/A dice: " + " + ".join(f"{unit.anti_aircraft} {unit.label}" for unit in guns))
    lines_of_fire = tuple(
        Line((unit.at, centre(plane_places(state, flight))), art.TARGET, dashed=True) for unit in guns
    )
    return Spot(flight_outline(state, flight), flight_name(state, flight), tuple(lines), on_hover=lines_of_fire)


def unit_outline(unit: Unit) -> tuple[Point, ...]:
    return circle(unit.at, UNIT_RADIUS, 12)


def unit_spot(state: State, unit: Unit) -> Spot:
    outline = unit_outline(unit)
    if not unit.columns_left:
        return Spot(outline, f"{unit.name} ({unit.label})", ("Knocked out",))
    rings = (
        ring(unit.at, state.tables.ships.anti_aircraft_range, art.TARGET, 0.08),
        *(ring(unit.at, b.reach, art.INK) for b in unit.sheet.batteries),
    )
    lines = (f"{counted(unit.markers, 'damage marker')} this turn",) if unit.markers else ()
    return Spot(outline, f"{unit.name} ({unit.label})", lines, sheet=unit.id, on_hover=rings)


def data_sheet(unit: Unit) -> Sheet:
    sheet = unit.sheet
    rows = (
        *((battery.name.capitalize(), battery.chances) for battery in sheet.batteries),
        ("A/A", sheet.anti_aircraft),
    )
    notes = [f"{b.name.capitalize()}: {b.reach} in, {counted(b.markers, 'marker')} a hit." for b in sheet.batteries]
    if sheet.cover:
        notes.append(f"Cover: -{sheet.cover} to guns.")
    if sheet.planes:
        notes.append(f"{counted(sheet.planes, 'plane')}.")
    notes.append("House values in this game." if unit.house_sheet else _WHOSE_SHEET.get(unit.kind, "House values."))
    return Sheet(unit.id, unit.label, unit.name, unit.side, rows, unit.crossed, unit.just_crossed, " ".join(notes))
