"""The die, which reads 0 to 9, and the two combat tables that are read with it."""

from functools import cache, lru_cache

from ....engine.dice import Dice, Die, Reading
from ....engine.events import Event, Modifier
from ....engine.wording import counted
from ..rulebook import AIR_NAVAL, GROUND_COMBAT
from .figures import FIGURES, CombatTable

D10 = Die("d10", 0, 9)
Modifiers = tuple[Modifier, ...]
_CRITICAL = 100
_SHARES = {1: "a quarter of", 2: "half of", 4: "all of", 6: "one and a half times", 8: "twice"}


def total(modifiers: Modifiers) -> int:
    return int(sum(modifier.value for modifier in modifiers))


def working_of(modifiers: Modifiers) -> tuple[str, ...]:
    return (f"The die has {', '.join(map(str, modifiers))}.",) * bool(modifiers)


@cache
def at_most(target: int, nine_fails: bool = False) -> Reading:
    return Reading(D10, lambda face: int(face <= target and not (nine_fails and face == 9)))


@lru_cache(maxsize=256)
def _quarters(table: CombatTable, modifier: int) -> Reading:
    def read(face: int) -> int:
        if face >= table.critical_on:
            return table.quarters[-1] + _CRITICAL
        return table.quarters[sum(face + modifier > limit for limit in table.up_to)]

    return Reading(D10, read)


def fire(
    dice: Dice,
    corrections: str,
    on_land: bool,
    strength: int,
    modifiers: Modifiers,
    who: str = "The force",
    side: str | None = None,
) -> tuple[int, bool]:
    """Hits, and whether they are critical."""
    tables = FIGURES.corrected(corrections)
    table = tables.ground_table if on_land else tables.air_naval_table
    rules = (GROUND_COMBAT.id, "ground_table") if on_land else (AIR_NAVAL.id, "air_naval_table")
    purpose = f"{who}, {'ground' if on_land else 'air and naval'} fire"
    critical, quarters = divmod(dice.roll(_quarters(table, total(modifiers)), 1, purpose, side), _CRITICAL)
    hits = -(-strength * quarters // 4)
    share = _SHARES.get(quarters) or f"{quarters / 4:g} times"
    working = (*working_of(modifiers), f"That scores {share} its strength of {strength}, rounded up.")
    text = f"{purpose}: {counted(hits, 'hit')}{', critical' * critical}."
    dice.report(lambda: Event(text, rules, side, hits, working=working))
    return hits, bool(critical)
