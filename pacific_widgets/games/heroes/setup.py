"""Options, the scenario file, and the opening position."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from ...engine.errors import brief, no_such
from ...engine.files import Key, Name
from ...engine.frames import Frame
from ...engine.hexes import Grid, Hex
from ...engine.settings import Setting
from .battlefield import Map, hex_named, name_of
from .orders import LINKS
from .stacking import overstacked
from .state import Mission, Phase, Standing, State
from .tables import CORRECTIONS, FIGURES, Kind, Tables
from .turn import Begin
from .units import FACINGS, SIDE_NAMES, Unit

OPTIONS = (
    Setting("turn_limit", 0, "How many turns are played; 0 keeps the scenario's own number.", (0, 50)),
    Setting(
        "opportunity_fire",
        "ask",
        "The standing order that each side starts with. It can be changed in play.",
        choices=tuple(map(str, Standing)),
    ),
    CORRECTIONS,
)
MOST_COLUMNS, MOST_ROWS, MOST_UNITS = 26, 30, 80

Rows = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=MOST_ROWS)]
Hexes = Annotated[tuple[Key, ...], Meta(max_length=100)]
Turn = Annotated[int, Meta(ge=1, le=50)]


class Side(StrEnum):
    JAPAN = "japan"
    USA = "usa"


class MapEntry(Struct, frozen=True):
    terrain: Rows
    levels: Rows = ()
    corner: Key = "a1"
    low_column: Key = "a"  # It and every second column from it sit half a hex lower.
    bunkers: Hexes = ()
    foxholes: Hexes = ()


class UnitEntry(Struct, frozen=True):
    id: Key
    counter: Key
    at: Key
    weapons: Annotated[tuple[Key, ...], Meta(max_length=2)] = ()
    facing: Key = "e"
    buttoned: bool = False
    shaken: bool = False
    commander: Key | None = None
    arrives: Turn | None = None


class MissionEntry(Struct, frozen=True):
    side: Side
    firepower: Annotated[int, Meta(ge=1, le=20)]


class Scenario(Struct, frozen=True):
    format: Literal[1]
    title: Name
    turns: Turn
    map: MapEntry
    units: Annotated[tuple[UnitEntry, ...], Meta(max_length=MOST_UNITS)]
    briefing: Annotated[str, Meta(max_length=400)] = ""
    attacker: Side = Side.USA
    objectives: Hexes = ()
    needed: Annotated[int, Meta(ge=1)] | None = None  # All of them, if not given.
    artillery: Annotated[tuple[MissionEntry, ...], Meta(max_length=20)] = ()
    initiative: Side = Side.JAPAN  # Who has it on a tie in the first turn.
    in_operations: bool = False  # Skip the first turn's initiative and rally.


def _hex(word: str) -> Hex:
    if (place := hex_named(word)) is None:
        raise ValueError(f"{brief(word)} is not a hex, such as H6.")
    return place


def _known(kind: str, key: str, table: Mapping[str, Any]) -> Any:
    if key not in table:
        raise ValueError(no_such(kind, key, table))
    return table[key]


def _map(entry: MapEntry) -> Map:
    terrain, levels = (tuple("".join(row.lower().split()) for row in rows) for rows in (entry.terrain, entry.levels))
    if len(entry.low_column) != 1:
        raise ValueError("low_column is one column's letter.")
    grid = Grid(1 if _hex(f"{entry.low_column}1").column % 2 else 0)
    bunkers, foxholes = (tuple(map(_hex, words)) for words in (entry.bunkers, entry.foxholes))
    return Map(grid, _hex(entry.corner), terrain, tuple(row.replace(".", "0") for row in levels), bunkers, foxholes)


def _unit(entry: UnitEntry, tables: Tables) -> Unit:
    facing = _known("facing", entry.facing, FACINGS)
    return Unit(
        entry.id,
        _known("counter", entry.counter, tables.counter),
        _hex(entry.at),
        tuple(_known("weapon", key, tables.weapon) for key in entry.weapons),
        entry.shaken,
        facing=facing,
        turret=facing,
        buttoned=entry.buttoned,
        commander=_known("counter", entry.commander, tables.counter) if entry.commander else None,
    )


def set_up(scenario: Scenario, options: Mapping[str, Any]) -> tuple[State, tuple[Frame, ...]]:
    tables = FIGURES.corrected(options["corrections"])
    objectives = tuple(dict.fromkeys(map(_hex, scenario.objectives)))
    turns, needed = options["turn_limit"] or scenario.turns, scenario.needed or len(objectives)
    units = [(entry.arrives, _unit(entry, tables)) for entry in scenario.units]
    state = State(
        options["corrections"],
        _map(scenario.map),
        Mission(scenario.title, scenario.briefing, turns, scenario.attacker.value, objectives, needed),
        tuple(unit for due, unit in units if not due),
        scenario.initiative.value,
        tuple((due, unit) for due, unit in units if due),
        tuple((mission.side.value, mission.firepower) for mission in scenario.artillery),
        phase=Phase.OPERATIONS if scenario.in_operations else Phase.INITIATIVE,
        standing=dict.fromkeys(SIDE_NAMES, Standing(options["opportunity_fire"])),
    )
    check(state)
    for side, name in SIDE_NAMES.items():
        if state.beaten(side):
            raise ValueError(f"{name}: a side needs at least one unit.")
    for unit in state.units:
        if reason := overstacked(state, [unit], unit.at):
            raise ValueError(reason)
    return state.tidied(), (Begin(),)


def check(state: State) -> None:
    _check_map(state.map, state.tables)
    units = [*state.units, *(unit for _, unit in state.reserves)]
    names, terrain = [unit.id for unit in units], state.field.terrain
    for place in (*state.map.bunkers, *state.map.foxholes, *state.mission.objectives, *(unit.at for unit in units)):
        if place not in terrain:
            raise ValueError(f"{name_of(place)} is off the map.")
    if state.mission.needed > len(state.mission.objectives):
        raise ValueError("More objectives are needed than there are.")
    for unit in units:
        if names.count(unit.id) > 1 or unit.id in (*LINKS, "from", "hero", "crew") or hex_named(unit.id):
            raise ValueError(f"The id {unit.id!r} is taken, or could be read as a hex or as part of an order.")
        if problem := _misfit(state, unit):
            raise ValueError(f"{unit.id!r} {problem}.")


def _misfit(state: State, unit: Unit) -> str:
    terrain, commander = state.field.terrain[unit.at], unit.commander
    if unit.kind is Kind.ARMOUR_LEADER:
        return "is an armour leader; give him as a tank's commander"
    if commander and not (unit.is_vehicle and commander.kind is Kind.ARMOUR_LEADER and commander.side == unit.side):
        return "cannot have that commander"
    if len(unit.weapons) > unit.capacity:
        return "cannot carry so many weapons"
    if (unit.buttoned and not unit.is_vehicle) or (unit.shaken and unit.is_vehicle and not unit.buttoned):
        return "has the wrong hatch: only tanks button, and a Shaken one must"
    if not (terrain.tracked if unit.is_vehicle else terrain.foot):
        return f"cannot be in {terrain.name.lower()}"
    return ""


def _check_map(layout: Map, tables: Tables) -> None:
    rows, symbols = layout.terrain, {terrain.symbol: key for key, terrain in tables.terrain.items()}
    if not 2 <= len(rows) <= MOST_ROWS or not 2 <= len(rows[0]) <= MOST_COLUMNS - layout.corner.column:
        raise ValueError(f"A map has 2 to {MOST_ROWS} rows, and 2 or more columns that end by Z.")
    if layout.corner.row + len(rows) > 100:
        raise ValueError("A map's rows end by 99.")
    for number, row in enumerate(rows, layout.corner.row):
        if len(row) != len(rows[0]):
            raise ValueError(f"Row {number} of the map has {len(row)} hexes, and the first has {len(rows[0])}.")
        if unknown := [symbol for symbol in row if symbol not in symbols]:
            key = ", ".join(f"{symbol} {name}" for symbol, name in symbols.items())
            raise ValueError(f"Row {number} of the map has the unknown terrain {unknown[0]!r}. Use: {key}.")
    if layout.levels and (
        list(map(len, layout.levels)) != list(map(len, rows)) or set("".join(layout.levels)) - {*"0123"}
    ):
        raise ValueError("levels must have a digit from 0 to 3, or a dot, for each hex of the terrain.")
