"""The scenario file: read into a position, and written from one."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ....engine.errors import no_such
from ....engine.open_table import on_table
from ....files.toml_reader import Key, Name
from ..rules.anti_aircraft import lightest_approach
from ..rules.figures import Kind
from ..rules.movement import crowded
from ..rules.units import SIDE_NAMES, Unit
from ..state import AIR_PHASES, Flight, Island, Options, Phase, Plane, State, fighters_and_bombers, planes_of

MOST_UNITS, MOST_ISLANDS, MOST_MARKERS, MOST_HITS = 40, 60, 2000, 1000

Inches = Annotated[float, Meta(ge=-50, le=250)]
TableEdge = Annotated[float, Meta(ge=24, le=200)]
PlaneCount = Annotated[int, Meta(ge=0, le=12)]


class Side(StrEnum):
    ALLIES = "allies"
    JAPAN = "japan"


class PhaseWord(StrEnum):
    """Each `Phase` as a file or an order writes it."""

    LAUNCH = "launch"
    ASSIGNMENT = "assignment"
    AIR_TO_AIR = "air_to_air"
    ANTI_AIRCRAFT = "anti_aircraft"
    BOMBING = "bombing"
    MOVEMENT = "movement"
    SURFACE_FIRE = "surface_fire"
    DAMAGE = "damage"


class BatteryWord(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"


class UnitEntry(Struct, frozen=True, omit_defaults=True):
    id: Key
    name: Name
    side: Side
    kind: Kind
    at: tuple[Inches, Inches]
    heading: Annotated[float, Meta(ge=0, le=360)] = 0.0
    crossed: Annotated[int, Meta(ge=0)] = 0
    markers: Annotated[int, Meta(ge=0, le=MOST_MARKERS)] = 0
    moved: bool = False
    fired: Annotated[tuple[BatteryWord, ...], Meta(max_length=2)] = ()


class FlightEntry(Struct, frozen=True, omit_defaults=True):
    """Planes with no target have yet to be assigned."""

    side: Side
    target: Key | None = None
    fighters: PlaneCount = 0
    bombers: PlaneCount = 0
    at: tuple[Inches, Inches] | None = None
    hits: Annotated[tuple[Annotated[int, Meta(ge=0, le=MOST_HITS)], ...], Meta(max_length=12)] = ()


class IslandEntry(Struct, frozen=True):
    coast: Annotated[tuple[tuple[Inches, Inches], ...], Meta(min_length=3, max_length=200)]


class Scenario(Struct, frozen=True, omit_defaults=True, kw_only=True):
    format: Literal[1]
    size: tuple[TableEdge, TableEdge]
    turn: Annotated[int, Meta(ge=1, le=100)] = 1
    phase: PhaseWord = PhaseWord.LAUNCH
    keep_places: bool = False
    units: Annotated[tuple[UnitEntry, ...], Meta(max_length=MOST_UNITS)]
    flights: Annotated[tuple[FlightEntry, ...], Meta(max_length=24)] = ()
    islands: Annotated[tuple[IslandEntry, ...], Meta(max_length=MOST_ISLANDS)] = ()


def position_of(scenario: Scenario, options: Options) -> State:
    phase, islands = Phase[scenario.phase.name], tuple(Island(island.coast) for island in scenario.islands)
    ready = {} if phase is Phase.LAUNCH else dict.fromkeys(SIDE_NAMES, planes_of(0, 0))
    state = State(options, scenario.size, islands, (), scenario.turn, phase, ready)
    state = replace(state, units=tuple(_unit(state, entry) for entry in scenario.units))
    for index, entry in enumerate(scenario.flights):
        try:
            state = _with_planes(state, entry)
        except ValueError as error:
            raise ValueError(f"{error} (at flights[{index}])") from None
    return state


def _unit(state: State, entry: UnitEntry) -> Unit:
    unit = Unit(
        *(entry.id, entry.name, entry.side.value, entry.kind, entry.at, entry.heading, entry.crossed),
        markers=entry.markers,
        moved=entry.moved,
        fired=tuple((battery.value, "") for battery in dict.fromkeys(entry.fired)),
        house_sheet=state.house_sheet(entry.kind),
    )
    if unit.moved and not (unit.moves and state.phase is Phase.MOVEMENT):
        raise ValueError(f"{unit.id!r}: moved is for a ship under way, in the movement phase.")
    batteries = {battery.name for battery in unit.sheet.batteries}
    if unit.fired and not (batteries.issuperset(entry.fired) and state.phase is Phase.SURFACE_FIRE):
        raise ValueError(f"{unit.id!r}: fired is for a ship's own batteries, in the surface_fire phase.")
    return unit


def _with_planes(state: State, entry: FlightEntry) -> State:
    side, planes = entry.side.value, planes_of(entry.fighters, entry.bombers)
    if state.phase not in AIR_PHASES:
        raise ValueError("Planes are aloft only in the phases from assignment to bombing.")
    if not planes:
        raise ValueError("A flight needs fighters or bombers.")
    if entry.hits:
        if state.phase is Phase.ASSIGNMENT or len(entry.hits) != len(planes):
            raise ValueError("hits has a number for each plane, fighters first, in a phase after assignment.")
        planes = tuple(Plane(plane.bomber, hits) for plane, hits in zip(planes, entry.hits, strict=True))
    if entry.target is None:
        if state.phase is not Phase.ASSIGNMENT or entry.at or state.ready[side]:
            raise ValueError("A side may have one flight with no target and no place, in the assignment phase.")
        return replace(state, ready=state.ready | {side: planes})
    targets = {unit.id: unit for unit in state.in_action()}
    if (target := targets.get(entry.target)) is None:
        raise ValueError(no_such("unit in action called", entry.target, targets))
    if not on_table(state.size, target.at):
        raise ValueError(f"{target.id!r} is off the table.")
    if state.flight(side, target.id):
        raise ValueError(f"This side has a flight at {target.id!r} already.")
    if target.side == side and entry.at:
        raise ValueError("Guards stay over their unit, so they take no place of their own.")
    at = target.at if target.side == side else entry.at or lightest_approach(state, target)
    return state.with_flight(Flight(side, target.id, planes, at))


def scenario_of(state: State) -> Scenario:
    assert state.phase is not None
    units = tuple(
        UnitEntry(
            *(unit.id, unit.name, Side(unit.side), unit.kind, unit.at, unit.heading, unit.crossed, unit.markers),
            moved=unit.moved,
            fired=tuple(BatteryWord(battery) for battery, _ in unit.fired),
        )
        for unit in state.units
    )
    ready = (
        FlightEntry(Side(side), None, *fighters_and_bombers(planes)) for side, planes in state.ready.items() if planes
    )
    return Scenario(
        format=1,
        size=state.size,
        turn=state.turn,
        phase=PhaseWord[state.phase.name],
        keep_places=state.phase is Phase.LAUNCH and any(crowded(state, side) for side in SIDE_NAMES),
        units=units,
        flights=(*ready, *(_flight_entry(state, flight) for flight in state.flights)),
        islands=tuple(IslandEntry(island.coast) for island in state.islands),
    )


def _flight_entry(state: State, flight: Flight) -> FlightEntry:
    hits = tuple(plane.hits for plane in flight.planes)
    return FlightEntry(
        Side(flight.side),
        flight.target,
        *fighters_and_bombers(flight.planes),
        at=flight.at if state.is_strike(flight) else None,
        hits=hits if any(hits) else (),
    )
