"""What the side that is choosing wants from the dice."""

from ....engine.actions import Action
from ....engine.aims import Aims
from ....engine.odds import Odds
from ..state import State


def _is_own_harm(state: State, side: str, order: Action, odds: Odds) -> bool:
    """Odds of damage name the unit that takes it."""
    return any(odds.of.endswith(f"off {unit.called}") for unit in state.units if unit.side == side)


AIMS = Aims(is_own_harm=_is_own_harm)
