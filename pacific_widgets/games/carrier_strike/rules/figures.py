"""The shape of figures.toml, and the bounds of a house value."""

from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from ....engine.dice import D6, Reading
from ....files.figures import Figures, check_rising
from .units import ENEMY, SIDE_NAMES

Factor = Annotated[int, Meta(ge=0, le=12)]
Inches = Annotated[int, Meta(ge=0, le=24)]
Length = Annotated[int, Meta(ge=1, le=24)]
Pips = Annotated[int, Meta(ge=0, le=6)]
Hits = Annotated[int, Meta(ge=1, le=6)]


class Kind(StrEnum):
    WILDCAT = "wildcat"
    DAUNTLESS = "dauntless"
    AVENGER = "avenger"
    ZERO = "zero"
    VAL = "val"
    KATE = "kate"


class Type(Struct, frozen=True):
    name: str
    side: str
    speed: Length
    straight: Length  # Inches before it may turn.
    sharpest: Annotated[int, Meta(ge=5, le=180, multiple_of=5)]  # Degrees.
    offense: Factor
    defense: Factor
    damage_drag: Inches
    dive_or_climb: Inches = 0
    load: str = ""
    load_offense: Factor = 0
    release_range: Inches = 0

    def __post_init__(self) -> None:
        if self.straight > self.speed:
            raise ValueError(f"{self.name}: straight, {self.straight}, cannot be more than speed, {self.speed}")


class Carrier(Struct, frozen=True):
    name: str
    flak_range: Length
    flak_offense: Factor
    defense: Factor
    hits_to_sink: Annotated[int, Meta(ge=1, le=20)]


class Guns(Struct, frozen=True):
    name: str
    range: Length
    tail_bonus: Factor
    tail_angle: Annotated[int, Meta(ge=1, le=80)]
    fighter_arc: Annotated[int, Meta(ge=1, le=90)]


class AltitudeChart(Struct, frozen=True, dict=True):
    name: str
    below: Pips
    level: Pips

    def __post_init__(self) -> None:
        check_rising(self, "below", "level")

    @cached_property
    def height(self) -> Reading:
        return Reading(D6, lambda face: (face > self.level) - (face <= self.below), good=0)  # A dive may overshoot.


class Results(Struct, frozen=True):
    name: str
    multiple: Annotated[int, Meta(ge=2, le=6)]
    hits: Hits
    doubled_hits: Hits

    def __post_init__(self) -> None:
        check_rising(self, "hits", "doubled_hits")


class Charts(Struct, frozen=True):
    guns: Guns
    altitude: AltitudeChart
    results: Results


class Tables(Struct, frozen=True, eq=False):
    """Hashed by identity, which makes it a cheap part of the key of every cached chance."""

    plane: dict[Kind, Type]
    carrier: dict[str, Carrier]  # By its owner.
    chart: Charts

    def target_of(self, side: str) -> Carrier:
        return self.carrier[ENEMY[side]]


FIGURES = Figures(Path(__file__).parents[1] / "data" / "figures.toml", Tables)
TYPES = FIGURES.corrected("").plane
KINDS_OF = {side: frozenset(kind for kind in Kind if TYPES[kind].side == side) for side in SIDE_NAMES}
FIGHTERS = frozenset(kind for kind in Kind if not TYPES[kind].load)
