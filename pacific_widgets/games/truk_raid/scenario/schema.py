"""The shape of a scenario file."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ....files.toml_reader import Key, Name
from ..rules.figures import Kind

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
