"""The computer's admiral. It weighs each order by the exact odds that a player is shown."""

from random import Random

from ...engine.actions import DONE, Action
from ...engine.events import counted
from ...engine.frames import Decision
from ...engine.geometry import Point, ahead, bearing, centre, distance, step_toward
from ...engine.odds import Odds
from .air_phases import EVENLY
from .assignment import Assign
from .gunnery import Fire, bearing_on, salvo_odds
from .movement import Move, obstacle, yet_to_move
from .state import Planes, State, fighters_and_bombers
from .strike import odds_against
from .tables import Kind
from .units import ALLIES, JAPAN, Unit, enemy_of

STATION = 4.5  # Inches that ships like to keep between them.


def choose(known: State, decision: Decision, random: Random) -> Action:
    match decision:
        case Assign():
            return _assign(known, decision.side)
        case Move():
            return _move(known, decision.side)
        case Fire():
            return _fire(known, decision.side)
    return EVENLY


def _worth(state: State, unit: Unit) -> float:
    """What crossing off one of a unit's columns is worth, where one of the docked carrier's is 1."""
    if unit.kind is Kind.DOCKED_CARRIER:
        return 1.0
    turns_left = state.options.turn_limit - state.turn
    power = unit.sheet.planes + sum(battery.markers for battery in unit.sheet.batteries)
    return 0.001 + 0.04 * power * min(turns_left, 6) / unit.columns_left


def _value(state: State, unit: Unit, odds: Odds) -> float:
    return _worth(state, unit) * (odds.mean or 0.0)


def _assign(state: State, side: str) -> Action:
    """Try each number of guards over each threatened unit, with the other planes sent at their best target."""
    ready = state.ready[side]
    if not (ready and state.in_action(enemy_of(side))):
        return DONE
    best, target = _best_attack(state, side, ready)
    order = Action.of("attack", target, "all")
    for unit, raiders in _threats(state, side):
        posted = len(state.planes_at(side, unit.id))
        risk = _value(state, unit, odds_against(state, unit, raiders, posted))
        for count in range(1, len(ready) + 1):
            saved = risk - _value(state, unit, odds_against(state, unit, raiders, posted + count))
            value = saved + _best_attack(state, side, ready[count:])[0]
            if value > best + 1e-9:
                fighters, bombers = fighters_and_bombers(ready[:count])
                planes = [counted(n, name) for n, name in ((fighters, "fighter"), (bombers, "bomber")) if n]
                best, order = value, Action.of("guard", unit.id, *planes)
    return order


def _best_attack(state: State, side: str, planes: Planes) -> tuple[float, str]:
    targets = state.in_action(enemy_of(side)) if planes else []
    return max(((_value(state, unit, odds_against(state, unit, planes)), unit.id) for unit in targets), default=(0, ""))


def _threats(state: State, side: str) -> list[tuple[Unit, Planes]]:
    if side == JAPAN and state.ready[ALLIES] and state.objective.columns_left:
        # An enemy that has yet to assign is assumed to throw everything at the dock.
        return [(state.objective, state.ready[ALLIES])]
    return [(unit, raiders) for unit in state.in_action(side) if (raiders := state.planes_at(enemy_of(side), unit.id))]


def _move(state: State, side: str) -> Action:
    dock, speed = state.objective.at, state.tables.ships.speed
    # The leading ship goes first, which leaves room for the rest.
    for ship in sorted(yet_to_move(state, side), key=lambda ship: distance(ship.at, dock)):
        goal, stand_off = _station(state, ship)
        course = bearing(ship.at, goal)
        ends = [step_toward(ship.at, ahead(goal, course + 180, stand_off), speed)] + [
            step_toward(ship.at, ahead(ship.at, course + turn, length), length)
            for turn in (0, 15, -15, 35, -35, 60, -60, 90, -90, 135, -135, 180)
            for length in (speed, 6, 3)
        ]
        others = [unit.at for unit in state.in_action() if unit is not ship]
        ends.insert(0, ship.at)  # A ship that is nearly on station stays put.
        ends.sort(key=lambda end: _off_station(end, goal, stand_off, others) - 0.45 * (end == ship.at))
        best = next(end for end in ends if end == ship.at or not obstacle(state, ship, end))
        if best != ship.at:
            return Action.of("move", ship.id, *best)
    return DONE


def _off_station(end: Point, goal: Point, stand_off: float, others: list[Point]) -> float:
    crowded = sum(max(0.0, STATION - distance(end, other)) for other in others)
    return round(abs(distance(end, goal) - stand_off) + 3 * crowded, 1)


def _station(state: State, ship: Unit) -> tuple[Point, float]:
    """A point, and how far from it the ship wants to be."""
    dock = state.objective.at
    if ship.side == ALLIES:
        # Carriers have no guns to bring to bear, so they hang back beyond the enemy's.
        return dock, min((battery.reach - 0.5 for battery in ship.sheet.batteries), default=34)
    raiders = [unit.at for unit in state.in_action(ALLIES)] or [ship.at]
    cover = max(0, state.tables.ships.anti_aircraft_range - state.tables.planes.bombing_range)
    # Close in, a ship's A/A covers every approach to the dock, and the enemy must come to its guns.
    return ahead(dock, bearing(dock, centre(raiders)), cover), 0


def _fire(state: State, side: str) -> Action:
    best, order = 0.0, DONE
    for target in state.in_action(enemy_of(side)):
        as_it_stands = _value(state, target, salvo_odds(state, [], target))
        for ship, battery in bearing_on(state.in_action(side), target):
            gain = _value(state, target, salvo_odds(state, [(ship, battery)], target)) - as_it_stands
            if gain > best + 1e-12:
                best, order = gain, Action.of("fire", ship.id, target.id, battery.name)
    return order
