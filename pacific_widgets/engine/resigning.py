"""Resigning, which ends any game at any prompt. It is written as an umpire's order, since it waits for no turn."""

from msgspec.structs import replace

from .actions import Action
from .errors import IllegalAction, look_up
from .events import Event
from .position import Position, Transition
from .rulebook import RESIGNATION_RULE
from .ruleset import Result, Ruleset
from .umpire_orders import UMPIRE

RESIGN = Action.of(UMPIRE, "resign")  # The side follows.


def resignation(definition: Ruleset, position: Position, side: str) -> Transition:
    side = look_up("side", side, definition.sides)
    if position.paused:
        raise IllegalAction("The umpire has stopped play. A side can resign once it goes on.")
    if not position.stack:
        raise IllegalAction("The game is over.")
    ended = replace(position, stack=(), given=(), wanted=None, told=0, resigned=side)
    event = Event(str(result_at(definition, ended)), (RESIGNATION_RULE.id,), side)
    return Transition(ended, (event,), (), states=(position.state,))


def result_at(definition: Ruleset, position: Position) -> Result | None:
    """None until the game is over. A game's own `result` is not asked about one that was given up."""
    if position.stack or position.paused:
        return None
    if position.resigned is None:
        return definition.result(position.state)
    names, others = definition.side_names, [side for side in definition.sides if side != position.resigned]
    text = f"{names[position.resigned]} resigned."
    return Result(others[0], f"{text} Victory goes to {names[others[0]]}.") if len(others) == 1 else Result(None, text)
