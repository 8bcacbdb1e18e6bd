"""Where ships may steam: the ruler that warns of an illegal move, and the water that is within reach."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from ....engine.actions import Action
from ....engine.geometry import Point, ahead, distance, edges, rectangle, rounded
from ....engine.wording import capitalised
from ....scene.rulers import Apart, Body, Inside, Limit, Ruler, Shore
from ....scene.shapes import Polygon
from ..rules.board import aground, fleet_centre
from ..rules.figures import Kind
from ..rules.spacing import CLEARANCE
from ..rules.units import Unit, enemy_of
from ..state import State
from .counters import HALF_LENGTHS, hull_outline
from .map import danger_areas

_RAYS = 90
_SWINGS = sorted(range(-90, 91, 10), key=abs)


def _swung(state: State, ship: Unit) -> Unit:
    def ends_ashore(swing: int) -> int:
        ends = (ahead(ship.at, ship.heading + swing, way * HALF_LENGTHS[ship.kind]) for way in (1, -1))
        return sum(aground(state.islands, ship.at, end) for end in ends)

    if not (ship.moves and ends_ashore(0)):
        return ship
    return replace(ship, heading=(ship.heading + min(_SWINGS, key=ends_ashore)) % 360)


def clear_of_the_shore(state: State) -> State:
    """The rules know only a ship's middle, so a model that would overhang land is drawn swung along the shore."""
    return replace(state, units=tuple(_swung(state, unit) for unit in state.units))


def under_the_guns(state: State, ships: list[Unit]) -> list[Polygon]:
    """The reach of each enemy that could fire on one of these ships after its move."""
    circles = [
        (enemy.at, reach)
        for enemy in state.in_action(enemy_of(ships[0].side))
        if (reach := enemy.sheet.reach)
        and any(distance(ship.at, enemy.at) <= reach + state.tables.ships.speed for ship in ships)
    ]
    return danger_areas(circles)


def _limits(state: State, ships: list[Unit]) -> Iterator[Limit]:
    """In the order that the rules test them, without those that are out of reach."""
    speed, spacing = state.tables.ships.speed, state.options.min_spacing
    yield Inside((0, 0, *state.size), "would leave the table.")
    for island in state.islands:
        left, top, right, bottom = island.box
        if any(left - speed <= s.at[0] <= right + speed and top - speed <= s.at[1] <= bottom + speed for s in ships):
            yield Shore(island.coast, "would run aground.")
    for other in state.in_action():
        if other in ships or other.kind is Kind.AIRFIELD:
            continue
        spaced = other.side == ships[0].side and other.moves and spacing > CLEARANCE
        gap, who = (spacing, "friendly ships") if spaced else (CLEARANCE, "ships")
        if any(distance(ship.at, other.at) <= speed + gap for ship in ships):
            yield Apart(other.at, gap, f"would be too near {other.called}: {who} keep {gap:g} inches apart.")


def ruler(state: State, word: str, ships: list[Unit]) -> Ruler:
    together = len(ships) > 1
    return Ruler(
        fleet_centre(ships) if together else ships[0].at,
        state.tables.ships.speed,
        Action.of("move", word),
        tuple(tuple(map(rounded, hull_outline(ship))) for ship in ships),
        100 if together else 1.3,  # A fleet fills most of its own ring.
        tuple(Body(capitalised(ship.called), ship.at) for ship in ships),
        tuple(_limits(state, ships)),
    )


@lru_cache(maxsize=64)
def open_water(ruler: Ruler) -> tuple[Point, ...]:
    """As far as the ruler's origin can go each way, before a ship meets land or the table's edge."""
    outlines = [limit.coast for limit in ruler.limits if isinstance(limit, Shore)]
    outlines += [rectangle(limit.box) for limit in ruler.limits if isinstance(limit, Inside)]
    walls = [
        (a[0] - body.at[0], a[1] - body.at[1], b[0] - a[0], b[1] - a[1])
        for outline in outlines
        for a, b in edges(outline)
        for body in ruler.bodies
        if distance(a, body.at) <= ruler.reach + distance(a, b)
    ]
    points = []
    for ray in range(_RAYS):
        (east, south), run = ahead((0, 0), 360 * ray / _RAYS, 1), ruler.reach
        for x, y, along_x, along_y in walls:
            slant = east * along_y - south * along_x
            if slant and 0 <= (x * south - y * east) / slant <= 1 and 0 < (x * along_y - y * along_x) / slant < run:
                run = (x * along_y - y * along_x) / slant
        points.append(rounded((ruler.origin[0] + east * run, ruler.origin[1] + south * run)))
    return tuple(points)
