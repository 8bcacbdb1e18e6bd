"""Whom a plane may fire at as it flies, and from which point of its path."""

from ....engine.geometry import TOLERANCE, Point, distance
from ....engine.swivel_paths import Path, turn_between
from ..state import Plane, State


def in_range(state: State, path: Path, enemies: list[Plane]) -> list[Plane]:
    reach, start = state.tables.chart.guns.range, path.start
    furthest = path.length + reach + 1
    if not (near := [enemy for enemy in enemies if distance(start, enemy.at) <= furthest]):
        return near
    return [near[index] for index in path.passes_within(reach, [enemy.at for enemy in near])]


def arc_of(state: State, plane: Plane) -> int | None:
    """The degrees to either side of its nose that its guns cover; None for all round."""
    return state.tables.chart.guns.fighter_arc if plane.fighter and state.options.forward_guns else None


def nearer_bomber(state: State, firer: Plane, start: Point, target: Plane) -> Plane | None:
    """The loaded bomber that keeps a CAP fighter, whose move began at `start`, from breaking away for an escort."""
    if firer.side == state.attacker or not target.fighter or state.options.free_cap:
        return None
    bombers = [plane for plane in state.flying(state.attacker) if plane.loaded]
    nearest = min(bombers, key=lambda bomber: distance(start, bomber.at), default=None)
    if nearest and distance(start, nearest.at) <= distance(start, target.at) + TOLERANCE:
        return nearest
    return None


def _ahead_of_guns(path: Path, target: Plane, reach: int, arc: int, tail_angle: int | None = None) -> float | None:
    """How far along a path the target is within the arc, and, given a `tail_angle`, seen from that near its tail."""
    corner = path.leg if path.turn else path.length
    legs = {0.0: Path(path.start, path.heading, corner, 0, corner)}
    if path.turn:
        legs[corner] = Path(path.corner, path.final_heading, path.length - corner, 0, path.length - corner)
    for offset, leg in legs.items():
        # The firer must be in a wedge that opens back from the target, against the firer's own heading.
        left, right = float(-arc), float(arc)
        if tail_angle is not None:
            tail = turn_between(leg.heading, target.heading)
            left, right = max(left, tail - tail_angle), min(right, tail + tail_angle)
        if left <= right:
            inches = leg.through_cone(target.at, leg.heading + 180 + (left + right) / 2, (right - left) / 2, reach)
            if inches is not None:
                return offset + inches
    return None


def firing_point(state: State, firer: Plane, path: Path, target: Plane) -> float | None:
    """The inches along its path from which a plane can fire at a target that it passes in range of, if any."""
    if (arc := arc_of(state, firer)) is None:
        return path.nearest(target.at)[1]
    return _ahead_of_guns(path, target, state.tables.chart.guns.range, arc)


def tail_point(state: State, firer: Plane, path: Path, target: Plane) -> float | None:
    """The same for a shot from directly behind."""
    guns = state.tables.chart.guns
    if (arc := arc_of(state, firer)) is None:
        stern_only = state.options.stern_attacks_only
        return path.through_cone(target.at, target.heading + 180, guns.tail_angle, guns.range, stern_only)
    return _ahead_of_guns(path, target, guns.range, arc, guns.tail_angle)


def targets(state: State, firer: Plane, path: Path, enemies: list[Plane]) -> list[Plane]:
    """Those of the enemies that a plane may fire at from a path."""
    return [
        enemy
        for enemy in in_range(state, path, enemies)
        if not nearer_bomber(state, firer, path.start, enemy) and firing_point(state, firer, path, enemy) is not None
    ]
