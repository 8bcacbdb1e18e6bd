"""Everything on the table at one moment."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...engine.errors import IllegalAction, no_such
from ...engine.geometry import Box, Point, box_around
from ...engine.wording import counted
from .rules.figures import FIGURES, SHEETS, DataSheet, Kind, Tables
from .rules.units import ALLIES, FIXED, JAPAN, Unit


class Phase(StrEnum):
    """In the order of play."""

    LAUNCH = "Launch"
    ASSIGNMENT = "Assignment"
    AIR_TO_AIR = "Air-to-air"
    ANTI_AIRCRAFT = "A/A"
    BOMBING = "Bombing"
    MOVEMENT = "Movement"
    SURFACE_FIRE = "Surface fire"
    DAMAGE = "Damage"


AIR_PHASES = (Phase.ASSIGNMENT, Phase.AIR_TO_AIR, Phase.ANTI_AIRCRAFT, Phase.BOMBING)


class Plane(NamedTuple):
    bomber: bool
    hits: int = 0

    @property
    def name(self) -> str:
        return "bomber" if self.bomber else "fighter"


Planes = tuple[Plane, ...]
_FIGHTER, _BOMBER = (Plane(False),), (Plane(True),)


def planes_of(fighters: int, bombers: int) -> Planes:
    return _FIGHTER * fighters + _BOMBER * bombers


def fighters_first(planes: Iterable[Plane]) -> Planes:
    return tuple(sorted(planes, key=lambda plane: plane.bomber))


def fighters_and_bombers(planes: Planes) -> tuple[int, int]:
    bombers = sum([plane.bomber for plane in planes])
    return len(planes) - bombers, bombers


def describe(planes: Planes) -> str:
    counts = zip(fighters_and_bombers(planes), ("fighter", "bomber"), strict=True)
    return " and ".join(counted(count, name) for count, name in counts if count) or "no planes"


def unassigned_id(side: str) -> str:
    return f"{side}-unassigned"


class Flight(Struct, frozen=True):
    """One side's planes at one unit: a strike if the unit is an enemy's, and its guard if not."""

    side: str
    target: str
    planes: Planes
    at: Point
    outcome: str = ""


class Options(Struct, frozen=True):
    turn_limit: int
    points_per_marker: int
    min_spacing: float
    percentage_dice: bool
    spread_hits: Literal["evenly", "by_hand"]
    corrections: str = ""


class Island(Struct, frozen=True, dict=True):
    coast: tuple[Point, ...]

    @cached_property
    def box(self) -> Box:
        return box_around(self.coast)


class State(Struct, frozen=True):
    options: Options
    size: Point
    islands: tuple[Island, ...]
    units: tuple[Unit, ...]
    turn: int
    phase: Phase | None = Phase.LAUNCH  # None once the game is over.
    ready: dict[str, Planes] = {}  # By side: aloft, and not yet assigned.
    flights: tuple[Flight, ...] = ()

    @property
    def tables(self) -> Tables:
        return FIGURES.corrected(self.options.corrections)

    def house_sheet(self, kind: Kind) -> DataSheet | None:
        sheet = self.tables.sheet[kind]
        return None if sheet == SHEETS[kind] else sheet

    @property
    def active(self) -> str:
        return ALLIES if self.turn % 2 else JAPAN

    @property
    def objective(self) -> Unit:
        docked = Kind.DOCKED_CARRIER
        return next(unit for unit in self.units if unit.kind is docked)

    def in_action(self, side: str | None = None) -> list[Unit]:
        return [
            unit
            for unit in self.units
            if (side is None or unit.side == side) and (not unit.crossed or unit.columns_left)
        ]

    def yet_to_move(self, side: str) -> list[Unit]:
        return [
            unit
            for unit in self.units
            if unit.side == side
            and not unit.moved
            and unit.kind not in FIXED
            and (not unit.crossed or unit.columns_left)
        ]

    def unit(self, unit_id: str) -> Unit:
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        raise IllegalAction(no_such("ship or airfield", unit_id, (unit.id for unit in self.units)))

    def flight(self, side: str, target: str) -> Flight | None:
        for flight in self.flights:
            if flight.target == target and flight.side == side:
                return flight
        return None

    def sent(self, side: str, target: str) -> Flight:
        """A flight that is known to be there."""
        flight = self.flight(side, target)
        assert flight is not None
        return flight

    def planes_at(self, side: str, target: str) -> Planes:
        return flight.planes if (flight := self.flight(side, target)) else ()

    def is_strike(self, flight: Flight) -> bool:
        return self.unit(flight.target).side != flight.side

    def id_of(self, flight: Flight) -> str:
        """No unit's id can have its hyphen."""
        return f"{flight.target}-{'strike' if self.is_strike(flight) else 'guard'}"

    @property
    def aloft(self) -> dict[str, Flight]:
        """The flights that are still in play, by their ids."""
        return {self.id_of(flight): flight for flight in self.flights if flight.planes and self.phase in AIR_PHASES}

    def with_unit(self, changed: Unit) -> "State":
        changed_id = changed.id
        return replace(self, units=tuple([changed if unit.id == changed_id else unit for unit in self.units]))

    def with_flight(self, changed: Flight) -> "State":
        if old := self.flight(changed.side, changed.target):
            return replace(self, flights=tuple([changed if flight is old else flight for flight in self.flights]))
        return replace(self, flights=(*self.flights, changed))

    def with_ready(self, side: str, planes: Planes) -> "State":
        return replace(self, ready=self.ready | {side: planes})

    def with_markers(self, unit_id: str, markers: int) -> "State":
        unit = self.unit(unit_id)
        return self.with_unit(replace(unit, markers=unit.markers + markers))
