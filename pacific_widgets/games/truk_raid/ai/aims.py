"""What the side that is choosing wants from the dice."""

from ....engine.aims import Aims

AIMS = Aims(is_own_harm=lambda state, side, order, odds: order.verb == "guard")
