"""Amphibious assault: shipping, escorts, and landings that are turned back."""

from msgspec.structs import replace

from ..state import Mode, State
from .battle import Lift
from .units import ENEMY, GROUND, Unit

TRANSPORTS = ("ca", "cl", "apd")


def shipping_cost(unit: Unit) -> int | None:
    return unit.counter.asp_full_reduced and unit.counter.asp_full_reduced[unit.reduced]


def unescorted(state: State) -> list[Unit]:
    """Troops whose landing has no escort, and is met by ships that have reacted."""
    offensive, side = state.current, state.current.side
    return [
        unit
        for place in offensive.battles
        if not state.ships(place, side)
        and any(ship.id in offensive.sorties for ship in state.ships(place, ENEMY[side]))
        for unit in state.at(place, side, GROUND)
        if unit.id in offensive.sorties and offensive.sorties[unit.id].mode is Mode.AMPHIBIOUS
    ]


def turned_back(state: State) -> State:
    for unit in unescorted(state):
        state = state.with_units(replace(unit, at=state.current.sorties[unit.id].origin).stepped_down())
    return state


def lifts(state: State) -> tuple[Lift, ...]:
    return tuple(Lift(each, sortie.rides) for each, sortie in state.current.sorties.items() if sortie.rides)
