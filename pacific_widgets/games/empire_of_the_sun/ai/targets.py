"""What a hex is worth to the computer, and where an airfield would help."""

from ..rules.airfields import built_at
from ..rules.board import Area, area, bit, distance, flood, hexes_in, nearest
from ..rules.nations import NATIONS
from ..rules.units import AIR, ALLIES, ENEMY, GROUND, JAPAN
from ..state import State

FULL_RANGE, HALF_RANGE = 2, 4  # Of most Allied air units.
_KEYS = {key for nation in NATIONS.values() for key in nation.keys}
_CROWDED = 0.25


def worth(state: State, place: int) -> float:
    site, has_airfield = state.board.sites[place], bool(state.every_airfield & bit(place))
    objective = 8 if place in state.goal.objectives else 0
    resource = 0 if not site.resource else 1 if state.goal.objectives else 6
    return objective + resource + (place in _KEYS) + 0.6 * has_airfield + 0.6 * site.port


def goals(state: State, side: str) -> tuple[int, ...]:
    held = state.held(ENEMY[side])
    return tuple([place for place in state.goal.objectives if held & bit(place)] or hexes_in(held))


def _cover(state: State, fields: Area, goal: int) -> float:
    """The share of its strength with which an air unit on one of these fields could strike."""
    return sum(0.5 for radius in (FULL_RANGE, HALF_RANGE) if fields & state.board.disc(goal, radius))


def _in_flying_reach(state: State, fields: Area) -> Area:
    """Where some Allied air unit could touch down, in two legs."""
    bases = area(unit.at for unit in state.of(ALLIES, AIR) if not unit.counter.b29)
    bases |= flood(bases, state.board.air, HALF_RANGE) & fields
    return flood(bases, state.board.air, HALF_RANGE)


def _has_room(state: State, place: int) -> bool:
    field = built_at(state, place)
    return len(state.at(place, ALLIES, AIR)) < field.level if field else len(state.at(place, ALLIES, AIR, GROUND)) < 3


def site_values(state: State) -> dict[int, float]:
    """For each site in the HQ's reach, how many more of the Allies' goals an airfield there would bring into range.

    Any number may stage through a field, so one that only adds room to stay counts for little.
    """
    fields, found = state.every_airfield & state.held(ALLIES), dict[int, float]()
    roomy = area(place for place in hexes_in(fields) if _has_room(state, place))
    sites = {*state.current.sites}.intersection(hexes_in(_in_flying_reach(state, fields)))
    for goal in goals(state, ALLIES):
        reached, housed = _cover(state, fields, goal), _cover(state, roomy, goal)
        for site in sites.intersection(hexes_in(state.board.disc(goal, HALF_RANGE))) if housed < 1 else ():
            cover = 1 if distance(site, goal) <= FULL_RANGE else 0.5
            if (gain := max(cover - reached, _CROWDED * (cover - housed))) > 0:
                found[site] = found.get(site, 0) + gain
    troops = tuple(unit.at for unit in state.of(JAPAN, GROUND))
    exposed = {site for site in found if nearest(site, troops) == 1 and not state.board.sites[site].one_hex_island}
    return {site: gain / (1 + (site in exposed)) for site, gain in sorted(found.items())}
