"""What the side that is choosing wants from the dice."""

from ....engine.aims import Aim, Aims
from ..state import State


def _wanted(state: State, side: str) -> tuple[Aim, ...]:
    """A battle's odds are the attacker's, whoever is choosing."""
    if state.offensive and side != state.offensive.side:
        return ("is repulsed",), ("loses at sea and in the air",), ("hit",)
    return ("takes the hex",), ("wins at sea and in the air",), ("hit",), ("success",)


AIMS = Aims(_wanted)
