"""Options, the opening position, and what must hold of any position."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from ....engine.errors import Error
from ....engine.frames import Frame
from ....engine.geometry import contains, within
from ....engine.open_table import on_table
from ....engine.settings import Setting
from ....files.figures import CORRECTIONS
from ..rules.figures import Kind
from ..rules.formation import opened_out
from ..rules.movement import FLEET
from ..rules.surface_fire import ALL
from ..rules.turn import NoteHouseValues, StartTurn
from ..rules.units import ALLIES, JAPAN, SIDE_NAMES
from ..state import AIR_PHASES, Options, Phase, State
from .schema import MOST_ISLANDS, MOST_MARKERS, MOST_UNITS, Scenario, position_of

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
