"""An estimate of the Allies' chances: the columns that each turn still to come may cross off the docked carrier."""

from functools import lru_cache
from typing import NamedTuple

from ....engine.geometry import TOLERANCE, distance
from ..rules.anti_aircraft import flak_against
from ..rules.damage import column_chances
from ..rules.figures import Tables
from ..rules.forecast import marker_chances, mean_columns
from ..rules.units import ALLIES, JAPAN, Unit
from ..state import AIR_PHASES, Phase, Planes, State, planes_of

# Fitted to the normal level's games against itself by tools/fit_naval_evaluations.py.
_GUARDING = 0.79  # The share of Japan's planes that guards the dock.
_WEAR = 1.31  # Columns that a ship loses in a turn under Japan's guns.
_JUST_IN_RANGE = 0.2  # The chance that a battery will bear, when its ship has not an inch to spare on the way.
_DETOUR = 19.38  # Inches to spare that make it sure.
_PAST_THE_SCREEN = 0.57  # The share of such batteries that Japan's ships do not keep out of range.

_HORIZON = 8  # Not fitted. Later turns are taken to be like this one.


class _Markers(NamedTuple):
    """What will land on the dock in one turn."""

    mean: float
    chance_of_none: float


class _Raider(NamedTuple):
    ship: Unit
    gap: float  # Inches from the dock.
    kept: float  # The columns that it can expect to have after this turn.


_NOTHING = _Markers(0.0, 1.0)


def allied_chances(state: State) -> float:
    dock = state.objective
    ships = [
        _Raider(ship, distance(ship.at, dock.at), ship.columns_left - _columns_at_risk(state, ship))
        for ship in state.in_action(ALLIES)
        if ship.sheet.batteries
    ]
    flak = flak_against(state, dock)
    usual_strike = _usual_strike(state, flak)
    standing = [0.0] * dock.columns_left + [1.0]  # The chance of each number of columns left.
    for later in range(state.options.turn_limit - state.turn + 1):
        if later <= _HORIZON:
            air = usual_strike if later or state.phase is Phase.LAUNCH else _present_strike(state, flak)
            guns, placed = _gunfire(state, ships, later), 0 if later else dock.markers
            none = 0.0 if placed else air.chance_of_none * guns.chance_of_none
            columns = _columns(state, _Markers(air.mean + guns.mean + placed, none))
        before, standing = standing, [0.0] * len(standing)
        for left, chance in enumerate(before):
            for crossed, share in enumerate(columns if chance else ()):
                standing[left - crossed if left > crossed else 0] += chance * share
    return min(1.0, standing[0])


def _columns(state: State, markers: _Markers) -> list[float]:
    """The chances of 0 to 3 columns, read between two rows of Chart 3."""
    some = 1 - markers.chance_of_none
    if some < 1e-9:
        return [1.0]
    whole, part = divmod(max(1.0, markers.mean / some), 1)
    low, high = (column_chances(state.tables, int(whole) + more, state.options.points_per_marker) for more in (0, 1))
    return [1 - some, *[some * ((1 - part) * low.get(n, 0) + part * high.get(n, 0)) for n in (1, 2, 3)]]


@lru_cache(maxsize=1024)
def _strike(tables: Tables, planes: Planes, guards: int, flak: int) -> _Markers:
    chances = marker_chances(tables, planes, guards, flak)
    return _Markers(sum(markers * chance for markers, chance in chances.items()), chances.get(0, 0.0))


def _usual_strike(state: State, flak: int) -> _Markers:
    """On average a base leaves one plane behind, and a side has one bomber."""
    raiders, guards = (sum(max(0, unit.sheet.planes - 1) for unit in state.in_action(side)) for side in (ALLIES, JAPAN))
    return _strike(state.tables, planes_of(raiders - 1, 1), round(_GUARDING * guards), flak) if raiders else _NOTHING


def _present_strike(state: State, flak: int) -> _Markers:
    """Planes with no task yet are taken to be bound for the dock."""
    dock = state.objective.id
    strike = state.flight(ALLIES, dock)
    if state.phase not in AIR_PHASES or (strike and strike.outcome):
        return _NOTHING
    planes = tuple(sorted(state.planes_at(ALLIES, dock) + state.ready.get(ALLIES, ())))
    guards = len(state.planes_at(JAPAN, dock) + state.ready.get(JAPAN, ()))
    if state.phase in (Phase.ANTI_AIRCRAFT, Phase.BOMBING):
        guards = 0
    return _strike(state.tables, planes, guards, 0 if state.phase is Phase.BOMBING else flak)


def _columns_at_risk(state: State, ship: Unit) -> float:
    """What a ship can expect to lose at the end of this turn."""
    if state.phase is Phase.ASSIGNMENT and (raiders := state.planes_at(JAPAN, ship.id)):
        return mean_columns(state, ship, raiders, len(state.planes_at(ALLIES, ship.id)), flak_against(state, ship))
    if not ship.markers:
        return 0.0
    chances = column_chances(state.tables, ship.markers, state.options.points_per_marker)
    return sum(min(columns, ship.columns_left) * chance for columns, chance in chances.items())


def _gunfire(state: State, ships: list[_Raider], later: int) -> _Markers:
    """`later` turns from now."""
    if not later and state.phase is Phase.DAMAGE:
        return _NOTHING
    mean, none, speed = 0.0, 1.0, state.tables.ships.speed
    cover = state.objective.sheet.cover
    has_sailed = state.phase in (Phase.SURFACE_FIRE, Phase.DAMAGE)
    for ship, gap, kept in ships:
        moves = later + (not (has_sailed or (ship.moved and state.phase is Phase.MOVEMENT)))
        afloat, column, batteries = 1.0, ship.crossed, ship.loaded_batteries
        if later:
            if kept < TOLERANCE:
                continue
            # Japan's guns bear from about two moves out.
            wear = _WEAR * max(0.0, later - 1 - max(0.0, gap / speed - 3))
            afloat, batteries = min(1.0, kept) / (1 + (wear / kept) ** 2), ship.sheet.batteries
            column = min(ship.sheet.columns - 1, round(ship.sheet.columns - kept + wear))
        for battery in batteries:
            if (spare := battery.reach + moves * speed - gap) >= -TOLERANCE:
                bears = 1.0
                if moves and gap > battery.reach + TOLERANCE:
                    bears = _PAST_THE_SCREEN * min(1.0, _JUST_IN_RANGE + (1 - _JUST_IN_RANGE) * spare / _DETOUR)
                hits = afloat * bears * max(0, battery.chances[column] - cover) / 100
                mean += hits * battery.markers
                none *= 1 - hits
    return _Markers(mean, none)
