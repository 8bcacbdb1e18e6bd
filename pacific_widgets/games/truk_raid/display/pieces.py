"""The units and planes as data, for tables and bots."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict

from ....engine.geometry import Point
from ....engine.pieces import Piece
from ..rules.units import ADJECTIVES, Unit
from ..state import Planes, State, fighters_and_bombers, unassigned_id
from .map import flight_name


class _Traits(Struct, frozen=True, kw_only=True):
    heading: float | None = None
    columns_left: int = 0
    crossed: int = 0
    markers: int = 0
    anti_aircraft: int = 0
    gun_range: int = 0
    moved: bool = False
    unfired: int = 0
    target: str | None = None
    fighters: int = 0
    bombers: int = 0
    hits: int = 0


def _unit(unit: Unit) -> Piece:
    in_action = unit.columns_left > 0
    traits = _Traits(
        heading=float(unit.heading),
        columns_left=unit.columns_left,
        crossed=unit.crossed,
        markers=unit.markers,
        anti_aircraft=unit.anti_aircraft if in_action else 0,
        gun_range=unit.sheet.reach if in_action else 0,
        moved=unit.moved,
        unfired=len(unit.loaded_batteries) if in_action else 0,
    )
    return Piece(id=unit.id, side=unit.side, kind=unit.kind.value, name=unit.name, at=unit.at, traits=asdict(traits))


def _planes(word: str, side: str, name: str, at: Point, planes: Planes, target: str | None = None) -> Piece:
    fighters, bombers = fighters_and_bombers(planes)
    traits = _Traits(target=target, fighters=fighters, bombers=bombers, hits=sum(plane.hits for plane in planes))
    kind = word.partition("-")[2]
    return Piece(id=word, side=side, kind=kind, name=name, at=at, count=len(planes), traits=asdict(traits))


def pieces(known: State) -> Iterator[Piece]:
    yield from map(_unit, known.units)
    for word, flight in known.aloft.items():
        yield _planes(word, flight.side, flight_name(known, flight), flight.at, flight.planes, flight.target)
    tray = known.size[0] / 2, known.size[1] + 3  # They have no place on the table.
    for side, planes in known.ready.items():
        if planes:
            yield _planes(unassigned_id(side), side, f"{ADJECTIVES[side]} planes with no task yet", tray, planes)
