"""The shape of a scenario file."""

from collections.abc import Container
from enum import StrEnum
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ....files.toml_reader import Key
from ..rules.figures import TYPES, Kind
from ..rules.units import ELEMENT_SIZES, Altitude
from ..state import Fate
from .stages import Stage

MOST_FORMATIONS, MOST_PLANES, MOST_BOMBERS, MOST_HITS = 48, 144, 9, 999

TableEdge = Annotated[float, Meta(ge=24, le=200)]
Inches = Annotated[float, Meta(ge=-1, le=201)]
Hits = Annotated[int, Meta(ge=0, le=MOST_HITS)]


class Side(StrEnum):
    USA = "usa"
    JAPAN = "japan"


class FormationEntry(Struct, frozen=True):
    """`planes` is their ids, or how many to number in turn."""

    id: Key
    kind: Kind
    planes: (
        Annotated[tuple[Key, ...], Meta(min_length=1, max_length=MOST_BOMBERS)]
        | Annotated[int, Meta(ge=1, le=MOST_BOMBERS)]
    )


class PathEntry(Struct, frozen=True):
    start: tuple[Inches, Inches]
    heading: Annotated[float, Meta(ge=0, le=360)]
    leg: Annotated[float, Meta(ge=0, le=48)]
    turn: Annotated[float, Meta(ge=-181, le=181)]
    length: Annotated[float, Meta(ge=0, le=48)]


class PlaneEntry(Struct, frozen=True, omit_defaults=True):
    id: Key
    at: tuple[Inches, Inches]
    heading: Annotated[float, Meta(ge=0, le=360)]
    altitude: Altitude = Altitude.LEVEL
    damaged: bool = False
    loaded: bool | None = None  # A bomber is, unless this says not.
    fate: Fate = Fate.FLYING
    flown: bool = False
    flak_turn: Annotated[int, Meta(ge=0, le=100)] = 0
    autopilot: bool = False
    attacks_from: PathEntry | None = None  # The path that it has just flown, if it has yet to choose its attack.


class StrikeEntry(Struct, frozen=True, omit_defaults=True):
    attacker: Side
    number: Annotated[int, Meta(ge=1, le=2)] = 1
    phase: Stage = Stage.SET_UP
    turn: Annotated[int, Meta(ge=1, le=100)] | None = None
    planes: Annotated[tuple[PlaneEntry, ...], Meta(max_length=MOST_PLANES)] = ()
    damaged_cap: Annotated[tuple[Key, ...], Meta(max_length=MOST_PLANES)] = ()  # Of the CAP that has yet to come on.


class Score(Struct, frozen=True):
    usa: Hits = 0
    japan: Hits = 0


class Scenario(Struct, frozen=True, omit_defaults=True):
    format: Literal[1]
    size: tuple[TableEdge, TableEdge]
    formations: Annotated[tuple[FormationEntry, ...], Meta(max_length=MOST_FORMATIONS)]
    hits_scored: Score | None = None
    strike: StrikeEntry | None = None


def largest_formation(kind: Kind) -> int:
    return MOST_BOMBERS if TYPES[kind].load else ELEMENT_SIZES[TYPES[kind].side]


def unused(prefix: str, taken: Container[str]) -> str:
    return next(word for number in count(1) if (word := f"{prefix}{number}") not in taken)
