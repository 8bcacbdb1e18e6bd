"""The scenario file's shape, and a position written in it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ....engine.hexes import Hex
from ....files.toml_reader import Key, Name
from ..rules.board import Map, name_of
from ..rules.figures import Counter, Weapon
from ..rules.units import FACING_WORDS, Acquisition, Marker, Unit
from ..state import Phase, State

MOST_COLUMNS, MOST_ROWS, MOST_UNITS, MOST_TURNS = 26, 30, 200, 50
MOST_MISSIONS, MOST_FIREPOWER = 40, 20


Rows = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=MOST_ROWS)]
Hexes = Annotated[tuple[Key, ...], Meta(max_length=MOST_COLUMNS * MOST_ROWS)]
Turn = Annotated[int, Meta(ge=1, le=MOST_TURNS)]
Firepower = Annotated[int, Meta(ge=1, le=MOST_FIREPOWER)]


class Side(StrEnum):
    JAPAN = "japan"
    USA = "usa"


class Start(StrEnum):
    INITIATIVE = "initiative"
    RALLY = "rally"
    JAPAN_IMPULSE = "japan_impulse"
    USA_IMPULSE = "usa_impulse"


class Record(Struct, frozen=True, omit_defaults=True):
    """Written without its defaults."""


class MapEntry(Record, frozen=True):
    terrain: Rows
    levels: Rows = ()
    corner: Key = "a1"
    low_column: Key = "a"  # It and every second column from it sit half a hex lower.
    bunkers: Hexes = ()
    foxholes: Hexes = ()


class AimEntry(Record, frozen=True):
    target: Key
    shots: Annotated[int, Meta(ge=1, le=2)] = 1


class UnitEntry(Record, frozen=True):
    id: Key
    counter: Key
    at: Key
    weapons: Annotated[tuple[Key, ...], Meta(max_length=2)] = ()
    facing: Key = "e"
    turret: Key | None = None
    buttoned: bool = False
    shaken: bool = False
    wounded: bool = False
    markers: Annotated[tuple[Marker, ...], Meta(max_length=len(Marker))] = ()
    worked_hatch: bool = False
    acquired: AimEntry | None = None
    commander: Key | None = None
    arrives: Turn | None = None


class MissionEntry(Record, frozen=True):
    side: Side
    firepower: Firepower


class BarrageEntry(MissionEntry, frozen=True):
    at: Key


class DroppedEntry(Record, frozen=True):
    weapon: Key
    at: Key


class Marks(Record, frozen=True):
    """What lies on the map, other than units."""

    spotted: Hexes = ()
    smoke: Hexes = ()
    thin_smoke: Hexes = ()
    wrecks: Hexes = ()
    melees: Hexes = ()  # Where this turn's round has been fought.
    barrages: Annotated[tuple[BarrageEntry, ...], Meta(max_length=MOST_MISSIONS)] = ()
    dropped: Annotated[tuple[DroppedEntry, ...], Meta(max_length=2 * MOST_UNITS)] = ()


class Scenario(Record, frozen=True, kw_only=True):
    format: Literal[1]
    title: Name
    briefing: Annotated[str, Meta(max_length=400)] = ""
    turns: Turn
    turn: Turn = 1
    phase: Start | None = None
    in_operations: bool = False  # The same as the impulse of the side with the initiative.
    initiative: Side = Side.JAPAN  # Who has it now, and so keeps it on a tie.
    passes: Annotated[int, Meta(ge=0, le=2)] = 0
    attacker: Side = Side.USA
    objectives: Hexes = ()
    needed: Annotated[int, Meta(ge=1)] | None = None  # All of them, if not given.
    taken: Hexes = ()  # Objectives that the attacker holds without standing in them.
    artillery: Annotated[tuple[MissionEntry, ...], Meta(max_length=MOST_MISSIONS)] = ()
    units: Annotated[tuple[UnitEntry, ...], Meta(max_length=MOST_UNITS)]
    map: MapEntry
    marks: Marks | None = None


def start_of(state: State) -> Start:
    if state.phase in (Phase.INITIATIVE, Phase.RALLY):
        return Start(state.phase.value)
    return Start(f"{state.acting}_impulse")


def key_of(state: State, piece: Counter | Weapon) -> str:
    """Its word in a scenario."""
    table = state.tables.weapon if isinstance(piece, Weapon) else state.tables.counter
    return next(key for key, each in table.items() if each.name == piece.name)


def _names(places: Iterable[Hex]) -> tuple[str, ...]:
    return tuple(map(name_of, places))


def _aim(aim: Acquisition | None) -> AimEntry | None:
    return AimEntry(aim.target, aim.shots) if aim else None


def _unit_entry(state: State, unit: Unit, due: int | None) -> UnitEntry:
    return UnitEntry(
        unit.id,
        key_of(state, unit.counter),
        name_of(unit.at),
        tuple(key_of(state, weapon) for weapon in unit.weapons),
        FACING_WORDS[unit.facing],
        None if unit.turret == unit.facing else FACING_WORDS[unit.turret],
        unit.buttoned,
        unit.shaken,
        unit.wounded,
        unit.markers,
        unit.worked_hatch,
        _aim(unit.acquiring),
        key_of(state, unit.commander) if unit.commander else None,
        due,
    )


def _map_entry(layout: Map) -> MapEntry:
    hilly = any(row.strip("0") for row in layout.levels)
    return MapEntry(
        tuple(map(" ".join, layout.terrain)),
        tuple(" ".join(row.replace("0", ".")) for row in layout.levels if hilly),
        name_of(layout.corner) if layout.corner != Hex(0, 1) else MapEntry(()).corner,
        "B" if layout.grid.low else MapEntry(()).low_column,
        _names(layout.bunkers),
        _names(layout.foxholes),
    )


def written(state: State) -> Scenario:
    mission, start = state.mission, start_of(state)
    marks = Marks(
        spotted=_names(state.spotted),
        smoke=_names(state.fresh_smoke),
        thin_smoke=_names(state.thin_smoke),
        wrecks=_names(state.wrecks),
        melees=_names(state.melees),
        barrages=tuple(BarrageEntry(Side(each.side), each.firepower, name_of(each.centre)) for each in state.barrages),
        dropped=tuple(DroppedEntry(key_of(state, weapon), name_of(place)) for place, weapon in state.dropped),
    )
    return Scenario(
        format=1,
        title=mission.title,
        briefing=mission.briefing,
        turns=mission.turns,
        turn=state.turn,
        phase=None if start is Start.INITIATIVE else start,
        initiative=Side(state.initiative),
        passes=state.passes,
        attacker=Side(mission.attacker),
        objectives=_names(mission.objectives),
        needed=None if mission.needed == len(mission.objectives) else mission.needed,
        taken=_names(state.taken),
        artillery=tuple(MissionEntry(Side(side), firepower) for side, firepower in state.artillery),
        units=(
            *(_unit_entry(state, unit, None) for unit in state.units),
            *(_unit_entry(state, unit, due) for due, unit in state.reserves),
        ),
        map=_map_entry(state.map),
        marks=None if marks == Marks() else marks,
    )
