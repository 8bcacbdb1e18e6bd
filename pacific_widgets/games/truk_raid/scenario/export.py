"""A position written as a scenario."""

from ..rules.spacing import crowded
from ..rules.units import SIDE_NAMES
from ..state import Flight, Phase, State, fighters_and_bombers
from .schema import BatteryWord, FlightEntry, IslandEntry, PhaseWord, Scenario, Side, UnitEntry


def scenario_of(state: State) -> Scenario:
    assert state.phase is not None
    units = tuple(
        UnitEntry(
            *(unit.id, unit.name, Side(unit.side), unit.kind, unit.at, unit.heading, unit.crossed, unit.markers),
            moved=unit.moved,
            fired=tuple(BatteryWord(battery) for battery, _ in unit.fired),
        )
        for unit in state.units
    )
    ready = (
        FlightEntry(Side(side), None, *fighters_and_bombers(planes)) for side, planes in state.ready.items() if planes
    )
    return Scenario(
        format=1,
        size=state.size,
        turn=state.turn,
        phase=PhaseWord[state.phase.name],
        keep_places=state.phase is Phase.LAUNCH and any(crowded(state, side) for side in SIDE_NAMES),
        units=units,
        flights=(*ready, *(_flight_entry(state, flight) for flight in state.flights)),
        islands=tuple(IslandEntry(island.coast) for island in state.islands),
    )


def _flight_entry(state: State, flight: Flight) -> FlightEntry:
    hits = tuple(plane.hits for plane in flight.planes)
    return FlightEntry(
        Side(flight.side),
        flight.target,
        *fighters_and_bombers(flight.planes),
        at=flight.at if state.is_strike(flight) else None,
        hits=hits if any(hits) else (),
    )
