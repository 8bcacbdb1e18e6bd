"""What the side that is choosing wants from the dice."""

from ....engine.actions import Action
from ....engine.aims import Aims
from ....engine.odds import Odds
from ..state import State


def _is_own_harm(state: State, side: str, order: Action, odds: Odds) -> bool:
    """The odds of flak list the planes that face it."""
    return any(plane.id in odds.details for plane in state.flying(side))


AIMS = Aims(lambda state, side: (("damaged", "destroyed"), ("destroyed",)), _is_own_harm)
