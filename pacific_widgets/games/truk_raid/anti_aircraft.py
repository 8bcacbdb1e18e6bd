"""The overlapping A/A umbrella, and the way in beneath it."""

from functools import lru_cache
from itertools import combinations

from ...engine.geometry import Point, ahead, bearing, centre, circle_crossings, distance, rounded, within
from .orders import on_table
from .state import State
from .units import Unit, enemy_of

_MARGIN = 0.02  # Keeps a candidate on the right side of a range ring once it is rounded.


def guns_covering(state: State, side: str, point: Point) -> list[Unit]:
    """`side`'s units whose A/A reaches a point."""
    reach = state.tables.ships.anti_aircraft_range
    return [unit for unit in state.in_action(side) if within(unit.at, point, reach) and unit.anti_aircraft]


def flak_at(state: State, side: str, point: Point) -> int:
    return sum(unit.anti_aircraft for unit in guns_covering(state, side, point))


def lightest_approach(state: State, target: Unit) -> Point:
    """Where a strike on `target` meets the fewest A/A dice."""
    ranges = state.tables.ships.anti_aircraft_range, state.tables.planes.bombing_range
    guns = tuple(
        (unit.at, unit.anti_aircraft)
        for unit in state.in_action(target.side)
        if within(unit.at, target.at, sum(ranges))
    )
    home = centre([unit.at for unit in state.in_action(enemy_of(target.side))] or [target.at])
    approaches = _approaches(target.at, guns, round(bearing(target.at, home)), *ranges)
    return next(point for point in approaches if on_table(state, point))


@lru_cache(maxsize=512)
def _approaches(
    target: Point, guns: tuple[tuple[Point, int], ...], homeward: int, gun_range: int, bombing_range: int
) -> list[Point]:
    """Candidates, best first. The A/A changes only at a range ring, so the lightest lies where two rings meet."""
    reach = bombing_range - _MARGIN
    rings = [(target, reach), *((at, gun_range + _MARGIN) for at, _ in guns)]
    points = [ahead(target, homeward + turn, reach) for turn in range(0, 360, 30)]
    points += [point for a, b in combinations(rings, 2) for point in circle_crossings(*a, *b)]
    nearest_home = points[0]
    candidates = [point for point in map(rounded, points) if within(point, target, bombing_range)]

    def rank(point: Point) -> tuple[int, float]:
        return sum([dice for at, dice in guns if within(at, point, gun_range)]), distance(point, nearest_home)

    return [*sorted(candidates, key=rank), target]
