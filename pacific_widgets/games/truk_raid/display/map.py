"""The table as anyone would see it: units, smoke, wakes, tooltips, tracks and data sheets."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ....engine.geometry import Point, ahead, bearing, circle, distance, rounded
from ....engine.wording import capitalised, counted
from ....scene import art
from ....scene.panels import Marker, Sheet, Track
from ....scene.scene import Spot
from ....scene.sea import FOAM
from ....scene.shapes import Line, Polygon, Shape, Text, arrow
from ....scene.tokens import Token
from ..rules.anti_aircraft import guns_covering
from ..rules.figures import Kind
from ..rules.units import ADJECTIVES, ALLIES, JAPAN, SIDE_NAMES, Unit
from ..state import Flight, State, describe
from .counters import HALF_LENGTHS, SIDE_COLOURS, SMOKE, model, wake, wreck
from .planes import CLOSE_UP, flight_outline

LABEL_SIZE = 0.75
UNIT_RADIUS = 2.3
DANGER = "#e0182d"
TARGET_PLATE, FRIEND_PLATE = "#ffe9a8", "#dcecfa"  # A loss of one's own must not pass for a prize.
_GUARD_ODDS_FROM = 6  # Pixels to the inch. Any smaller, and the longer tags would hide the player's own fleet.
_OBJECTIVE_RANK = 4  # Above every other tag.
_WHOSE_SHEET = {
    Kind.DOCKED_CARRIER: "The report's sheet; cover is a house value.",
    Kind.CARRIER: "House values, copied from the report's sheet for the Japanese carrier.",
    Kind.CRUISER: "The report's sheet; ranges and markers are house values.",
}


def disc(at: Point, radius: float, corners: int = 40) -> tuple[Point, ...]:
    return tuple(map(rounded, circle(at, radius, corners)))


def ring(at: Point, radius: float, colour: str, opacity: float = 0.0, dashed: bool = True) -> Polygon:
    return Polygon(disc(at, radius), colour if opacity else None, colour, 1.3, opacity, dashed)


def danger_areas(circles: Collection[tuple[Point, float]]) -> list[Polygon]:
    """Strong enough to be seen over land, but paler where they are many, so that the map shows through them all."""
    return [Polygon(disc(at, reach, 90), DANGER, DANGER, 2, min(0.2, 0.45 / len(circles))) for at, reach in circles]


class Figure(NamedTuple):
    """The columns that a unit can expect to lose. It goes on the name tag, so that it cannot pass for a neighbour's."""

    columns: float
    plate: str


def _tags(unit: Unit, figure: Figure | None) -> tuple[Text, ...]:
    """Allied tags are light on dark and Japanese ones dark on light, so that colour is not the only sign."""
    below = 1.35 + (HALF_LENGTHS[unit.kind] - 1) * abs(ahead((0, 0), unit.heading, 1)[1])
    at, colour = rounded((0, below)), SIDE_COLOURS[unit.side]
    if not unit.columns_left:
        return (Text(at, f"{unit.label} out", LABEL_SIZE * 0.9, art.INK, italic=True, rank=-1),)
    ink, plate = (art.PAPER, colour) if unit.side == ALLIES else (colour, art.PAPER)
    left = f" {unit.columns_left}/{unit.sheet.columns}" if unit.crossed else ""
    rank = _OBJECTIVE_RANK if unit.kind is Kind.DOCKED_CARRIER else 3 if figure else 2
    name = Text(at, unit.label + left, LABEL_SIZE, ink, plate, bold=True, rank=rank)
    dice = f"{unit.anti_aircraft} A/A"
    guns = Text((0, round(below + 0.85, 2)), dice, 0.5, art.INK, halo=art.PAPER, shown_from=CLOSE_UP)
    if not figure:
        return name, guns
    odds = replace(name, text=f"{name.text} · {figure.columns:.1f}", colour=colour, plate=figure.plate)
    if figure.plate == FRIEND_PLATE:
        return replace(odds, shown_from=_GUARD_ODDS_FROM), replace(name, shown_until=_GUARD_ODDS_FROM), guns
    return odds, guns


def condition(unit: Unit) -> str:
    if not unit.columns_left:
        return "Knocked out"
    if unit.markers:  # The battle board shows this as a fight's result, so older losses stay out of it.
        return f"{counted(unit.markers, 'damage marker')} this turn"
    return f"{counted(unit.crossed, 'column')} lost" if unit.crossed else ""


@lru_cache(maxsize=256)
def _unit_token(unit: Unit, ready: bool, figure: Figure | None) -> Token:
    return Token(
        id=unit.id,
        symbol=(model if unit.columns_left else wreck)(unit.kind, unit.side),
        at=unit.at,
        size=HALF_LENGTHS[unit.kind],
        heading=unit.heading,
        side=unit.side,
        name=capitalised(unit.called),
        tags=_tags(unit, figure),
        condition=condition(unit),
        ready=ready,
    )


def unit_tokens(state: State, ready: Collection[str], figures: Mapping[str, Figure]) -> list[Token]:
    """A wake is a token of its own, so that it neither flips with its ship nor widens the ship's ring."""
    wakes = [
        Token(
            id=f"{unit.id}-wake", symbol=wake(unit.kind), at=unit.at, size=HALF_LENGTHS[unit.kind], heading=unit.heading
        )
        for unit in state.in_action()
        if unit.moves
    ]
    wrecks_first = sorted(state.units, key=lambda unit: bool(unit.columns_left))
    return [*wakes, *(_unit_token(unit, unit.id in ready, figures.get(unit.id)) for unit in wrecks_first)]


def smoke_tokens(state: State) -> Iterator[Token]:
    for unit in state.units:
        if unit.markers:
            yield Token(
                id=f"{unit.id}-markers",
                symbol=SMOKE,
                at=rounded((unit.at[0] + 0.3, unit.at[1] - 0.4)),
                size=min(1.5, 0.9 + unit.markers / 10),
                name=f"Damage markers on {unit.called}",
                tags=(Text((1, -0.5), str(unit.markers), LABEL_SIZE, art.PAPER, "#30343a", bold=True, rank=3),),
            )


def _wake(start: Point, end: Point) -> Polygon:
    course = bearing(start, end)
    outline = (start, ahead(end, course - 90, 0.45), ahead(end, course + 90, 0.45))
    return Polygon(tuple(map(rounded, outline)), FOAM, opacity=0.4)


def traces(state: State) -> list[Shape]:
    """The latest moves, this turn's gunfire, and what each flight is about."""
    shapes: list[Shape] = []
    for unit in state.in_action():
        if unit.came_from:
            shapes.append(_wake(unit.came_from, unit.at))
        for fired_at in dict.fromkeys(target for _, target in unit.fired if target):
            shapes.append(Line((unit.at, state.unit(fired_at).at), SIDE_COLOURS[unit.side] + "77", 1, dashed=True))
    for flight in state.aloft.values():
        target, colour = state.unit(flight.target).at, SIDE_COLOURS[flight.side]
        if not state.is_strike(flight):
            shapes.append(Polygon(disc(target, 2.9), None, colour + "99", 1))
        elif (gap := distance(flight.at, target)) > 3:
            course = bearing(flight.at, target)
            shapes += arrow(ahead(flight.at, course, 1), ahead(flight.at, course, gap - 1), colour, 0.8, 2)
    for flight in spent_strikes(state):
        words, colour = f"strike: {flight.outcome}", SIDE_COLOURS[flight.side]
        shapes.append(Text(flight.at, words, LABEL_SIZE, colour, halo=art.PAPER, italic=True, bold=True))
    return shapes


def spent_strikes(state: State) -> list[Flight]:
    """Their planes have gone home. A note of how each did stays until the guns fire."""
    aloft = state.aloft.values()
    return [flight for flight in state.flights if flight.outcome and state.is_strike(flight) and flight not in aloft]


def flight_name(state: State, flight: Flight) -> str:
    task = "strike on" if state.is_strike(flight) else "guard over"
    return f"{ADJECTIVES[flight.side]} {task} {state.unit(flight.target).called}"


def flight_spot(state: State, flight: Flight) -> Spot:
    target = state.unit(flight.target)
    lines = [describe(flight.planes).capitalize()]
    if any(plane.hits for plane in flight.planes):
        level = state.tables.planes.reaction_level
        lines += [f"{p.name.capitalize()}: {counted(p.hits, 'hit')}, holds on {level(p.hits)}%" for p in flight.planes]
    guns = guns_covering(state, target.side, flight.at) if state.is_strike(flight) and not flight.outcome else []
    if guns:
        lines.append("A/A dice: " + ", ".join(f"{unit.anti_aircraft} from {unit.called}" for unit in guns))
    lines_of_fire = tuple(Line((unit.at, flight.at), art.TARGET, dashed=True) for unit in guns)
    return Spot(flight_outline(state, flight), flight_name(state, flight), tuple(lines), on_hover=lines_of_fire)


def unit_outline(unit: Unit) -> tuple[Point, ...]:
    return disc(unit.at, UNIT_RADIUS, 12)


def _title(unit: Unit) -> str:
    """A scenario's own name for it is added if it says more."""
    title = f"{ADJECTIVES[unit.side]} {unit.called.removeprefix('the ')}"
    plain = unit.name.rstrip(" 0123456789").lower() in title.lower()
    return title if plain else f"{title} ({unit.name})"


@lru_cache(maxsize=256)
def unit_spot(unit: Unit, anti_aircraft_range: int) -> Spot:
    if not unit.columns_left:
        return Spot(unit_outline(unit), _title(unit), ("Knocked out",))
    rings = (
        ring(unit.at, anti_aircraft_range, art.TARGET, 0.08),
        *(ring(unit.at, battery.reach, art.INK) for battery in unit.sheet.batteries),
    )
    dice = counted(unit.anti_aircraft, "A/A die", "A/A dice")
    lines = [f"{unit.columns_left} of {counted(unit.sheet.columns, 'column')} left, and {dice}."]
    if unit.markers:
        lines.append(f"{counted(unit.markers, 'damage marker')} this turn.")
    if unit.sheet.planes:
        lines.append(f"A base for {counted(unit.sheet.planes, 'plane')}.")
    return Spot(unit_outline(unit), _title(unit), tuple(lines), sheet=unit.id, on_hover=rings)


def tracks(state: State) -> tuple[Track, ...]:
    limit, dock = state.options.turn_limit, state.objective
    turn = Marker(f"{SIDE_NAMES[state.active]} first", state.turn, SIDE_COLOURS[state.active])
    left = Marker("Columns left", dock.columns_left, SIDE_COLOURS[JAPAN])
    return (
        Track("Turn", 1, max(limit, state.turn), (turn,), f"Japan wins if the docked carrier outlasts turn {limit}."),
        Track(
            "Columns left to the docked carrier",
            0,
            dock.sheet.columns,
            (left,),
            "The Allies win when it has lost every column.",
        ),
    )


@lru_cache(maxsize=256)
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
