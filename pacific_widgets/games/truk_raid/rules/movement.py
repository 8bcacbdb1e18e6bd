"""Ship movement."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.events import Event
from ....engine.frames import Decision, Play, first_at_random
from ....engine.geometry import TOLERANCE, Point, bearing, distance
from ....engine.odds import Odds
from ....engine.open_table import about, on_table, point_of
from ....engine.wording import capitalised, counted
from ..rulebook import MOVEMENT, SEA_ROOM
from ..state import State
from .board import aground, fleet_centre, full_step
from .orders import FLEET, unit_of
from .spacing import crowding
from .surface_fire import exposure
from .units import Unit

_HEADINGS = tuple(range(0, 360, 45))  # Those that are offered.


def obstacle(state: State, ship: Unit, point: Point, leaving: tuple[str, ...] = ()) -> IllegalAction | None:
    """Why a ship may not move to a point, if it may not."""
    speed = state.tables.ships.speed
    if (length := distance(ship.at, point)) > speed + TOLERANCE:
        return MOVEMENT.refusal(f"That is {length:.4g} inches; a ship moves at most {speed}.")
    if not on_table(state.size, point):
        return SEA_ROOM.refusal(f"{capitalised(ship.called)} would leave the table.")
    if aground(state.islands, ship.at, point):
        return SEA_ROOM.refusal(f"{capitalised(ship.called)} would run aground.")
    return crowding(state, ship, point, leaving)


def _in_formation(ships: list[Unit], middle: Point, point: Point) -> Iterator[tuple[Unit, Point]]:
    """Where each ship ends when their `middle` goes to a point."""
    east, south = point[0] - middle[0], point[1] - middle[1]
    return ((ship, (round(ship.at[0] + east, 9), round(ship.at[1] + south, 9))) for ship in ships)


def _first_obstacle(state: State, ships: list[Unit], moves: Iterable[tuple[Unit, Point]]) -> IllegalAction | None:
    together = tuple([ship.id for ship in ships])
    for ship, end in moves:
        if refusal := obstacle(state, ship, end, together):
            return refusal
    return None


def ship_move(state: State, ship: Unit, point: Point) -> Action | None:
    """The order that takes a ship to a point; None if it is illegal."""
    return None if obstacle(state, ship, point) else Action.of("move", ship.id, *point)


def fleet_move(state: State, ships: list[Unit], middle: Point, point: Point) -> Action | None:
    """The same for the centre of all the ships yet to move."""
    return (
        None if _first_obstacle(state, ships, _in_formation(ships, middle, point)) else Action.of("move", FLEET, *point)
    )


def _offers(ships: list[Unit]) -> range:
    """A number for each heading of each ship, and of the fleet."""
    return range((len(ships) + (len(ships) > 1)) * len(_HEADINGS))


def _full_ahead(state: State, ships: list[Unit], offer: int) -> Action | None:
    speed, heading = state.tables.ships.speed, _HEADINGS[offer % len(_HEADINGS)]
    if (index := offer // len(_HEADINGS) - (len(ships) > 1)) < 0:
        return fleet_move(state, ships, middle := fleet_centre(ships), full_step(middle, heading, speed))
    return ship_move(state, ships[index], full_step(ships[index].at, heading, speed))


def _sailed(ship: Unit, end: Point) -> Unit:
    heading = ship.heading if end == ship.at else round(bearing(ship.at, end))
    return replace(ship, at=end, heading=heading, moved=True, came_from=ship.at)


class Move(Decision, frozen=True, tag="move/1"):
    def ask(self, known: State) -> str:
        speed = known.tables.ships.speed
        return f"move your ships up to {speed} inches ({len(known.yet_to_move(self.side))} yet to move)."

    def stage(self, known: State) -> str:
        return f"Move {self.side} {len(known.yet_to_move(self.side))}"

    def choices(self, known: State) -> Iterator[Action]:
        ships = known.yet_to_move(self.side)
        yield from filter(None, (_full_ahead(known, ships, offer) for offer in _offers(ships)))
        yield DONE

    def sample(self, known: State, random: Random) -> Action:
        ships = known.yet_to_move(self.side)
        offers = [*_offers(ships), None]
        return first_at_random(
            offers, lambda offer: DONE if offer is None else _full_ahead(known, ships, offer), random
        )

    def only_answer(self, known: State) -> Action | None:
        for unit in known.units:
            if unit.side == self.side and not unit.moved and unit.moves and unit.columns_left:
                return None
        return DONE

    def apply(self, state: State, action: Action, play: Play) -> State:
        if action.check_verb(("move", DONE)) == DONE:
            action.unpack(DONE)
            return state
        word, x, y = action.unpack("move SHIP X Y")
        point = point_of(x, y)
        if word == FLEET:
            ships = state.yet_to_move(self.side)
            start = fleet_centre(ships) if len(ships) > 1 else ships[0].at
            moves = list(_in_formation(ships, start, point))
            refusal = _first_obstacle(state, ships, moves)
        else:
            ship = self._ship(state, word)
            start, moves, refusal = ship.at, [(ship, point)], obstacle(state, ship, point)
        if refusal:
            raise refusal
        sailed = {ship.id: _sailed(ship, end) for ship, end in moves}

        def event() -> Event:
            ship, end = moves[-1]
            length, heading = distance(ship.at, end), sailed[ship.id].heading
            way = f"{counted(round(length, 1), 'inch', 'inches')} on heading {heading:03.0f}" if length else "no move"
            who = f"ships {', '.join(ship.label for ship, _ in moves)}" if len(moves) > 1 else ship.called
            return Event(f"{capitalised(who)}: {way}.", (MOVEMENT.id, SEA_ROOM.id), self.side)

        about(play, " ".join(sailed), origin=start, destination=point)
        play.report(event)
        play.then(self)
        return replace(state, units=tuple([sailed.get(unit.id, unit) for unit in state.units]))

    def odds(self, known: State, action: Action) -> Odds | None:
        """The risk from gunfire to the ships that it moves, or that it leaves where they are."""
        waiting = known.yet_to_move(self.side)
        after = self.apply(known, action, Play((), None, narrate=False))
        ships = [after.unit(ship.id) for ship in waiting if action == DONE or after.unit(ship.id).moved]
        return exposure(after, ships) if ships else None

    def _ship(self, state: State, word: str) -> Unit:
        ship = unit_of(state, word, self.side, MOVEMENT)
        if not ship.moves:
            raise MOVEMENT.refusal(f"{capitalised(ship.called)} cannot move.")
        if ship.moved:
            raise MOVEMENT.refusal(f"{capitalised(ship.called)} has moved this turn.")
        return ship
