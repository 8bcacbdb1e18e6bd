"""Plays the latest order again, with other faces for one of its rolls."""

from msgspec.structs import replace

from ..engine.actions import Action
from ..engine.errors import DiceError, Error
from ..engine.events import Event
from ..engine.rulebook import UMPIRE_RULE
from ..engine.umpire_orders import UMPIRE
from ..engine.wording import counted
from .computer import with_replies
from .history import History
from .lines import Record


def latest_rolls(history: History) -> list[Event]:
    """Those that can be overruled: all that followed from the latest order, unless the players rolled them."""
    here = history.here
    if here.position.manual or (here.parent and not here.parent.has_position):
        return []
    return [event for event in here.record.events if event.dice]


def overrule(history: History, roll: int, faces: tuple[int, ...]) -> None:
    rolls, index = latest_rolls(history), history.cursor
    if history.position.manual:
        raise Error("With real dice, undo the roll and type other faces.")
    if not -len(rolls) <= roll < len(rolls):
        raise Error(f"The latest order led to {counted(len(rolls), 'roll')}. Undo to reach an earlier one.")
    old, record = rolls[roll], history.here.record
    if len(faces) != len(old.dice):
        raise DiceError(f"That roll takes {counted(len(old.dice), 'face')}, not {len(faces)}.")
    # Faces stand in a queue, so those that fell before this roll are given again as they were.
    fixed = (*(face for event in rolls[: roll % len(rolls)] for face in event.faces), *faces)
    orders = [(side, Action(order)) for side, order in record.orders if not order.startswith(f"{UMPIRE} dice")]
    if index:
        decree = Action.of(UMPIRE, "dice", *fixed)
        position = history.referee.act(history.positions[index - 1], decree).position
        redone = Record(((UMPIRE, str(decree)),))
    else:
        opening = replace(history.setup, fixed=fixed).open()[1]
        position, redone = opening.position, Record((), opening.faces, opening.events, fixed=fixed)
    for side, order in orders:
        if len(redone.faces) >= len(fixed):
            break
        transition = history.referee.act(position, order)
        position, redone = transition.position, redone.followed_by(side, order, transition)
    if position.given or redone.faces[: len(fixed) - len(faces)] != fixed[: -len(faces)]:
        raise DiceError("With those faces that roll would take fewer dice. Give others.")
    events = list(redone.events)
    place = [n for n, event in enumerate(events) if event.dice][roll % len(rolls)]
    earlier = [event for event in record.events if event.text.startswith(_OVERRULES)]
    events[place:place] = [*earlier, Event(f"{_OVERRULES} {old}", (UMPIRE_RULE.id,), known_to=old.known_to)]
    history.overrule(*with_replies(history, replace(redone, events=tuple(events), revealed=True), position, index))


_OVERRULES = "The umpire overrules:"
