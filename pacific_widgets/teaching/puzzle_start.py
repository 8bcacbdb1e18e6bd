"""The shortest way to write down a position in the middle of a game: a scenario, and the orders since."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ..engine.actions import Action
from ..engine.errors import Error
from ..engine.position import Position
from ..model.scenarios import position_record
from ..model.setup import Setup

_MOST_TRIED = 10


class Start(Struct, frozen=True):
    setup: Setup
    prelude: tuple[Action, ...]
    position: Position


def shortest_start(setup: Setup, positions: Sequence[Position], orders: Sequence[Action]) -> Start:
    """For the last of `positions`. They begin at the opening of `setup`, and each of `orders` leads to the next."""
    for index in islice(_phase_starts(setup, positions), _MOST_TRIED):
        try:
            later = replace(setup, scenario=position_record(setup.definition, positions[index].state))
            referee, opening = later.open(narrate=False)
            position = opening.position
            for order in orders[index:]:
                position = referee.act(position, order).position
        except Error:
            continue  # A scenario starts its phase afresh, which may not be where the game was.
        if _looks(setup, position) == _looks(setup, positions[-1]):
            return Start(later, tuple(orders[index:]), position)
    return Start(setup, tuple(orders), positions[-1])


def _phase_starts(setup: Setup, positions: Sequence[Position]) -> Iterator[int]:
    """The latest first."""
    status = setup.definition.status
    yield len(positions) - 1
    for index in range(len(positions) - 2, 0, -1):
        if status(positions[index].state) != status(positions[index - 1].state):
            yield index


def _looks(setup: Setup, position: Position) -> object:
    """A scenario forgets small things, such as what a log would tell, so states cannot simply be compared."""
    definition, decision = setup.definition, position.decision
    if decision is None:
        return None
    known = definition.view(position.state, decision.side)
    chances = round(definition.strategy.chances(position.state), 3) if definition.strategy else None
    pieces = [(each.id, each.place, round(each.at[0], 1), round(each.at[1], 1)) for each in definition.pieces(known)]
    return decision, decision.ask(known), definition.status(known), sorted(pieces, key=str), chances
