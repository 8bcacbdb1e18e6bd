"""Finding room for several units at once, so that none takes the only place that another could reach."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..state import State
from .airfields import no_room
from .units import OFF_MAP, Unit


def berths(state: State, wishes: Mapping[str, Sequence[int]]) -> dict[str, int]:
    """A place with room for as many of the units as can have one.

    Each has its places listed best first. The stronger choose first, and give way only to make room for another.
    """

    def settled(state: State, unit: Unit, tried: set[int]) -> State | None:
        for place in wishes[unit.id]:
            if not no_room(state, unit, place):
                return state.with_units(replace(unit, at=place))
        for place in wishes[unit.id]:
            if place in tried:
                continue
            tried.add(place)
            for other in reversed(state.at(place, unit.side)):
                if other.id not in wishes:
                    continue
                cleared = state.with_units(replace(other, at=OFF_MAP))
                if not no_room(cleared, unit, place) and (
                    after := settled(cleared.with_units(replace(unit, at=place)), other, tried)
                ):
                    return after
        return None

    def priority(unit: Unit) -> tuple[bool, int]:
        """A unit that wants to stay where it is keeps its place against one that is coming."""
        return unit.at not in wishes[unit.id][:1], -unit.attack

    units = sorted((state.units[each] for each in wishes), key=priority)
    state = state.with_units(*(replace(unit, at=OFF_MAP) for unit in units))
    for unit in units:
        state = settled(state, unit, set()) or state
    return {unit.id: place for unit in units if (place := state.units[unit.id].at)}
