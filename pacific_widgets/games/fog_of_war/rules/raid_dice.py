"""The dice of interception and of bombing."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from ....engine.dice import D6, Dice, Reading, at_most
from ....engine.enumeration import outcomes, then
from ....engine.events import Event, Modifier
from ....engine.odds import Odds
from ....engine.wording import counted
from ..rulebook import INTERCEPTION, RAIDS
from .figures import Tables
from .fire import OTHER, Salvo, roll
from .units import listed

BASES = ("air_base", "naval_base")
_PIPS = Reading(D6)


def intercept(
    dice: Dice,
    tables: Tables,
    raiders: Mapping[str, int],
    interceptors: Mapping[str, int],
    edition: str,
    sides: tuple[str | None, str | None] = (None, None),
) -> tuple[int, int]:
    """The hits scored by each, the raiders' first."""
    chart = tables.interception[edition]
    needs = {kind: chart.escorts if kind == "fighter" else chart.bombers for kind in raiders}
    attack = [Salvo(n, needs[kind], OTHER, kind) for kind, n in raiders.items() if n and needs[kind]]
    defence = [
        Salvo(n, chart.interceptors, OTHER, kind) for kind, n in interceptors.items() if n and chart.interceptors
    ]
    scored = roll(dice, tables, attack, "Raiders", sides[0], INTERCEPTION).free
    return scored, roll(dice, tables, defence, "Interceptors", sides[1], INTERCEPTION).free


def interception_odds(tables: Tables, raiders: int, interceptors: int, edition: str) -> Odds:
    """Of the raiders' losses. Fire is simultaneous, so their own dice do not matter."""
    hits = at_most(D6, tables.interception[edition].interceptors).totals(interceptors)
    return Odds(then(hits, lambda count: {min(raiders, count): 1.0}), "passing aircraft shot down")


def bomb(
    dice: Dice,
    tables: Tables,
    target: str,
    strategic: int,
    tactical: int,
    room: int,
    sides: tuple[str | None, str | None] = (None, None),
) -> tuple[int, Counter[str]]:
    """The damage done, and the bombers lost."""
    sent, lost = +Counter(strategic_bomber=strategic, tactical_bomber=tactical), Counter[str]()
    for kind, count in sent.items():
        lost[kind] = dice.roll(
            at_most(D6, tables.chart.raid.flak_hits_on),
            count,
            f"Fire from {target} at {listed({kind: count})}",
            sides[1],
        )
    if sent:
        dice.report(
            lambda: Event(f"Fire from {target}: {listed(lost)} shot down.", (RAIDS.id,), sides[1], lost.total())
        )
    through = sent - lost
    if not through:
        return 0, +lost
    rolled = dice.roll(_PIPS, through.total(), f"Bombs on {target}", sides[0])
    bonus = tables.chart.raid.strategic_bonus * through["strategic_bomber"]
    damage = min(room, rolled + bonus)
    modifiers = (Modifier(rolled, "rolled"), *(Modifier(bonus, "for strategic bombers"),) * bool(bonus))
    text = f"Bombs on {target}: {counted(damage, 'point')} of damage" + ", all that it can take" * (
        rolled + bonus > room
    )
    dice.report(lambda: Event(f"{text}.", (RAIDS.id,), sides[0], damage, modifiers))
    return damage, +lost


@lru_cache(maxsize=256)
def bombing_odds(tables: Tables, strategic_bombers: int, tactical_bombers: int, room: int) -> Odds:
    """The same raid, a bomber at a time."""
    totals = {0: 1.0}
    for strategic in [1] * strategic_bombers + [0] * tactical_bombers:
        one = outcomes(lambda dice, strategic: bomb(dice, tables, "", strategic, 1 - strategic, room)[0], strategic)
        totals = then(totals, lambda before, one=one: then(one, lambda more: {min(room, before + more): 1.0}))  # type: ignore[misc]
    return Odds(totals, "damage")
