"""The shape of figures.toml, and the bounds of a house value."""

from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from ....engine.dice import D10, D100, Reading
from ....files.figures import Figures, check_rising

MOST_COLUMNS = 24
Percent = Annotated[int, Meta(ge=0, le=100)]
Reach = Annotated[int, Meta(ge=1, le=60)]
# The bounds on dice and hits keep exact odds quick enough to show on every click.
DiceCount = Annotated[int, Meta(ge=0, le=6)]
Markers = Annotated[int, Meta(ge=1, le=6)]
Chances = Annotated[tuple[Percent, ...], Meta(max_length=MOST_COLUMNS)]


class Kind(StrEnum):
    CARRIER = "carrier"
    DOCKED_CARRIER = "docked_carrier"
    BATTLESHIP = "battleship"
    CRUISER = "cruiser"
    DESTROYER = "destroyer"
    AIRFIELD = "airfield"


class Battery(Struct, frozen=True):
    name: str
    chances: tuple[int, ...]
    reach: int
    markers: int


class DataSheet(Struct, frozen=True, dict=True):
    name: str
    anti_aircraft: Annotated[tuple[DiceCount, ...], Meta(min_length=1, max_length=MOST_COLUMNS)]
    planes: Annotated[int, Meta(ge=0, le=12)] = 0
    primary: Chances = ()
    primary_range: Reach = 1
    primary_markers: Markers = 1
    secondary: Chances = ()
    secondary_range: Reach = 1
    secondary_markers: Markers = 1
    cover: Percent = 0  # Comes off the chance of a battery that fires at it.

    def __post_init__(self) -> None:
        for battery in self.batteries:
            if len(battery.chances) != self.columns:
                raise ValueError(
                    f"{self.name}: {battery.name} has {len(battery.chances)} columns and anti_aircraft has "
                    f"{self.columns}, but a sheet's rows are of one length"
                )

    @cached_property
    def columns(self) -> int:
        return len(self.anti_aircraft)

    @cached_property
    def batteries(self) -> tuple[Battery, ...]:
        both = (
            Battery("primary", self.primary, self.primary_range, self.primary_markers),
            Battery("secondary", self.secondary, self.secondary_range, self.secondary_markers),
        )
        return tuple(battery for battery in both if battery.chances)

    @cached_property
    def reach(self) -> int:
        """Of its longest guns; 0 with none."""
        return max((battery.reach for battery in self.batteries), default=0)


def _bands(low: int, high: int) -> tuple[str, ...]:
    """The three runs of percentage tosses that two limits make."""
    runs = (1, low), (low + 1, high), (high + 1, 100)
    return tuple(f"{first:02}-{last:02}" if first <= last else "none" for first, last in runs)


class LaunchChart(Struct, frozen=True, dict=True):
    name: str
    all_fly: Percent
    one_stays: Percent

    def __post_init__(self) -> None:
        check_rising(self, "all_fly", "one_stays")

    @cached_property
    def left_behind(self) -> Reading:
        return Reading(D100, lambda toss: (toss > self.all_fly) + (toss > self.one_stays), good=-1)

    @property
    def tosses(self) -> tuple[str, ...]:
        """By the planes left behind."""
        return _bands(self.all_fly, self.one_stays)


class BomberChart(Struct, frozen=True, dict=True):
    name: str
    two: Percent
    one: Percent

    def __post_init__(self) -> None:
        check_rising(self, "two", "one")

    @cached_property
    def bombers(self) -> Reading:
        return Reading(D100, lambda toss: (toss <= self.two) + (toss <= self.one))

    @property
    def tosses(self) -> tuple[str, ...]:
        """By the number of bombers."""
        return _bands(self.two, self.one)[::-1]


class DamageChart(Struct, frozen=True):
    name: str
    three_columns: Annotated[int, Meta(ge=0, le=500)]
    two_columns: Annotated[int, Meta(ge=0, le=500)]

    def __post_init__(self) -> None:
        check_rising(self, "three_columns", "two_columns")

    def limits(self, points: int) -> tuple[int, int]:
        """The highest tosses that cross off three columns, and two."""
        return points * self.three_columns // 100, points * self.two_columns // 100


class HitChart(Struct, frozen=True, dict=True):
    name: str
    faces: Annotated[tuple[Annotated[int, Meta(ge=0, le=4)], ...], Meta(min_length=1, max_length=10)]

    def _hits(self, face: int) -> int:
        return self.faces[face - 1] if face <= len(self.faces) else 0

    @cached_property
    def ten_sided(self) -> Reading:
        return Reading(D10, self._hits)

    @cached_property
    def percentage(self) -> Reading:
        return Reading(D100, lambda toss: self._hits((toss + 9) // 10))


class Charts(Struct, frozen=True):
    launch: LaunchChart
    bombers: BomberChart
    damage: DamageChart
    hits: HitChart


class PlaneFigures(Struct, frozen=True):
    name: str
    air_to_air_dice: Annotated[int, Meta(ge=1, le=4)]
    fighter_bomb_dice: DiceCount
    bomber_bomb_dice: DiceCount
    reaction: Percent
    reaction_per_hit: Percent
    bombing_range: Reach

    def reaction_level(self, hits: int) -> int:
        return max(0, self.reaction - self.reaction_per_hit * hits)


class ShipFigures(Struct, frozen=True):
    name: str
    speed: Reach
    anti_aircraft_range: Reach


class Tables(Struct, frozen=True, eq=False):
    """Hashed by identity, which makes it a cheap part of the key of every cached chance."""

    chart: Charts
    planes: PlaneFigures
    ships: ShipFigures
    sheet: dict[Kind, DataSheet]


FIGURES = Figures(Path(__file__).parents[1] / "data" / "figures.toml", Tables)
SHEETS = FIGURES.corrected("").sheet
