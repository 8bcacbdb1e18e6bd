"""What the side that is choosing wants from the dice, which odds alone do not say."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from .actions import Action
from .odds import Odds

# It holds every outcome that is at least as good, so that a kill does not count against "shaken".
Aim = tuple[str, ...]


class Aims(Struct, frozen=True):
    """Each function takes the state and the side that is choosing."""

    wanted: Callable[[Any, str], tuple[Aim, ...]] = lambda state, side: ()
    # Whether an order's odds are of what that side's own pieces suffer, so that less is better.
    is_own_harm: Callable[[Any, str, Action, Odds], bool] = lambda state, side, order, odds: False
