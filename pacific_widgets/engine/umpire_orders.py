"""The umpire's orders, which are taken at any prompt and written into the log."""

from collections.abc import Mapping
from typing import Any

from .actions import Action
from .errors import IllegalAction, no_such
from .events import Event
from .frames import Frame
from .rulebook import UMPIRE_RULE
from .ruleset import Ruleset
from .umpire import Umpire
from .wording import spoken

UMPIRE = "umpire"
PAUSE, RESUME = Action("umpire pause"), Action("umpire resume")
_USAGE = {
    "add": "add KIND PLACE",
    "move": "move PIECE PLACE",
    "remove": "remove PIECE",
    "change": "change PIECE TRAIT VALUE",
    "set": "set TRAIT VALUE",
    "paint": "paint BRUSH PLACE",
    "phase": "phase PHASE",
}
VERBS = (*_USAGE, "dice", "pause", "resume", "resign")


def noted(text: str, secret: bool = False) -> list[Event]:
    """Where there are secrets, the sides learn only that the umpire has stepped in."""
    if not secret:
        return [Event(f"The umpire {text}.", (UMPIRE_RULE.id,))]
    return [
        Event(f"The umpire {text}.", (UMPIRE_RULE.id,), known_to=()),
        Event("The umpire has stepped in.", (UMPIRE_RULE.id,)),
    ]


def _label(kind: str, word: str, labels: Mapping[str, str]) -> str:
    if word not in labels:
        raise IllegalAction(no_such(f"{kind} called", word, labels))
    return labels[word]


def _words(order: Action) -> list[str]:
    """A place is the rest of the order, since it may be two numbers."""
    usage = _USAGE[order.verb]
    words = order.split(" ", usage.count(" "))[1:] if usage.endswith("PLACE") else order.words
    if len(words) != usage.count(" "):
        raise IllegalAction(f"Write this order as: {UMPIRE} {usage}")
    return words


def _changed(umpire: Umpire, state: Any, order: Action) -> tuple[Any, str]:
    words = _words(order)
    if order.verb == "add":
        label = _label("kind of piece", words[0], umpire.kinds(state))
        return umpire.add(state, *words), f"adds {label} at {_place(umpire, state, words[1])}"
    if order.verb == "paint":
        label = _label("brush", words[0], umpire.brushes(state))
        return umpire.paint(state, *words), f"paints {_place(umpire, state, words[1])}: {label}"
    piece = None if order.verb == "set" else words.pop(0)
    label = _label("piece", piece, {each.word: each.label for each in umpire.pieces(state)}) if piece else ""
    if piece and order.verb == "move":
        return umpire.move(state, piece, words[0]), f"moves {label} to {_place(umpire, state, words[0])}"
    if piece and order.verb == "remove":
        return umpire.remove(state, piece), f"removes {label}"
    traits = {trait.name: trait for trait in umpire.traits(state, piece)}
    name = _label("trait", words[0], {name: trait.title for name, trait in traits.items()})
    value = traits[words[0]].checked(words[1])
    changed = traits[words[0]].set(value)
    return changed, f"sets {label}: {name} to {spoken(value)}" if piece else f"sets {name} to {spoken(value)}"


def _place(umpire: Umpire, state: Any, place: str) -> str:
    return next((each.label for each in umpire.places(state) if each.word == place), place.replace(" ", ", "))


def decree(
    definition: Ruleset, state: Any, stack: tuple[Frame, ...], order: Action, mid_roll: bool
) -> tuple[Any, tuple[Frame, ...], str]:
    """The state and pending work after one change, and what the log says of it."""
    umpire = definition.umpire
    if umpire is None:
        raise IllegalAction("This game has no umpire's mode.")
    try:
        if order.verb == "phase":
            (phase,) = _words(order)
            text = f"starts play afresh at: {_label('phase', phase, umpire.phases(state))}"
            state, stack = umpire.restart(state, phase)
        elif not stack:
            raise IllegalAction("The game is over. Set the phase to take it up again.")
        elif mid_roll or not all(isinstance(frame, umpire.quiet) for frame in stack):
            raise IllegalAction("Something is being resolved. Play it out first, or set the phase to abandon it.")
        else:
            state, text = _changed(umpire, state, order)
        if definition.check:
            definition.check(state)
    except ValueError as error:
        raise IllegalAction(str(error)) from None
    return state, stack, text
