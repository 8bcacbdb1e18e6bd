"""What the side that is choosing wants from the dice."""

from ....engine.actions import Action
from ....engine.aims import Aims
from ....engine.odds import Odds
from ..state import State

_WANTED = (
    ("shaken", "reduced", "eliminated"),
    ("eliminated",),
    ("tank destroyed",),
    ("enemy eliminated",),
    ("spotted",),
    ("smoke",),
    ("on target", "within a hex"),
)


def _is_own_harm(state: State, side: str, order: Action, odds: Odds) -> bool:
    """A move's risk is to the movers, and a barrage may fall on friends alone."""
    return {state.by_id[unit].side for unit in odds.details if unit in state.by_id} == {side}


AIMS = Aims(lambda state, side: _WANTED, _is_own_harm)
