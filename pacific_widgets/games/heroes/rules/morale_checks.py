"""The Morale Check."""

from functools import lru_cache

from ....engine.dice import Dice
from ....engine.enumeration import outcomes
from ..rulebook import MORALE_CHECK
from .rolls import LOW, Cited, Modifiers, Roll


def morale_check(dice: Dice, who: str, side: str | None, morale: int, modifiers: Modifiers, *rules: Cited) -> bool:
    roll = Roll(dice, LOW, 2, f"{who}'s Morale Check", side, modifiers)
    outcome = "passes" if roll.total <= morale else "fails"
    roll.report(f"{roll.total} (needs morale {morale} or less), {outcome}", outcome, MORALE_CHECK, *rules)
    return roll.total <= morale


@lru_cache(maxsize=64)
def morale_chances(needs: int) -> dict[bool, float]:
    """Whether a Morale Check is passed, given what the dice themselves must not exceed."""
    return outcomes(morale_check, "", None, needs, ())
