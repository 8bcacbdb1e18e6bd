"""Options, the opening position, and what must hold of any position."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from ....engine.errors import Error, no_such
from ....engine.frames import Frame
from ....engine.geometry import contains, within
from ....engine.open_table import on_table
from ....engine.settings import Setting
from ....files.figures import CORRECTIONS
from ..rules.anti_aircraft import lightest_approach
from ..rules.figures import Kind
from ..rules.orders import ALL, FLEET
from ..rules.spacing import opened_out
from ..rules.turn import NoteHouseValues, StartTurn
from ..rules.units import ALLIES, JAPAN, SIDE_NAMES, Unit
from ..state import AIR_PHASES, Flight, Island, Options, Phase, Plane, State, planes_of
from .schema import MOST_ISLANDS, MOST_MARKERS, MOST_UNITS, FlightEntry, Scenario, UnitEntry

POINTS_PER_MARKER = Setting(
    "points_per_marker", 10, "What a damage marker is worth; the report gives both figures.", choices=(10, 20)
)
PERCENTAGE_DICE = Setting("percentage_dice", False, "Edition #24: toss percentage dice for hits too.")
TURN_LIMIT = Setting("turn_limit", 10, "Japan wins if the docked carrier outlasts this turn.", (1, 100))
OPTIONS = (
    TURN_LIMIT,
    POINTS_PER_MARKER,
    Setting("min_spacing", 0.0, "Edition #24: inches that friendly ships must keep apart; 0 is off.", (0, 12)),
    PERCENTAGE_DICE,
    Setting("spread_hits", "evenly", "How the firing side places hits on planes.", choices=("evenly", "by_hand")),
    CORRECTIONS,
)
MOST_PLANES = 12  # A side's; more would make exact odds too slow to show on every click.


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
        return state.with_ready(side, planes)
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


def set_up(scenario: Scenario, options: Mapping[str, Any]) -> tuple[State, tuple[Frame, ...]]:
    state = position_of(scenario, Options(**options))
    check(state)
    if not (state.objective.columns_left and state.in_action(ALLIES)):
        raise ValueError("The battle is over before it starts: a side has nothing left to fight for.")
    if state.turn > state.options.turn_limit:
        raise Error(f"This scenario starts on turn {state.turn}, so turn_limit must be at least that.")
    if state.phase is Phase.LAUNCH and not scenario.keep_places:
        for side in (JAPAN, ALLIES):
            state = opened_out(state, side)
    return state, (NoteHouseValues(), StartTurn(Phase[scenario.phase.name]))


def check(state: State) -> None:
    if len(state.units) > MOST_UNITS or len(state.islands) > MOST_ISLANDS:
        raise ValueError(f"A table holds at most {MOST_UNITS} units and {MOST_ISLANDS} islands.")
    ids = [unit.id for unit in state.units]
    if [unit.side for unit in state.units if unit.kind is Kind.DOCKED_CARRIER] != [JAPAN]:
        raise ValueError("There must be exactly one docked_carrier, and it must be Japan's.")
    for unit in state.units:
        if ids.count(unit.id) > 1 or unit.id in (ALL, FLEET):
            raise ValueError(f"The id {unit.id!r} is already taken.")
        if unit.side not in SIDE_NAMES or not 0 <= unit.crossed <= unit.sheet.columns:
            raise ValueError(f"{unit.id!r} does not fit its data sheet of {unit.sheet.columns} columns.")
        if not 0 <= unit.markers <= (MOST_MARKERS if unit.columns_left else 0):
            raise ValueError(f"{unit.id!r} may have up to {MOST_MARKERS} markers, or none once it is knocked out.")
        if not on_table(state.size, unit.at):
            raise ValueError(f"{unit.id!r} is off the table.")
        if unit.moves and any(contains(island.coast, unit.at) for island in state.islands):
            raise ValueError(f"{unit.id!r} is on land.")
    for flight in state.flights:
        if flight.target not in (unit.id for unit in state.in_action()):
            raise ValueError(f"There are planes at {flight.target!r}, which is not in action.")
        reach = state.tables.planes.bombing_range
        if not (
            on_table(state.size, flight.at)
            and (state.phase not in AIR_PHASES or within(flight.at, state.unit(flight.target).at, reach))
        ):
            raise ValueError(f"The strike on {flight.target!r} must be on the table, within {reach} inches of it.")
    for side, name in SIDE_NAMES.items():
        aloft = len(state.ready.get(side, ())) + sum(len(f.planes) for f in state.flights if f.side == side)
        if max(aloft, sum(unit.sheet.planes for unit in state.in_action(side))) > MOST_PLANES:
            raise ValueError(f"{name}: a side may have at most {MOST_PLANES} planes.")


def with_house_sheets(state: State) -> State:
    """The data sheets that were usual in format 1 are now house values, which each unit carries."""
    return replace(state, units=tuple(replace(unit, house_sheet=state.house_sheet(unit.kind)) for unit in state.units))
