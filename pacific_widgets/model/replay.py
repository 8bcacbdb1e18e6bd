"""What a side missed: the game since its last order, a moment at a time, as that side could see it."""

from contextlib import suppress

from msgspec import Struct

from ..engine.actions import Action
from ..engine.errors import Error
from ..engine.events import Event
from ..engine.position import Position
from .history import History

MOST_RECORDS = 400


class Moment(Struct, frozen=True):
    position: Position
    events: tuple[Event, ...]


def _since(history: History, side: str) -> int:
    """The record of the side's last order on a turn of its own, before the other side's latest spell."""
    line, oldest, index = history.line, history.floor + 1, history.cursor
    while index >= oldest and all(actor == side for actor, _ in line[index].record.orders):
        index -= 1
    whose = history.setup.definition.whose_turn
    while index >= oldest:
        if line[index].record.orders[0][0] == side and (whose is None or whose(line[index - 1].position.state) == side):
            return index
        index -= 1
    return oldest


def order_by_order(history: History, index: int) -> list[Moment]:
    """A record's orders played again, or the record as one moment where today's rules would give another result."""
    point = history.line[index]
    if len(point.record.orders) > 1:
        position, found = history.positions[index - 1], []
        with suppress(Error):
            for _, order in point.record.orders:
                transition = history.referee.act(position, Action.parse(order))
                position = transition.position
                found.append(Moment(position, transition.events))
            if position == point.position:
                return found
    return [Moment(point.position, point.record.events)]


def moments(history: History, side: str) -> list[Moment]:
    """Only those in which the side learnt something, so that their number tells it nothing more."""
    first = _since(history, side)
    telling = [point.index for point in history.line[first : history.cursor + 1] if point.tells(side)]
    if len(telling) > MOST_RECORDS:
        telling = telling[-MOST_RECORDS:]
        first = telling[0]
    found = [Moment(history.positions[min(first, history.cursor + 1) - 1], ())]
    for index in telling:
        for moment in order_by_order(history, index):
            if seen := tuple(event for event in moment.events if event.visible_to(side)):
                found.append(Moment(moment.position, seen))
    return found
