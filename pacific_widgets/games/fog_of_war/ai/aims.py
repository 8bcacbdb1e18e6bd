"""What the side that is choosing wants from the dice."""

from ....engine.actions import Action
from ....engine.aims import Aim, Aims
from ....engine.odds import Odds
from ..state import State


def _wanted(state: State, side: str) -> tuple[Aim, ...]:
    return (("attacker",),) if side == state.side else (("defender",),)


def _is_own_harm(state: State, side: str, order: Action, odds: Odds) -> bool:
    """A raid's odds are the attacker's, whoever is choosing."""
    return odds.of.startswith("damage") and side != state.side


AIMS = Aims(_wanted, _is_own_harm)
