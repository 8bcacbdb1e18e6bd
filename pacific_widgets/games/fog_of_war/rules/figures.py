"""The units' factors and the combat charts, which figures.toml fills and house values may correct."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from ....files.figures import Figures
from .units import DOMAIN, FACILITY, SEA

Face = Annotated[int, Meta(ge=0, le=6)]  # A die hits at or under it.
Few = Annotated[int, Meta(ge=0, le=10)]
Bonus = Annotated[int, Meta(ge=0, le=200)]
MOST_DAMAGE = 50


class Entry(Struct, frozen=True):
    name: str


class Kind(Entry, frozen=True):
    cost: Annotated[int, Meta(ge=1, le=200)]
    attack: Face = 0
    defence: Face = 0
    move: Annotated[int, Meta(ge=0, le=12)] = 0
    hits: Annotated[int, Meta(ge=1, le=MOST_DAMAGE)] = 1  # For a facility, the most damage that it can take.
    builds: Annotated[int, Meta(ge=0, le=50)] = 0
    convoy_dice: Annotated[int, Meta(ge=0, le=4)] = 0


class Support(Entry, frozen=True):
    infantry: Face
    tactical_bomber: Face


class Antiaircraft(Entry, frozen=True):
    shots: Few
    hits_on: Face


class Interception(Entry, frozen=True):
    escorts: Face
    bombers: Face
    interceptors: Face


class Raid(Entry, frozen=True):
    flak_hits_on: Face
    strategic_bonus: Few


class Convoy(Entry, frozen=True):
    counts_up_to: Face


class Kamikaze(Entry, frozen=True):
    hits_on: Face


class Bases(Entry, frozen=True):
    extra_move: Annotated[int, Meta(ge=0, le=4)]
    scramble: Few
    knocked_out_at: Annotated[int, Meta(ge=1, le=MOST_DAMAGE)]


class Bonuses(Entry, frozen=True):
    burma_road: Bonus
    peace: Bonus
    war: Bonus


class Charts(Struct, frozen=True):
    support: Support
    antiaircraft: Antiaircraft
    raid: Raid
    convoy: Convoy
    kamikaze: Kamikaze
    bases: Bases
    bonuses: Bonuses


class Tables(Struct, frozen=True, eq=False):
    """Compared and hashed by identity, so that it is a cheap part of a cache's key."""

    unit: dict[str, Kind]
    interception: dict[str, Interception]  # By edition.
    chart: Charts

    def __post_init__(self) -> None:
        for name, kind in self.unit.items():
            if DOMAIN[name] != FACILITY and not kind.move:
                raise ValueError(f"unit.{name}.move must be at least 1.")
            if DOMAIN[name] == SEA and kind.hits > 2:
                raise ValueError(f"unit.{name}.hits must be 1 or 2.")

    def most_damage(self, kind: str) -> int:
        """That a unit can have and still be on the board."""
        return self.unit[kind].hits - (DOMAIN[kind] != FACILITY)


FIGURES = Figures(Path(__file__).parents[1] / "data" / "figures.toml", Tables)
