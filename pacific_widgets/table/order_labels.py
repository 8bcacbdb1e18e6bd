"""Orders in a player's words: the table's own here, and a game's from its narrator."""

from ..engine.actions import ASK_FOR_DICE, ROLL, ROLL_FOR_ME, Action
from ..engine.position import Position
from ..engine.umpire_orders import PAUSE, RESUME, UMPIRE
from ..engine.wording import series
from ..games.definition import GameDefinition
from ..model.lines import Point

_FIXED = {
    ROLL: "Roll the dice",
    ROLL_FOR_ME: "The table rolls the dice",
    ASK_FOR_DICE: "The players roll real dice",
    PAUSE: "The umpire stops play",
    RESUME: "The umpire resumes play",
}


def order_label(definition: GameDefinition, before: Position, order: Action) -> str:
    if order in _FIXED:
        return _FIXED[order]
    if before.decision is None:
        return f"Roll {series(order.words)}"
    known = definition.view(before.state, before.decision.side)
    return definition.narrator.answer_label(known, before.decision, order)


def point_label(definition: GameDefinition, point: Point) -> str:
    """What a person did to reach a point. It may tell a secret."""
    if point.parent is None:
        return "The opening, with other dice" if point.number else "The opening"
    order, events = Action(point.record.orders[0][1]), point.record.events
    if order.verb == UMPIRE and order not in _FIXED:
        told = events and order.words[0] != "dice"
        return events[0].text.removesuffix(".") if told else "The umpire sets the dice"
    if not point.parent.has_position:  # An old save that could not be replayed.
        return events[0].text.removesuffix(".") if events else "Another order"
    return order_label(definition, point.parent.position, order)
