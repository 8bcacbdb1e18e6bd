"""Ship movement."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...engine.actions import DONE, Action
from ...engine.errors import IllegalAction
from ...engine.events import Event, counted
from ...engine.frames import Decision, Play
from ...engine.geometry import TOLERANCE, Point, ahead, bearing, centre, crosses, distance, rounded, step_toward, within
from .orders import on_table, point_of, unit_of
from .rulebook import MOVEMENT, SEA_ROOM, SPACING
from .state import Island, State
from .tables import Kind
from .units import Unit

CLEARANCE = 2
FLEET = "fleet"


def yet_to_move(state: State, side: str) -> list[Unit]:
    return [unit for unit in state.in_action(side) if unit.moves and not unit.moved]


def fleet_centre(ships: list[Unit]) -> Point:
    return rounded(centre(ship.at for ship in ships))


def crowding(state: State, ship: Unit, point: Point, leaving: tuple[str, ...] = ()) -> IllegalAction | None:
    """Why a ship may not stand at a point, if it may not. Ships in `leaving` move with it."""
    spacing = state.options.min_spacing
    for other in state.units:
        gap = distance(other.at, point) + TOLERANCE
        if gap >= max(spacing, CLEARANCE) or other.id in (ship.id, *leaving):
            continue
        if other.kind is Kind.AIRFIELD or not other.columns_left:
            continue
        near = f"{ship.label} would be {gap:.3g} inches from {other.label}"
        if gap < spacing and other.side == ship.side and other.moves:
            return SPACING.refusal(f"{near}; friendly ships must keep {spacing:g} apart.")
        if gap < CLEARANCE:
            return SEA_ROOM.refusal(f"{near}; ships need {CLEARANCE}.")
    return None


def crowded(state: State, side: str) -> bool:
    return any(crowding(state, ship, ship.at) for ship in yet_to_move(state, side))


def obstacle(state: State, ship: Unit, point: Point, leaving: tuple[str, ...] = ()) -> IllegalAction | None:
    """Why a ship may not move to a point, if it may not."""
    speed = state.tables.ships.speed
    if not within(ship.at, point, speed):
        return MOVEMENT.refusal(f"That is {distance(ship.at, point):.4g} inches; a ship moves at most {speed}.")
    if not on_table(state.size, point):
        return SEA_ROOM.refusal(f"{ship.label} would leave the table.")
    if _aground(state.islands, ship.at, point):
        return SEA_ROOM.refusal(f"{ship.label} would run aground.")
    return crowding(state, ship, point, leaving)


def _aground(islands: tuple[Island, ...], start: Point, end: Point) -> bool:
    (west, east), (north, south) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    for island in islands:
        left, top, right, bottom = island.box
        if east >= left and west <= right and south >= top and north <= bottom and crosses(island.coast, start, end):
            return True
    return False


def _shifted(ships: list[Unit], point: Point) -> list[tuple[Unit, Point]]:
    """Where each ship ends when their centre goes to a point."""
    x, y = fleet_centre(ships) if len(ships) > 1 else ships[0].at
    return [(ship, (round(ship.at[0] + point[0] - x, 9), round(ship.at[1] + point[1] - y, 9))) for ship in ships]


def group_obstacle(state: State, ships: list[Unit], point: Point) -> IllegalAction | None:
    together = tuple(ship.id for ship in ships)
    return next(filter(None, (obstacle(state, ship, end, together) for ship, end in _shifted(ships, point))), None)


class Move(Decision, frozen=True, tag="move/1"):
    def ask(self, known: State) -> str:
        speed = known.tables.ships.speed
        return f"move your ships up to {speed} inches ({len(yet_to_move(known, self.side))} yet to move)."

    def choices(self, known: State) -> Iterator[Action]:
        ships, speed = yet_to_move(known, self.side), known.tables.ships.speed
        groups = [(FLEET, ships, fleet_centre(ships))] if len(ships) > 1 else []
        for word, group, start in (*groups, *((ship.id, [ship], ship.at) for ship in ships)):
            for heading in range(0, 360, 45):
                point = step_toward(start, ahead(start, heading, speed), speed)
                if not group_obstacle(known, group, point):
                    yield Action.of("move", word, *point)
        yield DONE

    def only_answer(self, known: State) -> Action | None:
        return None if yet_to_move(known, self.side) else DONE

    def apply(self, state: State, action: Action, play: Play) -> State:
        if action.check_verb(("move", DONE)) == DONE:
            action.unpack(DONE)
            return state
        word, x, y = action.unpack("move SHIP X Y")
        ships = yet_to_move(state, self.side) if word == FLEET else [self._ship(state, word)]
        point = point_of(x, y)
        if refusal := group_obstacle(state, ships, point):
            raise refusal
        for ship, end in _shifted(ships, point):
            length = distance(ship.at, end)
            heading = round(bearing(ship.at, end)) if length else ship.heading
            state = state.with_unit(replace(ship, at=end, heading=heading, moved=True, came_from=ship.at))
        who = ", ".join(ship.label for ship in ships)
        text = f"{who}: {counted(round(length, 1), 'inch', 'inches')} on heading {heading:03.0f}."
        play.report(lambda: Event(text if length else f"{who}: no move.", (MOVEMENT.id, SEA_ROOM.id), self.side))
        play.then(self)
        return state

    def _ship(self, state: State, word: str) -> Unit:
        ship = unit_of(state, word, self.side, MOVEMENT)
        if not ship.moves:
            raise MOVEMENT.refusal(f"{ship.label} cannot move.")
        if ship.moved:
            raise MOVEMENT.refusal(f"{ship.label} has moved this turn.")
        return ship
