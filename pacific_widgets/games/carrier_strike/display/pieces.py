"""The strike's planes and its carrier as data, for tables and bots."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict

from ....engine.pieces import Piece
from ..rules.board import CARRIER
from ..rules.units import ADJECTIVES, ALTITUDES
from ..state import Plane, State


class _Traits(Struct, frozen=True, kw_only=True):
    formation: str | None = None
    fate: str | None = None
    heading: float | None = None
    move: int = 0
    altitude: str | None = None
    load: str | None = None
    damaged: bool = False
    flown: bool = False
    flak_turn: int = 0
    autopilot: bool = False
    hits: int = 0


def _plane(known: State, plane: Plane) -> Piece:
    traits = _Traits(
        formation=plane.formation,
        fate=plane.fate.value,
        heading=float(plane.heading),
        move=plane.move,
        altitude=ALTITUDES[plane.altitude].value,
        load=plane.type.load if plane.loaded else None,
        damaged=plane.damaged,
        flown=known.has_flown(plane),
        flak_turn=plane.flak_turn,
        autopilot=plane.autopilot,
    )
    return Piece(
        id=plane.id, side=plane.side, kind=plane.kind.value, name=plane.name, at=plane.at, traits=asdict(traits)
    )


def pieces(known: State) -> Iterator[Piece]:
    if known.strike:
        name, traits = f"{ADJECTIVES[known.defender]} carrier", asdict(_Traits(hits=known.hits[known.attacker]))
        yield Piece(id=CARRIER, side=known.defender, kind=CARRIER, name=name, at=known.carrier_at, traits=traits)
    yield from (_plane(known, plane) for plane in known.planes)
