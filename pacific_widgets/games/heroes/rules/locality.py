"""The part of the state on which fire at one hex depends, so that what is worked out for it outlives an order."""

from msgspec import Struct

from ....engine.hexes import Hex
from ..state import Barrage, Mission, Standing, State
from .board import Map
from .units import Unit, enemy_of


class Locality(Struct, frozen=True):
    """`units` are those in the hex, and in each hex of the enemy's that sees it or is beside it."""

    corrections: str
    map: Map
    mission: Mission
    units: tuple[Unit, ...]
    spotted: tuple[Hex, ...]
    melees: tuple[Hex, ...]
    smoke: frozenset[Hex]
    barrages: tuple[Barrage, ...]
    wrecks: tuple[Hex, ...]
    standing: tuple[tuple[str, Standing], ...]
    letting_pass: bool

    def as_state(self) -> State:
        return State(
            self.corrections,
            self.map,
            self.mission,
            self.units,
            self.mission.attacker,
            spotted=self.spotted,
            melees=self.melees,
            fresh_smoke=tuple(self.smoke),
            barrages=self.barrages,
            wrecks=self.wrecks,
            standing=dict(self.standing),
            letting_pass=self.letting_pass,
        )


def locality(state: State, place: Hex, side: str) -> Locality | None:
    """Around a hex that a side has entered. None if no enemy sees it."""
    sight, beside = state.sight, state.field.around[place]
    near = {origin for origin in state.forces[enemy_of(side)] if origin in beside or sight(origin, place).clear}
    if not near:
        return None
    near.add(place)
    return Locality(
        state.corrections,
        state.map,
        state.mission,
        tuple([unit for unit in state.units if unit.at in near]),
        (place,) if place in state.spotted else (),
        tuple([each for each in state.melees if each in near]),
        state.smoke,
        state.barrages,
        state.wrecks,
        tuple(state.standing.items()),
        state.letting_pass,
    )
