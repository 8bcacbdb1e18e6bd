"""A position written as a scenario."""

from msgspec.structs import asdict, replace

from ..rules.formations import by_formation
from ..rules.units import ALTITUDES
from ..state import Plane, State, trail_of
from .schema import FormationEntry, PathEntry, PlaneEntry, Scenario, Score, Side, StrikeEntry
from .setup import cap_to_come, roster_of
from .stages import stage_of


def _formation_entries(state: State) -> tuple[FormationEntry, ...]:
    """Ids are spelt out only for a kind whose planes are no longer numbered in turn."""
    groups = by_formation(list(state.roster))
    by_count = tuple(FormationEntry(name, planes[0].kind, len(planes)) for name, planes in groups.items())
    in_order = (plane for planes in groups.values() for plane in planes)
    irregular = {
        ours.kind for ours, read in zip(in_order, roster_of(state, by_count), strict=True) if ours.id != read.id
    }
    return tuple(
        replace(entry, planes=tuple(plane.id for plane in groups[entry.id])) if entry.kind in irregular else entry
        for entry in by_count
    )


def _plane_entry(state: State, plane: Plane) -> PlaneEntry:
    loaded = None if plane.fighter or plane.loaded else False
    return PlaneEntry(
        *(plane.id, plane.at, plane.heading, ALTITUDES[plane.altitude], plane.damaged, loaded, plane.fate),
        *(plane.flown, plane.flak_turn, plane.autopilot),
        PathEntry(**asdict(trail_of(plane))) if plane.id in state.yet_to_attack else None,
    )


def scenario_of(state: State) -> Scenario:
    score = Score(**state.hits) if any(state.hits.values()) else None
    scenario = Scenario(1, state.size, _formation_entries(state), score)
    if not state.strike:
        return scenario
    planes = tuple(_plane_entry(state, plane) for plane in state.planes)
    damaged_cap = tuple(plane.id for plane in cap_to_come(state) if plane.damaged)
    strike = StrikeEntry(Side(state.attacker), state.strike, stage_of(state), state.turn or None, planes, damaged_cap)
    return replace(scenario, strike=strike)
