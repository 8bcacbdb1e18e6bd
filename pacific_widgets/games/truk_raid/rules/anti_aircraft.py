"""A/A fire: the overlapping umbrella, and the way in beneath it."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations

from ....engine.events import Modifier
from ....engine.frames import Play, Step
from ....engine.geometry import TOLERANCE, Point, ahead, bearing, centre, distance, rounded, within
from ....engine.open_table import about, on_table
from ..rulebook import ANTI_AIRCRAFT, EVERY_STRIKE
from ..state import State
from .board import circle_crossings
from .hits import Volley, score_hits, take_fire
from .units import Unit, enemy_of

_MARGIN = 0.02  # Keeps a candidate on the right side of a range ring once it is rounded.


def guns_covering(state: State, side: str, point: Point) -> list[Unit]:
    """`side`'s units whose A/A reaches a point."""
    reach = state.tables.ships.anti_aircraft_range + TOLERANCE
    near = [unit for unit in state.units if unit.side == side and distance(unit.at, point) <= reach]
    return [unit for unit in near if unit.columns_left and unit.anti_aircraft]


def flak_at(state: State, side: str, point: Point) -> int:
    return sum(unit.anti_aircraft for unit in guns_covering(state, side, point))


def flak_against(state: State, target: Unit) -> int:
    """The A/A dice that the strike on `target` faces, or that one would."""
    strike = state.flight(enemy_of(target.side), target.id)
    return flak_at(state, target.side, strike.at if strike else lightest_approach(state, target))


def lightest_approach(state: State, target: Unit) -> Point:
    """Where a strike on `target` meets the fewest A/A dice; of such places, the nearest to its own fleet."""
    tables, at = state.tables, target.at
    gun_range, bombing_range = tables.ships.anti_aircraft_range, tables.planes.bombing_range
    guns, home = [], []
    for unit in state.in_action():
        if unit.side != target.side:
            home.append(unit.at)
        # A nearer gun covers every approach, and a farther one none.
        elif gun_range - bombing_range < distance(unit.at, at) <= gun_range + bombing_range + TOLERANCE:
            guns.append((unit.at, unit.anti_aircraft))
    homeward = round(bearing(at, centre(home or [at])))
    return _lightest(at, tuple(guns), homeward, gun_range, bombing_range, state.size)


@lru_cache(maxsize=2048)
def _lightest(
    target: Point, guns: tuple[tuple[Point, int], ...], homeward: int, gun_range: int, bombing_range: int, size: Point
) -> Point:
    """The A/A changes only at a range ring, so the lightest lies where two rings meet."""
    reach, covered = bombing_range - _MARGIN, gun_range + TOLERANCE
    nearest_home = ahead(target, homeward, reach)

    def candidates() -> Iterator[Point]:
        yield rounded(nearest_home)
        rings = [(target, reach), *[(at, gun_range + _MARGIN) for at, _ in guns]]
        points = [ahead(target, homeward + turn, reach) for turn in range(30, 360, 30)]
        points += [point for a, b in combinations(rings, 2) for point in circle_crossings(*a, *b)]
        near = [rounded(point) for point in points if distance(point, target) < bombing_range + _MARGIN]
        yield from sorted(near, key=partial(distance, nearest_home))

    best, fewest = target, math.inf
    for point in candidates():
        flak = 0
        for at, dice in guns:
            if distance(at, point) <= covered:
                flak += dice
        if flak < fewest and within(point, target, bombing_range) and on_table(size, point):
            best, fewest = point, flak
            if not flak:
                break
    return best


class AntiAircraft(Step, frozen=True, tag="anti_aircraft/1"):
    target: str

    def run(self, state: State, play: Play) -> State:
        target = state.unit(self.target)
        strike = state.sent(enemy_of(target.side), target.id)
        if strike.planes and (guns := guns_covering(state, target.side, strike.at)):
            volley = Volley(
                sum([unit.anti_aircraft for unit in guns]),
                f"A/A at the strike on {target.called}",
                (ANTI_AIRCRAFT, EVERY_STRIKE),
                lambda: tuple(Modifier(unit.anti_aircraft, f"from {unit.called}") for unit in guns),
                target.side,
            )
            origin = guns[0].at if len(guns) == 1 else None
            about(play, " ".join([unit.id for unit in guns]), state.id_of(strike), origin, strike.at)
            play.then(*take_fire(strike, score_hits(play, state.tables, volley, state.options.percentage_dice)))
        return state
