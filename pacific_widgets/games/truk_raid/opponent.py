"""The computer's admiral. It weighs each order by the exact odds that a player is shown."""

from functools import lru_cache
from itertools import combinations
from random import Random

from ...engine.actions import DONE, Action
from ...engine.events import counted
from ...engine.frames import Decision
from ...engine.geometry import Point, ahead, bearing, centre, circle_crossings, distance, rounded, step_toward, within
from .air_phases import EVENLY
from .anti_aircraft import flak_against
from .assignment import Assign
from .damage import MOST_CROSSED
from .gunnery import Fire, bearing_on, mean_after_salvo
from .movement import Move, obstacle, yet_to_move
from .orders import full_step
from .state import Planes, State, fighters_and_bombers
from .strike import mean_columns
from .tables import Kind
from .units import ALLIES, JAPAN, Unit, enemy_of

STATION = 4.5  # Inches that ships like to keep between them.
_SHORT_MOVES = (6, 3)
_MARGIN = 0.02  # Keeps a place legal once it is rounded.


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


def _strike_value(state: State, unit: Unit, planes: Planes, guards: int) -> float:
    return _worth(state, unit) * mean_columns(state, unit, planes, guards, flak_against(state, unit))


def _salvo_value(state: State, unit: Unit, *batteries: tuple[int, int]) -> float:
    most = min(unit.columns_left, MOST_CROSSED)
    columns = mean_after_salvo(state.tables, batteries, unit.markers, state.options.points_per_marker, most)
    return _worth(state, unit) * columns


def _assign(state: State, side: str) -> Action:
    """Try each number of guards over each threatened unit, with the other planes sent at their best target."""
    ready, targets = state.ready[side], state.in_action(enemy_of(side))
    if not (ready and targets):
        return DONE
    best, target = best_attack(state, targets, ready)
    order = Action.of("attack", target, "all")
    for unit, raiders in _threats(state, side):
        posted = len(state.planes_at(side, unit.id))
        risk = _strike_value(state, unit, raiders, posted)
        for count in range(1, len(ready) + 1):
            saved = risk - _strike_value(state, unit, raiders, posted + count)
            value = saved + best_attack(state, targets, ready[count:])[0]
            if value > best + 1e-9:
                fighters, bombers = fighters_and_bombers(ready[:count])
                planes = [counted(n, name) for n, name in ((fighters, "fighter"), (bombers, "bomber")) if n]
                best, order = value, Action.of("guard", unit.id, *planes)
    return order


def best_attack(state: State, targets: list[Unit], planes: Planes) -> tuple[float, str]:
    """What the planes' best strike is worth, and its target."""
    if not planes:
        return 0, ""
    return max(
        (_strike_value(state, unit, planes, len(state.planes_at(unit.side, unit.id))), unit.id) for unit in targets
    )


def _threats(state: State, side: str) -> list[tuple[Unit, Planes]]:
    if side == JAPAN and state.ready[ALLIES] and state.objective.columns_left:
        # An enemy that has yet to assign is assumed to throw everything at the dock.
        return [(state.objective, state.ready[ALLIES])]
    return [(unit, raiders) for unit in state.in_action(side) if (raiders := state.planes_at(enemy_of(side), unit.id))]


def leader_first(state: State, side: str) -> list[Unit]:
    """The ships yet to move. If the nearest to the dock goes first, it leaves room for the rest."""
    dock = state.objective.at
    return sorted(yet_to_move(state, side), key=lambda ship: distance(ship.at, dock))


def _move(state: State, side: str) -> Action:
    speed = state.tables.ships.speed
    for ship in leader_first(state, side):
        others = [unit.at for unit in state.in_action() if unit is not ship]
        near = tuple([at for at in others if within(ship.at, at, max(speed, *_SHORT_MOVES) + STATION)])
        ends = _ends(ship.at, *_station(state, ship), speed, near, _skirting(state, ship))
        best = next(end for end in ends if end == ship.at or not obstacle(state, ship, end))
        if best != ship.at:
            return Action.of("move", ship.id, *best)
    return DONE


def _skirting(state: State, ship: Unit) -> tuple[Point, ...]:
    """Under a spacing rule, the places that just clear the ship's friends. The gaps are too narrow to hit by chance."""
    if not (spacing := state.options.min_spacing):
        return ()
    speed = state.tables.ships.speed
    friends = [unit.at for unit in state.in_action(ship.side) if unit.moves and unit is not ship]
    rings = [(ship.at, speed - _MARGIN), *[(at, spacing + _MARGIN) for at in friends]]
    corners = [point for a, b in combinations(rings, 2) for point in circle_crossings(*a, *b)]
    return tuple([rounded(point) for point in corners if within(ship.at, point, speed)])


@lru_cache(maxsize=2048)
def _ends(
    start: Point, goal: Point, stand_off: float, speed: int, others: tuple[Point, ...], skirting: tuple[Point, ...]
) -> list[Point]:
    """Where a move might end, the best first."""
    course = bearing(start, goal)
    ends = [start, step_toward(start, ahead(goal, course + 180, stand_off), speed)] + [
        full_step(start, course + turn, length)
        for turn in (0, 15, -15, 35, -35, 60, -60, 90, -90, 135, -135, 180)
        for length in (speed, *_SHORT_MOVES)
    ]

    def off_station(end: Point) -> float:
        crowded = sum([STATION - gap for other in others if (gap := distance(end, other)) < STATION])
        # A ship that is nearly on station stays put.
        return round(abs(distance(end, goal) - stand_off) + 3 * crowded, 1) - 0.45 * (end == start)

    return sorted([*ends, *skirting], key=off_station)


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
    best, order, ships = 0.0, DONE, state.in_action(side)
    for target in state.in_action(enemy_of(side)):
        as_it_stands = _salvo_value(state, target)
        for ship, battery in bearing_on(ships, target):
            gain = _salvo_value(state, target, (battery.chances[ship.crossed], battery.markers)) - as_it_stands
            if gain > best + 1e-12:
                best, order = gain, Action.of("fire", ship.id, target.id, battery.name)
    return order
