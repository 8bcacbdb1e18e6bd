"""What the side that is choosing wants from the dice."""

from ....engine.actions import Action
from ....engine.aims import Aim, Aims
from ....engine.odds import Odds
from ..state import State


def _is_reacting(state: State, side: str) -> bool:
    """A battle's odds are the attacker's, whoever is choosing."""
    return state.offensive is not None and side != state.offensive.side


def _wanted(state: State, side: str) -> tuple[Aim, ...]:
    if _is_reacting(state, side):
        return ("is repulsed",), ("loses at sea and in the air",), ("hit",)
    return ("takes the hex",), ("wins at sea and in the air",), ("hit",), ("success",)


def _is_own_harm(state: State, side: str, order: Action, odds: Odds) -> bool:
    return odds.of.startswith("damage") and _is_reacting(state, side)


AIMS = Aims(_wanted, _is_own_harm)
