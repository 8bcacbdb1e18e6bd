"""Ship movement."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from ...engine.actions import DONE, Action
from ...engine.errors import IllegalAction
from ...engine.events import Event, counted
from ...engine.frames import Decision, Play, first_at_random
from ...engine.geometry import TOLERANCE, Point, bearing, centre, crosses, distance, rounded, within
from .orders import full_step, on_table, point_of, unit_of
from .rulebook import MOVEMENT, SEA_ROOM, SPACING
from .state import Island, State
from .tables import Kind
from .units import Unit

CLEARANCE = 2
FLEET = "fleet"
_HEADINGS = tuple(range(0, 360, 45))  # Those that are offered.


def _may_move(unit: Unit) -> bool:
    return not unit.moved and unit.moves and unit.columns_left > 0


def yet_to_move(state: State, side: str) -> list[Unit]:
    return [unit for unit in state.units if unit.side == side and _may_move(unit)]


def fleet_centre(ships: list[Unit]) -> Point:
    return rounded(centre([ship.at for ship in ships]))


def crowding(state: State, ship: Unit, point: Point, leaving: tuple[str, ...] = ()) -> IllegalAction | None:
    """Why a ship may not stand at a point, if it may not. Ships in `leaving` move with it."""
    spacing = state.options.min_spacing
    room = max(spacing, CLEARANCE) - TOLERANCE
    for other in state.units:
        if (gap := distance(other.at, point)) >= room or other.id == ship.id or other.id in leaving:
            continue
        if other.kind is Kind.AIRFIELD or not other.columns_left:
            continue
        gap += TOLERANCE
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
    if len(ships) == 1:
        return [(ships[0], point)]
    x, y = fleet_centre(ships)
    return [(ship, (round(ship.at[0] + point[0] - x, 9), round(ship.at[1] + point[1] - y, 9))) for ship in ships]


def _first_obstacle(state: State, moves: list[tuple[Unit, Point]]) -> IllegalAction | None:
    together = tuple([ship.id for ship, _ in moves])
    for ship, end in moves:
        if refusal := obstacle(state, ship, end, together):
            return refusal
    return None


def group_move(state: State, ships: list[Unit], point: Point) -> Action | None:
    """The order that takes one ship, or the centre of all those yet to move, to a point; None if it is illegal."""
    if _first_obstacle(state, _shifted(ships, point)):
        return None
    return Action.of("move", FLEET if len(ships) > 1 else ships[0].id, *point)


def _full_ahead(state: State, ships: list[Unit], heading: int) -> Action | None:
    start = fleet_centre(ships) if len(ships) > 1 else ships[0].at
    return group_move(state, ships, full_step(start, heading, state.tables.ships.speed))


class Move(Decision, frozen=True, tag="move/1"):
    def ask(self, known: State) -> str:
        speed = known.tables.ships.speed
        return f"move your ships up to {speed} inches ({len(yet_to_move(known, self.side))} yet to move)."

    def groups(self, known: State) -> list[list[Unit]]:
        ships = yet_to_move(known, self.side)
        return [ships] * (len(ships) > 1) + [[ship] for ship in ships]

    def choices(self, known: State) -> Iterator[Action]:
        for group in self.groups(known):
            yield from filter(None, (_full_ahead(known, group, heading) for heading in _HEADINGS))
        yield DONE

    def sample(self, known: State, random: Random) -> Action:
        groups = self.groups(known)

        def order_for(index: int) -> Action | None:
            group, heading = divmod(index, len(_HEADINGS))
            return _full_ahead(known, groups[group], _HEADINGS[heading]) if group < len(groups) else DONE

        return first_at_random(range(len(groups) * len(_HEADINGS) + 1), order_for, random)

    def only_answer(self, known: State) -> Action | None:
        for unit in known.units:
            if unit.side == self.side and _may_move(unit):
                return None
        return DONE

    def apply(self, state: State, action: Action, play: Play) -> State:
        if action.check_verb(("move", DONE)) == DONE:
            action.unpack(DONE)
            return state
        word, x, y = action.unpack("move SHIP X Y")
        ships = yet_to_move(state, self.side) if word == FLEET else [self._ship(state, word)]
        moves = _shifted(ships, point_of(x, y))
        if refusal := _first_obstacle(state, moves):
            raise refusal
        for ship, end in moves:
            length = distance(ship.at, end)
            heading = round(bearing(ship.at, end)) if length else ship.heading
            state = state.with_unit(replace(ship, at=end, heading=heading, moved=True, came_from=ship.at))

        def event() -> Event:
            way = f"{counted(round(length, 1), 'inch', 'inches')} on heading {heading:03.0f}" if length else "no move"
            return Event(f"{', '.join(ship.label for ship in ships)}: {way}.", (MOVEMENT.id, SEA_ROOM.id), self.side)

        play.report(event)
        play.then(self)
        return state

    def _ship(self, state: State, word: str) -> Unit:
        ship = unit_of(state, word, self.side, MOVEMENT)
        if not ship.moves:
            raise MOVEMENT.refusal(f"{ship.label} cannot move.")
        if ship.moved:
            raise MOVEMENT.refusal(f"{ship.label} has moved this turn.")
        return ship
